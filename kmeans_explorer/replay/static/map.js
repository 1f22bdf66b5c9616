// One run's picture. Plotly owns the axes and the zoom; the layers above it follow its ranges.

import { drawArrows } from "./arrows.js";
import { CentreLayer } from "./centres.js";
import { html, svg } from "./dom.js";
import { Hover } from "./hover.js";
import { drawLabels } from "./labels.js";
import { axis, fontSize, layout, zoomable } from "./plots.js";
import { RowLayer, valueAt } from "./rows.js";

const REACH = 14; // how near, in pixels, the pointer must come to a row

export class RunMap {
  plot = html("div", { class: "replay-plot" });
  arrows = svg("svg", { class: "replay-arrows" });
  labels = svg("svg", { class: "replay-labels" });
  index = 0;

  constructor(Plotly, scene, run) {
    Object.assign(this, { Plotly, scene, run });
    this.config = zoomable(Plotly, () => this.reset());
    this.ranges = scene.axes.ranges;
    this.rows = new RowLayer(scene.rows, run);
    this.centres = new CentreLayer(scene.rows, run);
    this.hover = new Hover(scene.rows, run);
    const layers = [this.rows.element, this.arrows, this.centres.element, this.labels, this.hover.element];
    this.layers = html("div", { class: "replay-layers", role: "img", "aria-label": scene.description }, ...layers);
    const point = (event) =>
      this.scale && this.hover.show(this.rowNear(this.pointer(event)), run.frames[this.index], this.scale);
    const onpointerleave = (event) => event.pointerType === "touch" || this.hover.hide();
    const events = { onpointermove: point, onpointerup: point, onpointerleave };
    this.element = html("div", { class: "replay-map", ...events }, this.plot, this.layers);
    Object.defineProperty(this.element, "shown", { get: () => this.shown() });
  }

  /** Draw the axes at the element's present size. */
  resize() {
    const { titles, ticks, ratio, strip } = this.scene.axes;
    const em = fontSize(this.plot);
    const along = (i) =>
      axis({ title: { text: titles[i], standoff: 6 }, range: [...this.ranges[i]], automargin: true, ...ticks[i] });
    const figure = layout(this.plot, {
      margin: { l: strip ? em : 3.2 * em, r: 4, t: 4, b: 2.6 * em },
      xaxis: along(0),
      yaxis: { ...along(1), visible: !strip, fixedrange: strip, ...(ratio && { scaleanchor: "x", scaleratio: ratio }) },
      // On a touch screen, a drag must still scroll the page.
      dragmode: this.plot.layout?.dragmode ?? (matchMedia("(pointer: coarse)").matches ? false : "zoom"),
      hovermode: false,
    });
    this.Plotly.react(this.plot, [{ x: [], y: [] }], figure, this.config);
    if (!this.scale) this.listen();
    this.align();
  }

  listen() {
    for (const event of ["plotly_afterplot", "plotly_relayouting"]) this.plot.on(event, () => this.align());
    this.plot.on("plotly_doubleclick", () => this.reset());
    // The zoom is kept here, because Plotly's `uirevision` and its reset both drift when the axes share a scale.
    this.plot.on("plotly_relayout", (changes) => {
      if (!Object.keys(changes).some((key) => key.includes("range"))) return;
      this.ranges = [this.plot.layout.xaxis, this.plot.layout.yaxis].map(({ range }) => [...range]);
    });
  }

  reset() {
    this.ranges = this.scene.axes.ranges;
    this.resize();
  }

  align() {
    // Only the full layout has the margins that Plotly chose, and the ranges in the middle of a drag.
    const { xaxis, yaxis } = this.plot._fullLayout;
    this.scale = scaleOf(xaxis.range, yaxis.range, xaxis._length, yaxis._length);
    const box = { left: xaxis._offset, top: yaxis._offset, width: xaxis._length, height: yaxis._length };
    for (const [side, pixels] of Object.entries(box)) this.layers.style[side] = `${pixels}px`;
    if (this.scene.arrows) this.arrows.replaceChildren(...drawArrows(this.scene.arrows, this.scale));
    this.labels.replaceChildren(...drawLabels(this.scene.rows, this.scale, fontSize(this.plot)));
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

  /** The nearest drawn row within reach of a pixel, or null. */
  rowNear([across, down]) {
    const { x, y } = this.scene.rows;
    let [row, nearest] = [null, REACH];
    x.forEach((_, candidate) => {
      const gap = Math.hypot(this.scale.x(x[candidate]) - across, this.scale.y(y[candidate]) - down);
      if (gap < nearest) [row, nearest] = [candidate, gap];
    });
    return row;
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
  const position = ([across, down]) => [
    left + (across / width) * (right - left),
    top - (down / height) * (top - bottom),
  ];
  return { width, height, x, y, position, point: (point) => [x(point[0]), y(point[1])] };
}
