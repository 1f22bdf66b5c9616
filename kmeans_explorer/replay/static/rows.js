// The rows and the cluster boundaries, on a 2-D canvas: many times faster than a trace, and it needs no WebGL.

import { html } from "./dom.js";

const UNASSIGNED = "#8d939e";
// From an unlikely next centre to the likeliest; the key in player.css has the same ends.
const CHANCE = ["#8d939e55", "#a098917f", "#b89c78a0", "#d19d58c0", "#e8963adb", "#f07f26ee", "#ea5f1c", "#d93a16"];

/** A paint holds one character for each drawn row; see `_paint` in frames.py. */
export const valueAt = (paint, row) => paint.charCodeAt(row) - 48;

export class RowLayer {
  element = html("div", { class: "replay-rows" }, html("canvas"), html("canvas"));

  constructor(rows, run) {
    const piled = new Set(rows.piles.flat());
    Object.assign(this, { rows, run, singles: [...rows.x.keys()].filter((row) => !piled.has(row)) });
  }

  /** Paint the spare canvas and bring it to the front, fading from the other. */
  draw(frame, scale, milliseconds = 0) {
    const [canvas, old] = this.element.children;
    const context = clear(canvas, scale);
    const paint = this.run.paints[frame.paint];
    const palette = frame.shaded ? CHANCE : paint ? this.run.colours : [UNASSIGNED];
    const before = this.run.paints[frame.before];
    const changed = (row) => before !== undefined && before[row] !== paint[row];
    const groups = palette.map(() => []);
    const valueOf = (row) => (paint ? valueAt(paint, row) : 0);
    for (const row of this.singles) groups[valueOf(row)].push(row);

    const radius = rowRadius(this.rows, scale);
    const dot = (row, size) => drawDot(context, scale.x(this.rows.x[row]), scale.y(this.rows.y[row]), size);
    drawCells(context, this.run.cells[frame.cells] ?? [], palette, scale);
    context.globalAlpha = frame.shaded ? 1 : before ? 0.6 : 0.8;
    groups.forEach((rows, value) => {
      context.fillStyle = palette[value];
      for (const row of rows) dot(row, radius(row) * (frame.shaded ? 0.8 + 0.06 * value : 1));
    });
    for (const pile of this.rows.piles) {
      const colours = pile.map((row) => palette[valueOf(row)]);
      drawPie(context, scale.point([this.rows.x[pile[0]], this.rows.y[pile[0]]]), radius(pile[0]), colours);
    }

    const movers = groups.map((rows) => rows.filter(changed));
    // Rings round thousands of rows would hide the colours that they point at.
    const ringed = movers.flat().length <= 400;
    const ink = getComputedStyle(canvas).color;
    context.globalAlpha = 1;
    movers.forEach((rows, value) => {
      context.fillStyle = ink;
      if (ringed) for (const row of rows) dot(row, radius(row) + 2.4);
      context.fillStyle = palette[value];
      for (const row of rows) dot(row, radius(row) + (ringed ? 1.2 : 0.4));
    });

    this.element.append(canvas);
    for (const animation of this.element.getAnimations({ subtree: true })) animation.cancel();
    if (milliseconds) {
      canvas.animate({ opacity: [0, 1] }, milliseconds);
      old.animate({ opacity: [1, 0] }, milliseconds);
    }
  }
}

function clear(canvas, { width, height }) {
  const size = { width: Math.round(width * devicePixelRatio), height: Math.round(height * devicePixelRatio) };
  if (canvas.width !== size.width || canvas.height !== size.height) Object.assign(canvas, size);
  const context = canvas.getContext("2d");
  context.reset();
  context.scale(devicePixelRatio, devicePixelRatio);
  return context;
}

/** Gives each row's radius: larger for fewer rows, and for a larger picture. */
export function rowRadius({ x, sizes, piles }, { width, height }) {
  const size = Math.sqrt(width * height);
  const spots = piles.reduce((count, pile) => count - pile.length + 1, x.length);
  const radius = Math.max(1.1, Math.min(2 + size / 220, 0.7 + (0.3 * size) / spots ** 0.62));
  return (row) => radius * (sizes?.[row] ?? 1);
}

/** Rows that coincide, with a slice for each of their colours. */
function drawPie(context, [x, y], radius, colours) {
  const counts = new Map();
  for (const colour of colours.sort()) counts.set(colour, (counts.get(colour) ?? 0) + 1);
  let angle = -Math.PI / 2;
  for (const [colour, count] of counts) {
    context.fillStyle = colour;
    context.beginPath();
    context.moveTo(x, y);
    context.arc(x, y, radius, angle, (angle += (2 * Math.PI * count) / colours.length));
    context.fill();
  }
}

function drawDot(context, x, y, radius) {
  if (radius < 1.7) {
    // So small a square looks round, and on whole pixels it takes a fraction of the time.
    const side = Math.round(1.8 * radius);
    return context.fillRect(Math.round(x - side / 2), Math.round(y - side / 2), side, side);
  }
  context.beginPath();
  context.arc(x, y, radius, 0, 2 * Math.PI);
  context.fill();
}

function drawCells(context, cells, colours, scale) {
  context.strokeStyle = UNASSIGNED;
  cells.forEach((corners, cluster) => {
    context.beginPath();
    for (const [x, y] of corners) context.lineTo(scale.x(x), scale.y(y));
    context.closePath();
    context.fillStyle = colours[cluster];
    context.globalAlpha = 0.07;
    context.fill();
    context.globalAlpha = 0.3;
    context.stroke();
  });
}
