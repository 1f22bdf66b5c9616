// The player: one timeline that moves the maps, the sentences, the charts and the controls together.

import { InertiaChart, SizeChart } from "./charts.js";
import { Controls } from "./controls.js";
import { html, prefersStillness, set } from "./dom.js";
import { RunMap } from "./map.js";
import { Placing } from "./placing.js";

const INVITATION = "Click to place a starting centre. Drag one to move it, or click it to remove it.";

/** The scene that payload.py packed. */
export function unpack(bytes) {
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).json();
}

export class Player {
  playing = false;

  constructor(root, Plotly, scene, { index = 0, speed = 1, placing = null, onRun } = {}) {
    Object.assign(this, { root, scene, speed });
    this.length = Math.max(...scene.runs.map((run) => run.frames.length));
    this.index = placing ? 0 : Math.min(index, this.length - 1);
    const sentences = scene.runs.flatMap(({ frames }) => frames.map((frame) => frame.sentence));
    const longest = sentences.reduce((a, b) => (b.length > a.length ? b : a));
    this.panels = scene.runs.map((run) => panel(new RunMap(Plotly, scene, run), run, longest));
    this.charts = [new InertiaChart(Plotly, scene), ...scene.runs.map((run) => new SizeChart(Plotly, run))];
    this.controls = new Controls(this, scene.chapters);
    this.placing = placing && new Placing(this.panels[0].map, placing, onRun);

    const onchange = ({ target }) => root.classList.toggle("has-arrows", target.checked);
    const tick = Object.assign(html("input", { type: "checkbox", onchange }), { checked: root.matches(".has-arrows") });
    root.replaceChildren(
      html("div", { class: "replay-panels" }, ...this.panels.map(({ element }) => element)),
      html("div", { class: "replay-side" }, ...this.charts.map(({ element }) => element)),
      this.placing?.bar ?? this.controls.element,
      html(
        "div",
        { class: "replay-notes" },
        html("p", {}, html("b", {}, scene.agreement), ` ${scene.notes.join(" ")}`),
        scene.arrows ? html("label", {}, tick, "Column directions") : "",
      ),
    );
    root.classList.add("replay");
    root.classList.toggle("is-placing", Boolean(placing));
    // After a click, Space must play and pause, not press the same button again.
    const onclick = ({ detail, target }) =>
      detail && target.tagName !== "SELECT" && root.focus({ preventScroll: true });
    set(root, { role: "group", "aria-label": "Replay", tabindex: -1, "data-steps": this.length, onclick });

    this.onKey = (event) => this.placing || this.controls.press(event);
    document.addEventListener("keydown", this.onKey);
    // It also reports the first size, which draws the first picture.
    this.sizes = new ResizeObserver(() => this.redraw());
    for (const { element } of [this.panels[0].map, this.charts[0]]) this.sizes.observe(element);
  }

  /** For a new size or theme. */
  redraw() {
    if (!this.root.clientWidth) return;
    for (const { map } of this.panels) map.resize();
    for (const part of [...this.charts, this.controls]) part.resize();
    this.show();
  }

  seek(index) {
    this.pause();
    this.go(Math.max(0, Math.min(this.length - 1, index)));
  }

  toggle() {
    if (this.playing) this.pause();
    else this.play();
  }

  play() {
    this.playing = true;
    const advance = (index) => {
      this.playing = index < this.length - 1;
      this.go(index);
      if (this.playing) this.timer = setTimeout(() => advance(index + 1), this.milliseconds());
    };
    advance((this.index + 1) % this.length);
  }

  pause() {
    clearTimeout(this.timer);
    this.playing = false;
    this.controls.show();
  }

  go(index) {
    this.index = index;
    // A held key or a fast scrub asks for more steps than can be drawn: draw only the latest.
    this.request ??= requestAnimationFrame(() => {
      this.request = null;
      const pace = this.playing ? 0.85 * this.milliseconds() : Infinity;
      this.show(prefersStillness() ? 0 : Math.min(pace, 550 / this.speed));
    });
  }

  milliseconds() {
    return (1000 * Math.max(...this.scene.runs.map(({ frames }) => frames[this.index]?.seconds ?? 0))) / this.speed;
  }

  show(milliseconds = 0) {
    if (!this.panels[0].map.scale) return;
    this.root.style.setProperty("--glide", `${milliseconds}ms`);
    for (const chart of this.charts) chart.show(this.index);
    for (const { run, map, sentence, aside } of this.panels) {
      const index = Math.min(this.index, run.frames.length - 1);
      const frame = run.frames[index];
      map.show(index, milliseconds);
      // A screen reader could not keep up with a running replay.
      sentence.ariaLive = this.playing ? "off" : "polite";
      sentence.textContent = this.placing ? INVITATION : frame.sentence;
      aside.textContent = frame.aside;
      aside.dataset.key = frame.shaded ? "chance" : "";
    }
    this.controls.show();
    this.root.dataset.step = this.index + 1;
  }

  destroy() {
    this.pause();
    cancelAnimationFrame(this.request);
    this.sizes.disconnect();
    document.removeEventListener("keydown", this.onKey);
    for (const part of [...this.charts, ...this.panels.map(({ map }) => map)]) part.destroy();
  }
}

function panel(map, run, longest) {
  const sentence = html("span");
  const caption = html("p", { class: "replay-sentence", "data-longest": longest }, sentence);
  const aside = html("p", { class: "replay-aside" });
  const title = run.letter ? html("p", { class: "replay-title" }, html("b", {}, run.letter), run.title) : "";
  map.layers.append(aside);
  return { run, map, sentence, aside, element: html("section", {}, title, caption, map.element) };
}
