// The slider for k. Charts follow it while it is dragged; the server hears when it is let go.

import { chosenK } from "./chosen_k.js";

const GIVE_UP_MS = 5000; // a k that was lost on the way must not stay on screen
const MARKUP = `
  <label for="k-slider">Number of clusters, k</label>
  <b aria-hidden="true"></b>
  <input id="k-slider" type="range">`;

const sliders = new WeakMap();
let latest; // while pages change, the new slider can be mounted before the old one is gone

class KSlider {
  turn = 0; // counts the values sent
  awaited = null; // a timer, until the server has answered the last of them
  listening = new AbortController();

  constructor(parent) {
    this.root = Object.assign(document.createElement("div"), { className: "k-slider", innerHTML: MARKUP });
    this.input = parent.appendChild(this.root).querySelector("input");
    this.input.oninput = () => this.show(this.input.valueAsNumber);
    this.input.onchange = () => this.choose(this.input.valueAsNumber);
    chosenK.addEventListener("pick", ({ detail }) => this.choose(detail), { signal: this.listening.signal });
  }

  update({ data, setTriggerValue }) {
    Object.assign(this, { server: data, send: setTriggerValue });
    const title = `The evidence suggests ${data.suggested}. For other values, change the range on the Choose k page.`;
    Object.assign(this.input, { min: data.min, max: data.max, title });
    if (this.awaited && data.turn < this.turn) this.show(this.input.valueAsNumber);
    else this.followServer();
  }

  choose(k) {
    this.show(k);
    this.turn = Math.max(this.turn, this.server.turn) + 1;
    this.send("chosen", { k: this.input.valueAsNumber, turn: this.turn });
    this.stopWaiting();
    this.awaited = setTimeout(() => this.followServer(), GIVE_UP_MS);
  }

  followServer() {
    this.stopWaiting();
    const dragged = this.input.matches(":active");
    this.show(dragged ? this.input.valueAsNumber : this.server.k);
  }

  stopWaiting() {
    clearTimeout(this.awaited);
    this.awaited = null;
  }

  show(wanted) {
    this.input.value = wanted; // the input keeps it within the range
    const { valueAsNumber: k, min, max } = this.input;
    this.input.ariaValueText = k === this.server.suggested ? `${k}, suggested` : `${k}`;
    this.root.querySelector("b").textContent = k;
    this.root.style.setProperty("--filled", `${(100 * (k - min)) / (max - min)}%`);
    chosenK.show(k);
  }
}

export function mount(host) {
  if (!sliders.has(host.parentElement)) sliders.set(host.parentElement, new KSlider(host.parentElement));
  latest = sliders.get(host.parentElement);
  latest.update(host);
}

export function unmount({ parentElement }) {
  const slider = sliders.get(parentElement);
  if (!sliders.delete(parentElement)) return;
  slider.stopWaiting();
  slider.listening.abort();
  slider.root.remove();
  if (slider === latest) chosenK.show(undefined);
}
