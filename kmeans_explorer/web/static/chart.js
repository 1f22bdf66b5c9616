// Draws a Plotly figure in the page's own colours. One with a frame for each k follows the slider.

import { chosenK } from "./chosen_k.js";
import { plotly } from "./plotly.js";

const ON_PAPER = { ink: "#1c2130", paper: "#ffffff" }; // a saved chart must be legible outside a dark page
const CORNERS = {
  width: 24,
  height: 24,
  path: "M2 2h8v3H5v5H2zM22 2v8h-3V5h-5V2zM2 22v-8h3v5h5v3zM22 22h-8v-3h5v-5h3z",
};

const charts = new WeakMap();

class Chart {
  listening = new AbortController();

  constructor(parent, Plotly) {
    this.Plotly = Plotly;
    this.root = Object.assign(document.createElement("div"), { className: "chart", role: "figure" });
    this.plot = parent.appendChild(this.root).appendChild(document.createElement("div"));
    this.root.onclick = (event) => this.pick(event);
    this.resizing = new ResizeObserver(() => this.drawSoon());
    this.resizing.observe(this.root);
    chosenK.addEventListener("show", () => this.drawSoon(), { signal: this.listening.signal });
  }

  update(json) {
    if (json !== this.json) {
      const { figure, config, name, label, height, frames, pinnedK, picksK = false } = JSON.parse(json);
      Object.assign(this, { json, figure, name, frames, pinnedK, picksK, drawn: null });
      this.config = { ...config, modeBarButtonsToAdd: this.buttons() };
      this.root.ariaLabel = label;
      this.root.style.height = `${height}px`;
      this.root.classList.toggle("picks-k", picksK);
    }
    this.draw();
  }

  /** At most once for each frame of the screen, however fast the slider moves. */
  drawSoon() {
    cancelAnimationFrame(this.request);
    this.request = requestAnimationFrame(() => this.draw());
  }

  draw() {
    const k = this.frames && (this.pinnedK ?? chosenK.value);
    const { clientWidth: width, clientHeight: height } = this.root;
    const ink = getComputedStyle(this.root).color;
    const wanted = [k, width, height, ink].join();
    if (wanted === this.drawn || !width || (this.frames && !k)) return;
    this.drawn = wanted;
    this.frame = this.frames?.[k];
    this.Plotly.react(this.plot, { ...this.composed({ ink }), config: this.config });
  }

  /** The figure with its frame laid over it: trace by trace, and one level into the markers. */
  composed({ ink, paper }) {
    const { figure, frame, root } = this;
    const data = figure.data.map((trace, at) => {
      const changes = frame?.data?.[at];
      return changes ? { ...trace, ...changes, marker: { ...trace.marker, ...changes.marker } } : trace;
    });
    const font = { family: getComputedStyle(root).fontFamily, size: 13, color: ink, ...figure.layout.font };
    const layout = { ...figure.layout, ...frame?.layout, font, width: root.clientWidth, height: root.clientHeight };
    if (paper) layout.paper_bgcolor = paper;
    if (matchMedia("(hover: none)").matches) layout.dragmode = false; // a finger must still be able to scroll the page
    return { data, layout };
  }

  /** From where the click fell. Plotly's own click names the point last hovered, and a finger does not hover. */
  pick({ clientX, target }) {
    if (!this.picksK || !this.drawn || target.closest(".modebar")) return;
    const { left, width } = this.plot.querySelector(".nsewdrag").getBoundingClientRect();
    const [low, high] = this.figure.layout.xaxis.range;
    const along = (clientX - left) / width;
    if (along >= 0 && along <= 1) chosenK.pick(Math.round(low + along * (high - low)));
  }

  buttons() {
    const save = () => {
      const { clientWidth: width, clientHeight: height } = this.root;
      this.Plotly.downloadImage(this.composed(ON_PAPER), { format: "svg", filename: this.name, width, height });
    };
    const enlarge = () => (document.fullscreenElement ? document.exitFullscreen() : this.root.requestFullscreen());
    return [
      { name: "Save as SVG", icon: this.Plotly.Icons.disk, click: save },
      ...(document.fullscreenEnabled ? [{ name: "Full screen", icon: CORNERS, click: enlarge }] : []),
    ];
  }

  destroy() {
    this.listening.abort();
    this.resizing.disconnect();
    cancelAnimationFrame(this.request);
    this.Plotly.purge(this.plot);
    this.root.remove();
  }
}

export async function mount({ parentElement, data }) {
  const Plotly = await plotly;
  if (!charts.has(parentElement)) charts.set(parentElement, new Chart(parentElement, Plotly));
  charts.get(parentElement).update(new TextDecoder().decode(data));
}

export async function unmount({ parentElement }) {
  await plotly; // so as to come after any mount that is still waiting
  charts.get(parentElement)?.destroy();
  charts.delete(parentElement);
}
