// The slider for k. Charts follow it while it is dragged; the server hears when it is let go.

import { chosenK } from "./chosen_k.js";

const MARKUP = `
  <label for="k-slider">Number of clusters, k</label>
  <b aria-hidden="true"></b>
  <input id="k-slider" type="range">`;

const sliders = new WeakMap();
let latest; // while pages change, the new slider can be mounted before the old one is gone

class KSlider {
  turn = 0; // when a k was last sent. An answer to an earlier turn is out of date.
  dragging = false;
  listening = new AbortController();

  constructor(parent) {
    this.root = Object.assign(document.createElement("div"), { className: "k-slider", innerHTML: MARKUP });
    this.input = parent.appendChild(this.root).querySelector("input");
    this.input.oninput = () => this.show(this.input.valueAsNumber);
    this.input.onchange = () => this.choose(this.input.valueAsNumber);
    this.input.onpointerdown = () => (this.dragging = true);
    this.input.onpointerup = this.input.onpointercancel = () => (this.dragging = false);
    chosenK.addEventListener("pick", ({ detail }) => this.choose(detail), { signal: this.listening.signal });
  }

  update({ data, setTriggerValue }) {
    this.send = (k) => setTriggerValue("chosen", { k, turn: this.turn });
    this.suggested = data.suggested;
    const title = `The evidence suggests ${data.suggested}. For other values, change the range on the Choose k page.`;
    Object.assign(this.input, { min: data.min, max: data.max, title });
    this.show(this.dragging || data.turn < this.turn ? this.input.valueAsNumber : data.k);
  }

  choose(k) {
    this.show(k);
    this.turn = Math.max(Date.now(), this.turn + 1);
    this.send(this.input.valueAsNumber);
  }

  show(wanted) {
    this.input.value = wanted; // the input keeps it within the range
    const { valueAsNumber: k, min, max } = this.input;
    this.input.ariaValueText = k === this.suggested ? `${k}, suggested` : `${k}`;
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
  slider.listening.abort();
  slider.root.remove();
  if (slider === latest) chosenK.show(undefined);
}
