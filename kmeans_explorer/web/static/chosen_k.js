// The k on screen, shared by the slider and the charts that follow it. It runs ahead of the server's.

class ChosenK extends EventTarget {
  value; // undefined while the page has no slider

  /** Tells the charts. */
  show(k) {
    if (k === this.value) return;
    this.value = k;
    this.dispatchEvent(new Event("show"));
  }

  /** Tells the slider, which tells the server. */
  pick(k) {
    this.dispatchEvent(new CustomEvent("pick", { detail: k }));
  }
}

export const chosenK = new ChosenK();
