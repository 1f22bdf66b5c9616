// The player: one timeline that moves the maps, the sentences, the charts and the controls together.

import { ElbowChart, InertiaChart, SizeChart } from "./charts.js";
import { Controls } from "./controls.js";
import { button, html, prefersStillness, set } from "./dom.js";
import { RunMap } from "./map.js";
import { Placing } from "./placing.js";
import { Working } from "./working.js";

const AFTER_THE_PICTURE = 40; // milliseconds
const INVITATION = "Click to place a starting centre, drag to move it, click it to remove it. Or pick rows, or type.";

/** The scene that payload.py packed. */
export function unpack(bytes) {
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).json();
}

export class Player {
  playing = false;

  /** `tell` sends the server a message, and `onChange` hears of each new step. The saved page has neither. */
  constructor(root, Plotly, scene, options = {}) {
    const { index = 0, speed = 1, showsWorking = false, placing, elbow, offersNoScaling, tell, onChange } = options;
    Object.assign(this, { root, scene, speed, showsWorking, onChange });
    this.length = Math.max(...scene.runs.map((run) => run.frames.length));
    this.index = placing ? 0 : Math.min(index, this.length - 1);
    const sentences = scene.runs.flatMap(({ frames }) => frames.map((frame) => frame.sentence));
    const longest = sentences.reduce((a, b) => (b.length > a.length ? b : a));
    this.panels = scene.runs.map((run) => panel(new RunMap(Plotly, scene, run), run, longest));
    const others = elbow ? [new ElbowChart(Plotly, elbow)] : scene.runs.map((run) => new SizeChart(Plotly, run));
    this.charts = [new InertiaChart(Plotly, scene), ...others];
    this.controls = new Controls(this, scene.chapters);
    const offer = offersNoScaling ? noScalingOffer(tell) : "";
    this.placing = placing && new Placing(this.panels[0].map, placing, tell);
    this.placing?.form.element.append(offer);
    this.working = scene.working && !placing && new Working(scene.working, scene.runs[0].colours, offer);
    this.side = html("div", { class: "replay-side" });
    this.fillSide();
    root.replaceChildren(
      html("div", { class: "replay-panels" }, ...this.panels.map(({ element }) => element)),
      this.side,
      this.placing?.form.bar ?? this.controls.element,
      this.notes(),
    );
    root.classList.add("replay");
    root.classList.toggle("is-placing", Boolean(placing));
    // After a click, Space must play and pause, not press the same button again.
    const onclick = ({ detail, target }) => {
      if (detail && !target.closest("select, .replay-form")) root.focus({ preventScroll: true });
    };
    set(root, { role: "group", "aria-label": "Replay", tabindex: -1, "data-steps": this.length, onclick });

    this.onKey = (event) => this.placing || this.controls.press(event);
    document.addEventListener("keydown", this.onKey, true);
    // It also reports the first size, which draws the first picture.
    this.sizes = new ResizeObserver(() => this.redraw());
    for (const element of [this.panels[0].map.element, this.side]) this.sizes.observe(element);
  }

  notes() {
    const { root, scene } = this;
    const showArrows = (on) => root.classList.toggle("has-arrows", on);
    const showWorking = (on) => {
      this.showsWorking = on;
      this.pause();
      this.fillSide();
      this.redraw();
    };
    return html(
      "div",
      { class: "replay-notes" },
      html("p", {}, html("b", {}, scene.agreement), ` ${scene.notes.join(" ")}`),
      scene.arrows ? tickBox("Column directions", root.matches(".has-arrows"), showArrows) : "",
      this.working ? tickBox(html("b", {}, "Show the working"), this.showsWorking, showWorking) : "",
    );
  }

  fillSide() {
    const single = this.placing?.form ?? (this.showsWorking && this.working);
    this.root.classList.toggle("has-working", Boolean(this.showsWorking && this.working));
    this.side.replaceChildren(...(single ? [single] : this.charts).map(({ element }) => element));
    this.drawnCharts = [];
  }

  /** For a new size or theme. The picture does not wait for the charts beside it. */
  redraw() {
    if (!this.root.clientWidth) return;
    for (const { map } of this.panels) map.resize();
    this.controls.resize();
    this.show();
    clearTimeout(this.chartTimer);
    this.chartTimer = setTimeout(() => this.drawCharts(), AFTER_THE_PICTURE);
  }

  drawCharts() {
    this.drawnCharts = this.charts.filter(({ element }) => element.isConnected);
    for (const chart of this.drawnCharts) {
      chart.resize();
      chart.show(this.index);
    }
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
    this.onChange?.();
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
    for (const chart of this.drawnCharts) chart.show(this.index);
    if (this.working) this.working.show(this.index);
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
    this.onChange?.();
  }

  destroy() {
    this.pause();
    cancelAnimationFrame(this.request);
    clearTimeout(this.chartTimer);
    this.sizes.disconnect();
    document.removeEventListener("keydown", this.onKey, true);
    for (const part of [...this.charts, ...this.panels.map(({ map }) => map)]) part.destroy();
  }
}

function tickBox(label, checked, change) {
  const box = html("input", { type: "checkbox", onchange: () => change(box.checked) });
  return html("label", {}, Object.assign(box, { checked }), label);
}

function noScalingOffer(tell) {
  const switchOff = button("Use no scaling", () => tell("no_scaling", true));
  const words = "Distances are in scaled units. A textbook uses the numbers as they are.";
  return html("p", { class: "replay-offer" }, words, switchOff);
}

function panel(map, run, longest) {
  const sentence = html("span");
  const caption = html("p", { class: "replay-sentence", "data-longest": longest }, sentence);
  const aside = html("p", { class: "replay-aside" });
  const title = run.letter ? html("p", { class: "replay-title" }, html("b", {}, run.letter), run.title) : "";
  map.layers.append(aside);
  return { run, map, sentence, aside, element: html("section", {}, title, caption, map.element) };
}
