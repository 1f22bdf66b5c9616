// Starting centres by hand: click to add one, drag to move it, click it to remove it.

import { marker } from "./centres.js";
import { html, set, svg } from "./dom.js";

const WOBBLE = 4;
const within = (value, most) => Math.max(0, Math.min(most, value));

export class Placing {
  element = svg("svg", { class: "replay-placing", onpointerdown: (event) => this.grab(event) });

  /** `onRun` gets each centre's position and, for one that was given, its place in `positions`. */
  constructor(map, { positions, colours }, onRun) {
    Object.assign(this, { map, colours });
    this.centres = positions.map((position, source) => ({ position, source }));
    this.status = html("span", { role: "status" });
    this.run = html(
      "button",
      { type: "button", class: "is-primary", onclick: () => onRun(this.centres) },
      "Run from here",
    );
    const clear = html("button", { type: "button", onclick: () => this.replace([]) }, "Remove all");
    this.bar = html("div", { class: "replay-placing-bar" }, this.run, clear, this.status);
    map.layers.append(this.element);
    map.placing = this;
  }

  replace(centres) {
    this.centres = centres;
    this.draw();
  }

  grab(down) {
    if (down.button !== 0) return;
    let centre = this.centres[[...this.element.children].indexOf(down.target.closest(".replay-centre"))];
    let removing = centre !== undefined;
    if (!centre) {
      if (this.centres.length === this.colours.length) return;
      centre = { position: this.positionOf(down), source: null };
      this.replace([...this.centres, centre]);
    }
    this.element.setPointerCapture(down.pointerId);
    this.element.onpointermove = (move) => {
      if (removing && Math.hypot(move.clientX - down.clientX, move.clientY - down.clientY) < WOBBLE) return;
      removing = false;
      centre.position = this.positionOf(move);
      this.draw();
    };
    this.element.onpointerup = this.element.onpointercancel = ({ type }) => {
      set(this.element, { onpointermove: null, onpointerup: null, onpointercancel: null });
      if (removing && type === "pointerup") this.replace(this.centres.filter((other) => other !== centre));
    };
  }

  positionOf(event) {
    const { scale } = this.map;
    const [x, y] = this.map.pointer(event);
    return scale.position([within(x, scale.width), within(y, scale.height)]);
  }

  draw() {
    const k = this.centres.length;
    const markers = this.centres.map(({ position }, cluster) =>
      set(marker(cluster, this.colours[cluster], k), { transform: `translate(${this.map.scale.point(position)})` }),
    );
    this.element.replaceChildren(...markers);
    this.run.disabled = k === 0;
    this.status.textContent = k ? `k = ${k}` : "No centres yet";
  }
}
