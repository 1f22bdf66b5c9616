// Fetches the other pages' scripts, and draws one chart unseen, because Plotly's first is many times slower.

import { plotly } from "./plotly.js";

const MODULES = ["./chart.js", "./k_slider.js", "../replay/component.js"];
const REHEARSAL = {
  data: [{ y: [1, 2], mode: "lines+markers+text", text: ["1", "2"], marker: { color: [1, 2] } }],
  layout: {
    xaxis: { title: { text: "k" }, automargin: true },
    annotations: [{ x: 0, y: 1, text: "<b>k</b>" }],
    shapes: [{ type: "line", label: { text: "k" } }],
  },
};

async function preload() {
  const [Plotly] = await Promise.all([plotly, ...MODULES.map((module) => import(module))]);
  if (document.querySelector(".chart, .replay")) return;
  const unseen = Object.assign(document.createElement("div"), { style: "position: fixed; visibility: hidden" });
  await Plotly.newPlot(document.body.appendChild(unseen), REHEARSAL);
  Plotly.purge(unseen);
  unseen.remove();
}

let preloading;

export function mount() {
  preloading ??= preload();
}
