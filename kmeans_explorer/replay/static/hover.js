// A card for the row under the pointer: its name, its cluster in this frame and its cells as typed.

import { html } from "./dom.js";
import { valueAt } from "./rows.js";

const GAP = 14;

export class Hover {
  ring = html("div", { class: "replay-ring" });
  card = html("div", { class: "replay-card", role: "tooltip" });
  element = html("div", { class: "replay-hover", hidden: "" }, this.ring, this.card);

  constructor(rows, run) {
    Object.assign(this, { rows, run });
  }

  hide() {
    this.element.hidden = true;
  }

  show(row, frame, scale) {
    const { x, y } = this.rows;
    this.element.hidden = row === null;
    if (row === null) return;

    const [left, top] = scale.point([x[row], y[row]]);
    this.element.style.translate = `${left}px ${top}px`;
    this.card.replaceChildren(...this.describe(row, frame));
    const { offsetWidth: width, offsetHeight: height } = this.card;
    const across = left + GAP + width < scale.width ? GAP : Math.max(-left, -GAP - width);
    const down = Math.max(-top, Math.min(-height / 2, scale.height - top - height));
    this.card.style.translate = `${across}px ${down}px`;
  }

  describe(row, frame) {
    const { source, columns, more } = this.rows;
    const paint = this.run.paints[frame.paint];
    const heading = html("strong", {}, `Row ${(source[row] + 1).toLocaleString("en")}`);
    if (paint && !frame.shaded) {
      const cluster = valueAt(paint, row);
      heading.append(html("i", { style: `background: ${this.run.colours[cluster]}` }), `Cluster ${cluster + 1}`);
    }
    const cells = columns.flatMap(({ name, cells }) => [html("dt", {}, name), html("dd", {}, cells[row] || "–")]);
    return [heading, html("dl", {}, ...cells), html("small", {}, more)];
  }
}
