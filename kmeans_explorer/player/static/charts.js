// The inertia curve and the cluster sizes, which move in step with the picture.

import { html } from "./dom.js";
import { axis, fontSize, layout, STILL } from "./plots.js";

const MOST_NAMED = 12;

class Chart {
  plot = html("div", { class: "replay-plot", "aria-hidden": "true" });
  value = html("b");

  constructor(Plotly, title) {
    this.Plotly = Plotly;
    const caption = html("figcaption", {}, title, this.value);
    this.element = html("figure", { class: "replay-chart" }, caption, html("div", {}, this.plot));
  }

  draw(traces, extra) {
    this.Plotly.react(this.plot, traces, layout(this.plot, extra), STILL);
  }

  destroy() {
    this.Plotly.purge(this.plot);
  }
}

export class InertiaChart extends Chart {
  constructor(Plotly, { runs, inertiaRange }) {
    super(Plotly, "Inertia");
    Object.assign(this, { runs, inertiaRange });
    this.element.title = "The sum of squared distances from each row to its centre. Lower is better.";
  }

  show(index) {
    const style = getComputedStyle(this.element);
    const pens = [style.accentColor, style.color];
    const now = this.runs.map(({ frames }) => frames.slice(0, index + 1).at(-1));
    this.value.replaceChildren(
      ...now.map((frame, i) => html("span", { style: `color: ${pens[i]}` }, `${this.runs[i].letter} ${frame.figure}`)),
    );
    const traces = this.runs.flatMap(({ frames }, i) => {
      const y = frames.map((frame) => frame.inertia);
      const line = { x0: 1, mode: "lines", line: { color: pens[i], width: 2, dash: i ? "dot" : "solid" } };
      const dot = { mode: "markers", marker: { color: pens[i], size: 9 }, cliponaxis: false };
      return [
        { ...line, y, opacity: 0.2 },
        { ...line, y: y.slice(0, index + 1) },
        { ...dot, x: [Math.min(index + 1, y.length)], y: [now[i].inertia] },
      ];
    });
    const first = this.runs[0].frames.findIndex((frame) => frame.inertia !== null) + 1;
    const last = Math.max(...this.runs.map((run) => run.frames.length));
    const em = fontSize(this.plot);
    this.draw(traces, {
      margin: { l: 2.8 * em, r: 8, t: 8, b: 1.4 * em },
      xaxis: axis({ range: [first - 0.5, last + 0.5], showgrid: false, tickformat: "d", dtick: Math.ceil((last - first + 1) / 4) }),
      yaxis: axis({ range: [...this.inertiaRange], nticks: 4, automargin: true }),
    });
  }
}

export class SizeChart extends Chart {
  constructor(Plotly, run) {
    super(Plotly, run.letter ? `Rows in each cluster of ${run.letter}` : "Rows in each cluster");
    this.run = run;
    this.element.style.setProperty("--bars", run.colours.length > MOST_NAMED ? 5 : run.colours.length);
  }

  show(index) {
    const { frames, colours, names, largest } = this.run;
    const frame = frames.slice(0, index + 1).at(-1);
    const sizes = this.run.sizes[frame.sizes] ?? colours.map(() => 0);
    const numbers = colours.map((_, cluster) => cluster + 1);
    const em = fontSize(this.plot);
    this.value.textContent = frame.estimated ? "estimated" : "";
    const bar = { type: "bar", marker: { color: colours } };
    if (colours.length > Math.min(MOST_NAMED, this.plot.clientHeight / em)) {
      return this.draw([{ ...bar, x: numbers, y: sizes }], {
        margin: { l: 2.8 * em, r: 8, t: 8, b: 1.4 * em },
        bargap: 0.15,
        xaxis: axis({ tick0: 1, dtick: Math.ceil(colours.length / 7), tickangle: 0 }),
        yaxis: axis({ range: [0, 1.05 * largest], nticks: 4 }),
      });
    }
    // The names describe the final clusters, so they wait for the last frame.
    const isLast = frame === frames.at(-1);
    const text = sizes.map((size) => (frame.sizes === null ? "" : size.toLocaleString("en")));
    const rows = Math.max(colours.length, this.plot.clientHeight / (3.6 * em));
    const roomForNames = isLast && this.plot.clientHeight / rows >= 1.75 * em;
    const annotations = (roomForNames ? names : []).map((name, i) => (
      { text: name, x: 0, y: i + 0.82, xanchor: "left", yanchor: "bottom", showarrow: false, borderpad: 0, xshift: -1 }
    ));
    const labels = { text, textposition: "outside", constraintext: "none", cliponaxis: false };
    this.draw([{ ...bar, ...labels, orientation: "h", x: sizes, y: numbers, width: roomForNames ? 0.36 : 0.62 }], {
      margin: { l: 1.4 * em, r: 3.6 * em, t: 0, b: 0 },
      xaxis: { range: [0, largest], visible: false },
      yaxis: axis({ range: [rows + 0.3, 0.3], tickvals: numbers, showgrid: false, ticklabelstandoff: 5 }),
      annotations,
    });
  }
}
