// Starting centres by hand. The browser reports each edit, and the server answers with the centres that follow.

import { CentreForm } from "./centre_form.js";
import { marker } from "./centres.js";
import { set, svg } from "./dom.js";

const WOBBLE = 4;
const within = (value, most) => Math.max(0, Math.min(most, value));

export class Placing {
  element = svg("svg", { class: "replay-placing", onpointerdown: (event) => this.grab(event) });

  /** `placed` is what `PlacedCentres.shown` gives in Python, and `tell` sends a message there. */
  constructor(map, placed, tell) {
    Object.assign(this, { map, tell, colours: placed.colours, revision: placed.revision, lastId: 0 });
    this.form = new CentreForm(this, placed);
    map.layers.append(this.element);
    map.placing = this;
    this.update(placed);
  }

  /** An answer to an earlier edit, or one that comes in the middle of a drag, is already out of date. */
  update({ revision, centres, problem }) {
    if (revision < this.revision || this.element.onpointermove) return;
    Object.assign(this, { revision, centres, problem });
    this.lastId = Math.max(this.lastId, ...centres.map(({ id }) => id));
    this.draw();
  }

  get isFull() {
    return this.centres.length >= this.colours.length;
  }

  add(edit) {
    const centre = { id: ++this.lastId, edit };
    this.centres.push(centre);
    return centre;
  }

  remove(...centres) {
    this.centres = this.centres.filter((centre) => !centres.includes(centre));
    this.send();
  }

  /** With every edit that has had no answer yet, because Streamlit may pass on only the last of quick messages. */
  send(run = false) {
    const edits = this.centres.map(({ id, edit }) => ({ id, ...edit }));
    this.tell("placed", { revision: ++this.revision, edits, run });
    this.draw();
  }

  grab(down) {
    if (down.button !== 0) return;
    const id = down.target.closest(".replay-centre")?.dataset.id;
    let centre = this.centres.find((each) => `${each.id}` === id);
    let removing = centre !== undefined;
    if (!centre && this.isFull) return;
    if (!centre) this.put((centre = this.add()), down);
    this.element.setPointerCapture(down.pointerId);
    this.element.onpointermove = (move) => {
      if (removing && Math.hypot(move.clientX - down.clientX, move.clientY - down.clientY) < WOBBLE) return;
      removing = false;
      this.put(centre, move);
    };
    this.element.onpointerup = this.element.onpointercancel = ({ type }) => {
      set(this.element, { onpointermove: null, onpointerup: null, onpointercancel: null });
      if (removing && type === "pointerup") this.remove(centre);
      else this.send();
    };
  }

  /** On the row near the pointer, if there is one and Alt is not held. */
  put(centre, event) {
    const { scale, scene } = this.map;
    const [x, y] = this.map.pointer(event);
    const row = event.altKey ? null : this.map.rowNear([x, y]);
    const position = scale.position([within(x, scale.width), within(y, scale.height)]);
    centre.position = row === null ? position : [scene.rows.x[row], scene.rows.y[row]];
    centre.edit = row === null ? { position } : { row: scene.rows.source[row] };
    this.draw();
  }

  draw() {
    this.form.show();
    const { scale, scene } = this.map;
    if (!scale) return;
    const markers = this.centres.flatMap(({ id, position }, cluster) => {
      if (!position) return [];
      const node = marker(cluster, this.colours[cluster], this.centres.length, scene.rows);
      return set(node, { "data-id": id, transform: `translate(${scale.point(position)})` });
    });
    this.element.replaceChildren(...markers);
  }
}
