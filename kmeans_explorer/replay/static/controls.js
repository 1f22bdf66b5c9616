// The buttons, the scrubber with its chapters, and the keys.

import { html, set, svg } from "./dom.js";
import { isTaken } from "./keys.js";

const SPEEDS = [0.5, 1, 2, 4];
const ICONS = {
  first: "M6 6h2v12H6zM18 6v12l-9-6z",
  back: "M15.5 6 14 4.6 6.6 12l7.4 7.4 1.5-1.4-6-6z",
  play: "M8 5v14l11-7z",
  pause: "M7 5h4v14H7zM13 5h4v14h-4z",
  next: "M8.5 6 10 4.6l7.4 7.4-7.4 7.4L8.5 18l6-6z",
  last: "M16 6h2v12h-2zM6 6v12l9-6z",
  screen: "M4 4h6v2H6v4H4zM14 4h6v6h-2V6h-4zM4 14h2v4h4v2H4zM18 14h2v6h-6v-2h4z",
};

function dress(button, icon, label, key) {
  button.replaceChildren(svg("svg", { viewBox: "0 0 24 24", "aria-hidden": "true" }, svg("path", { d: ICONS[icon] })));
  return set(button, { "aria-label": label, title: `${label} (${key})` });
}

export class Controls {
  constructor(player, chapters) {
    this.player = player;
    const last = player.length - 1;
    const page = document.documentElement;
    this.keys = {
      " ": () => player.toggle(),
      ArrowLeft: () => player.seek(player.index - 1),
      ArrowRight: () => player.seek(player.index + 1),
      // Presenters' remotes send these two.
      PageUp: () => player.seek(player.index - 1),
      PageDown: () => player.seek(player.index + 1),
      Home: () => player.seek(0),
      End: () => player.seek(last),
      // The whole page, so that a lesson keeps its words, and the next lesson the full screen.
      f: () => (document.fullscreenElement ? document.exitFullscreen() : page.requestFullscreen?.()),
    };
    const button = (key) => html("button", { type: "button", onclick: this.keys[key] });
    this.play = set(button(" "), { class: "replay-play" });
    const oninput = () => player.seek(this.slider.valueAsNumber - 1);
    this.slider = html("input", { type: "range", min: 1, max: last + 1, "aria-label": "Step", oninput });
    this.count = html("span", { class: "replay-count" });
    this.chapters = chapters.map(({ frame, label }) => {
      const attributes = { style: `--at: ${frame / last}`, title: label, "aria-label": `Go to ${label}` };
      return html(
        "button",
        { type: "button", onclick: () => player.seek(frame), ...attributes },
        html("span", {}, label),
      );
    });
    const speeds = SPEEDS.map((speed) => new Option(`${speed}×`, speed, false, speed === player.speed));
    const onchange = ({ target }) => (player.speed = Number(target.value));
    this.element = html(
      "div",
      { class: "replay-controls" },
      dress(button("Home"), "first", "First step", "Home"),
      dress(button("ArrowLeft"), "back", "Previous step", "←"),
      this.play,
      dress(button("ArrowRight"), "next", "Next step", "→"),
      dress(button("End"), "last", "Last step", "End"),
      html(
        "div",
        { class: "replay-scrubber" },
        this.slider,
        html("div", { class: "replay-chapters" }, ...this.chapters),
      ),
      this.count,
      html("select", { "aria-label": "Speed", title: "Speed", onchange }, ...speeds),
      document.fullscreenEnabled ? dress(button("f"), "screen", "Full screen", "F") : "",
    );
  }

  show() {
    const { index, length, playing } = this.player;
    this.slider.value = index + 1;
    set(this.slider, { "aria-valuetext": `Step ${index + 1} of ${length}`, style: `--at: ${index / (length - 1)}` });
    this.count.textContent = `${index + 1} / ${length}`;
    // Replacing the icon between a press and its release would lose the click.
    const label = playing ? "Pause" : "Play";
    if (this.play.ariaLabel !== label) dress(this.play, label.toLowerCase(), label, "Space");
  }

  /** Chapters keep their marks, but a name that repeats or would overlap a more important one is hidden. */
  resize() {
    const named = [];
    const ends = [this.chapters[0], this.chapters.at(-1)];
    for (const chapter of new Set([...ends, ...this.chapters])) {
      chapter.classList.remove("is-crowded");
      const { left, right } = chapter.firstChild.getBoundingClientRect();
      const crowded = named.some(
        (other) => other.title === chapter.title || (left < other.right + 6 && other.left < right + 6),
      );
      chapter.classList.toggle("is-crowded", crowded);
      if (!crowded) named.push({ left, right, title: chapter.title });
    }
  }

  press(event) {
    const action = this.keys[event.key];
    if (!action || (event.target !== this.slider && isTaken(event))) return;
    event.preventDefault();
    event.stopPropagation();
    action();
  }
}
