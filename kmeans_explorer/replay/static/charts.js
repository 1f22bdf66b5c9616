// The inertia curve and the cluster sizes, which move in step with the picture.

import { html } from "./dom.js";
import { axis, fontSize, layout, STILL } from "./plots.js";

const MOST_NAMED = 12;

const countAxis = (text, extra) =>
  axis({ title: { text, standoff: 4 }, showgrid: false, tickangle: 0, automargin: true, ...extra });

class Chart {
  plot = html("div", { class: "replay-plot" });
  area = html("div", { "aria-hidden": "true" }, this.plot);
  value = html("b");

  constructor(Plotly, title) {
    this.Plotly = Plotly;
    this.element = html("figure", { class: "replay-chart" }, html("figcaption", {}, title, this.value), this.area);
  }

  draw(traces, extra) {
    const margin = { l: 2.8 * this.em, r: 8, t: 8, b: 1.4 * this.em };
    this.Plotly.react(this.plot, traces, layout(this.plot, { margin, ...extra }), STILL);
  }

  get em() {
    return fontSize(this.plot);
  }

  destroy() {
    this.Plotly.purge(this.plot);
  }
}

/** Plotly draws the whole curve once. A step only slides a dot along it, and a veil off it. */
export class InertiaChart extends Chart {
  veil = html("div", { class: "replay-veil" });

  constructor(Plotly, { runs, inertiaRange }) {
    super(Plotly, "Inertia (spread)");
    Object.assign(this, { runs, inertiaRange });
    this.dots = runs.map(() => html("i", { class: "replay-dot" }));
    this.area.append(this.veil, ...this.dots);
    this.element.title = "The sum of squared distances from each row to its centre, by iteration. Lower is better.";
  }

  resize() {
    const style = getComputedStyle(this.element);
    this.pens = [style.accentColor, style.color];
    const curves = this.runs.map(({ frames }, i) => ({
      x: frames.map((frame) => frame.iteration),
      y: frames.map((frame) => frame.inertia),
      mode: "lines",
      line: { color: this.pens[i], width: 2, dash: i ? "dot" : "solid" },
    }));
    const last = Math.max(...curves.map(({ x }) => x.at(-1)));
    const pad = 0.04 * last;
    this.draw(curves, {
      xaxis: countAxis("Iteration", { range: [1 - pad, last + pad], dtick: Math.ceil(last / 5) }),
      yaxis: axis({ range: [...this.inertiaRange], nticks: 5, automargin: true }),
    });
  }

  show(index) {
    const { xaxis, yaxis } = this.plot._fullLayout;
    const across = (iteration) => `${xaxis._offset + Math.max(0, xaxis.l2p(iteration ?? 0))}px`;
    const now = this.runs.map(({ frames }) => frames[Math.min(index, frames.length - 1)]);
    const reached = Math.max(...now.map((frame) => frame.iteration));
    Object.assign(this.veil.style, { left: across(reached), height: `${yaxis._offset + yaxis._length + 1}px` });
    const figures = now.map(({ iteration, inertia, figure }, run) => {
      const translate = `${across(iteration)} ${yaxis._offset + yaxis.l2p(inertia)}px`;
      Object.assign(this.dots[run].style, { translate, background: this.pens[run], display: figure ? "" : "none" });
      return html("span", { style: `color: ${this.pens[run]}` }, figure && `${this.runs[run].letter} ${figure}`);
    });
    this.value.replaceChildren(...figures);
  }
}

/** The final inertia for each k, with this run's k marked. */
export class ElbowChart extends Chart {
  constructor(Plotly, elbow) {
    super(Plotly, "Final inertia for each k");
    this.elbow = elbow;
    this.element.classList.add("is-elbow");
  }

  resize() {
    const { ks, inertias, k } = this.elbow;
    const color = getComputedStyle(this.element).accentColor;
    const marker = { color, opacity: 1, size: ks.map((each) => (each === k ? 14 : 6)), line: { width: 0 } };
    this.draw([{ x: ks, y: inertias, mode: "lines+markers", line: { color }, marker }], {
      xaxis: countAxis("k", { dtick: 1 }),
      yaxis: axis({ rangemode: "tozero", nticks: 5, automargin: true }),
    });
  }

  show() {}
}

/** Plotly draws every bar once, at full length. A step only scales them, which is quicker and lets them glide. */
export class SizeChart extends Chart {
  constructor(Plotly, run) {
    super(Plotly, run.letter ? `Sizes in ${run.letter}` : "Cluster sizes");
    this.run = run;
    this.element.style.setProperty("--bars", run.colours.length > MOST_NAMED ? 5 : run.colours.length);
  }

  resize() {
    const { colours, largest } = this.run;
    const bar = { type: "bar", marker: { color: colours, line: { width: 0 } } };
    const [numbers, lengths] = [colours.map((_, cluster) => cluster + 1), colours.map(() => largest)];
    this.upright = colours.length > Math.min(MOST_NAMED, this.plot.clientHeight / (1.25 * this.em));
    if (this.upright) this.drawColumns({ ...bar, x: numbers, y: lengths });
    else this.drawBars({ ...bar, x: lengths, y: numbers, orientation: "h" });
  }

  drawColumns(bars) {
    this.draw([bars], {
      bargap: 0.15,
      xaxis: axis({ tick0: 1, dtick: Math.ceil(bars.x.length / 6), tickangle: 0 }),
      yaxis: axis({ range: [0, 1.05 * this.run.largest], nticks: 4 }),
    });
  }

  drawBars(bars) {
    const { em, plot, run } = this;
    const slots = Math.max(bars.y.length, plot.clientHeight / (3.6 * em));
    const roomForNames = plot.clientHeight / slots >= 1.75 * em;
    const above = { x: 0, xanchor: "left", yanchor: "bottom", showarrow: false, borderpad: 0, xshift: -1 };
    const counts = { texttemplate: "%{x:,}", textposition: "outside", constraintext: "none", cliponaxis: false };
    this.draw([{ ...bars, ...counts, width: roomForNames ? 0.36 : 0.62 }], {
      margin: { l: 1.4 * em, r: (0.6 + 0.6 * String(run.largest).length) * em, t: 0, b: 0 },
      xaxis: { range: [0, run.largest], visible: false },
      yaxis: axis({ range: [slots + 0.35, 0.3], tickvals: bars.y, showgrid: false }),
      annotations: roomForNames ? run.names.map((text, i) => ({ ...above, text, y: i + 0.82 })) : [],
    });
  }

  show(index) {
    const { frames, sizes, largest } = this.run;
    const frame = frames[Math.min(index, frames.length - 1)];
    const size = (cluster) => sizes[frame.sizes]?.[cluster] ?? 0;
    this.value.textContent = frame.estimated ? "estimated" : "";
    // The names describe the final clusters, so they wait for the last frame.
    this.element.classList.toggle("is-named", frame === frames.at(-1));
    this.plot.querySelectorAll(".point").forEach((bar, cluster) => {
      const [shape, count] = bar.children;
      shape.style.scale = this.upright ? `1 ${size(cluster) / largest}` : `${size(cluster) / largest} 1`;
      if (count) count.textContent = size(cluster).toLocaleString("en");
    });
  }
}
