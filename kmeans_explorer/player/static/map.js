// One run's picture. Plotly owns the axes and the zoom; the layers above it follow its ranges.

import { drawArrows } from "./arrows.js";
import { CentreLayer } from "./centres.js";
import { html, svg } from "./dom.js";
import { Hover } from "./hover.js";
import { axis, fontSize, layout, ZOOMABLE } from "./plots.js";
import { RowLayer, valueAt } from "./rows.js";

export class RunMap {
  plot = html("div", { class: "replay-plot" });
  arrows = svg("svg", { class: "replay-arrows" });
  index = 0;

  constructor(Plotly, scene, run) {
    Object.assign(this, { Plotly, scene, run });
    this.rows = new RowLayer(scene.rows, run);
    this.centres = new CentreLayer(scene.rows, run);
    this.hover = new Hover(scene.rows, run);
    const layers = [this.rows.element, this.arrows, this.centres.element, this.hover.element];
    this.layers = html("div", { class: "replay-layers", role: "img", "aria-label": scene.description }, ...layers);
    const point = (event) => this.scale && this.hover.show(this.pointer(event), run.frames[this.index], this.scale);
    const onpointerleave = (event) => event.pointerType === "touch" || this.hover.hide();
    const events = { onpointermove: point, onpointerup: point, onpointerleave };
    this.element = html("div", { class: "replay-map", ...events }, this.plot, this.layers);
    Object.defineProperty(this.element, "shown", { get: () => this.shown() });
  }

  /** Draw the axes at the element's present size. `uirevision` keeps the user's zoom. */
  resize() {
    const { titles, ranges, ratio, strip } = this.scene.axes;
    const em = fontSize(this.plot);
    const along = (i) => axis({ title: { text: titles[i], standoff: 6 }, range: [...ranges[i]], automargin: true });
    const figure = layout(this.plot, {
      margin: { l: strip ? em : 3.2 * em, r: 4, t: 4, b: 2.6 * em },
      xaxis: along(0),
      yaxis: { ...along(1), visible: !strip, fixedrange: strip, ...(ratio && { scaleanchor: "x", scaleratio: ratio }) },
      // On a touch screen, a drag must still scroll the page.
      dragmode: matchMedia("(pointer: coarse)").matches ? false : "zoom",
      hovermode: false,
      uirevision: "kept",
    });
    this.Plotly.react(this.plot, [{ x: [], y: [] }], figure, ZOOMABLE);
    if (!this.scale) for (const event of ["afterplot", "relayouting"]) this.plot.on(`plotly_${event}`, () => this.align());
    this.align();
  }

  align() {
    // Only the full layout has the margins that Plotly chose, and the ranges in the middle of a drag.
    const { xaxis, yaxis } = this.plot._fullLayout;
    this.scale = scaleOf(xaxis.range, yaxis.range, xaxis._length, yaxis._length);
    const box = { left: xaxis._offset, top: yaxis._offset, width: xaxis._length, height: yaxis._length };
    for (const [side, pixels] of Object.entries(box)) this.layers.style[side] = `${pixels}px`;
    if (this.scene.arrows) this.arrows.replaceChildren(...drawArrows(this.scene.arrows, this.scale));
    this.painted = null;
    this.show(this.index);
    this.placing?.draw();
  }

  show(index, milliseconds = 0) {
    this.index = index;
    const frame = this.run.frames[index];
    const picture = `${frame.paint} ${frame.before}`;
    if (picture !== this.painted) this.rows.draw(frame, this.scale, 0.6 * milliseconds);
    this.painted = picture;
    this.centres.draw(index, this.scale, milliseconds);
    this.hover.hide();
  }

  pointer({ clientX, clientY }) {
    const { left, top } = this.layers.getBoundingClientRect();
    return [clientX - left, clientY - top];
  }

  /** What the canvas was last painted from, for tests and for the curious. */
  shown() {
    const frame = this.run.frames[this.index];
    const paint = frame.shaded ? undefined : this.run.paints[frame.paint];
    const { source, x, y } = this.scene.rows;
    return { rows: source, x, y, labels: paint ? source.map((_, row) => valueAt(paint, row)) : null };
  }

  destroy() {
    this.centres.stop();
    this.Plotly.purge(this.plot);
  }
}

/** From positions to pixels inside the axes, and back. */
function scaleOf([left, right], [bottom, top], width, height) {
  const x = (position) => ((position - left) / (right - left)) * width;
  const y = (position) => ((top - position) / (top - bottom)) * height;
  const position = ([across, down]) => [left + (across / width) * (right - left), top - (down / height) * (top - bottom)];
  return { width, height, x, y, position, point: (point) => [x(point[0]), y(point[1])] };
}
