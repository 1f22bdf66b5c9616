// The centres with their trails, in SVG so that they glide without the rows being painted again.

import { inkOn, path, set, svg } from "./dom.js";
import { valueAt } from "./rows.js";

const TRAIL_LENGTH = 40;
const MOST_SPOKES = 700;
const LEAPS = ["jump", "revive"];

const ease = (t) => (t < 0.5 ? 4 * t ** 3 : 1 - (2 - 2 * t) ** 3 / 2);
const between = ([x0, y0], [x1, y1], t) => [x0 + (x1 - x0) * t, y0 + (y1 - y0) * t];

/** A numbered disc, so that colour is never the only cue. Among a few rows it stands aside, by a ring. */
export function marker(cluster, colour, k, rows) {
  const isAside = rows.labels.length > 0;
  const size = k <= 15 && !isAside ? 0.8 : k <= 40 ? 0.65 : 0.53;
  const number = svg(
    "text",
    { fill: inkOn(colour), "font-size": `${size * (cluster < 99 ? 1.15 : 0.9)}em` },
    cluster + 1,
  );
  const halo = svg("circle", { class: "replay-halo", r: `${size + 0.55}em`, stroke: colour });
  const casing = svg("circle", { class: "replay-casing", r: `${1.22 * size}em` });
  const disc = svg("circle", { class: "replay-disc", r: `${size}em`, fill: colour });
  const badge = svg("g", { class: isAside ? "replay-aloft" : "" }, halo, casing, disc, number);
  const ring = isAside ? svg("circle", { class: "replay-loop", r: "0.75em", stroke: colour }) : "";
  return svg("g", { class: "replay-centre" }, ring, badge);
}

export class CentreLayer {
  element = svg("svg", { class: "replay-centres" });

  constructor(rows, run) {
    Object.assign(this, { rows, run });
    const lines = (name) => run.colours.map((color) => svg("path", { class: name, color }));
    this.spokes = rows.x.length <= MOST_SPOKES ? lines("replay-spokes") : [];
    this.trails = lines("replay-trail");
    this.leaps = svg("g");
    this.markers = run.colours.map((colour, cluster) => marker(cluster, colour, run.colours.length, rows));
    this.element.append(...this.spokes, ...this.trails, this.leaps, ...this.markers);
  }

  draw(index, scale, milliseconds = 0) {
    this.stop();
    const frame = this.run.frames[index];
    const targets = this.run.centres[frame.centres];
    const origins = this.positions ?? targets;
    const tails = this.tails(index).map((points) => points.map(scale.point));
    const stars = this.stars(frame, scale);
    const leaping = LEAPS.includes(frame.kind) ? frame.marked : [];
    const placed = new Set(frame.placed ?? targets.keys());
    this.markers.forEach((node, cluster) => {
      node.classList.toggle("is-waiting", !placed.has(cluster));
      node.classList.toggle("is-marked", frame.marked.includes(cluster));
    });
    this.leaps.replaceChildren(...leaping.flatMap((cluster) => this.leap(index, cluster, scale)));

    const place = (progress) => {
      this.positions = targets.map((target, cluster) => between(origins[cluster], target, ease(progress)));
      this.positions.map(scale.point).forEach(([x, y], cluster) => {
        const head = path([[x, y]]);
        set(this.markers[cluster], { transform: `translate(${x} ${y})` });
        set(this.trails[cluster], { d: leaping.includes(cluster) ? "" : path([...tails[cluster], [x, y]]) });
        this.spokes[cluster]?.setAttribute("d", stars[cluster].map((end) => head + end).join(""));
      });
    };
    if (!milliseconds) return place(1);
    const start = performance.now();
    const tick = () => {
      const progress = Math.min(1, (performance.now() - start) / milliseconds);
      place(progress);
      if (progress < 1) this.request = requestAnimationFrame(tick);
    };
    tick();
  }

  stop() {
    cancelAnimationFrame(this.request);
  }

  /** Where each centre has been since it last leapt, without where it is now. */
  tails(index) {
    const { frames, centres } = this.run;
    const now = frames[index].centres;
    const since = this.markers.map(() => Math.max(0, now - TRAIL_LENGTH));
    for (const frame of frames.slice(0, index + 1)) {
      if (!LEAPS.includes(frame.kind)) continue;
      for (const cluster of frame.marked) since[cluster] = Math.max(since[cluster], frame.centres);
    }
    return since.map((first, cluster) => centres.slice(first, now).map((positions) => positions[cluster]));
  }

  /** For each cluster, the ends of the lines from its centre to its rows. */
  stars(frame, scale) {
    const stars = this.spokes.map(() => []);
    const paint = this.run.paints[frame.paint];
    if (!stars.length || !paint || frame.shaded) return stars;
    this.rows.x.forEach((x, row) => stars[valueAt(paint, row)].push(`L${scale.x(x)} ${scale.y(this.rows.y[row])}`));
    if (LEAPS.includes(frame.kind)) for (const cluster of frame.marked) stars[cluster] = [];
    return stars;
  }

  /** A dashed line from the place that a centre has left. */
  leap(index, cluster, scale) {
    const [from, to] = [index - 1, index].map((i) =>
      scale.point(this.run.centres[this.run.frames[i].centres][cluster]),
    );
    const style = { class: "replay-leap", stroke: this.run.colours[cluster] };
    return [
      svg("path", { ...style, d: path([from, to]) }),
      svg("circle", { ...style, cx: from[0], cy: from[1], r: 11 }),
    ];
  }
}
