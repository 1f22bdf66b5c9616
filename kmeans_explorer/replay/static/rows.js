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
    Object.assign(this, { rows, run });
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
    this.rows.x.forEach((_, row) => groups[paint ? valueAt(paint, row) : 0].push(row));

    const radius = dotRadius(this.rows.x.length, scale);
    const dot = (row, size) => drawDot(context, scale.x(this.rows.x[row]), scale.y(this.rows.y[row]), size);
    drawCells(context, this.run.cells[frame.cells] ?? [], palette, scale);
    context.globalAlpha = frame.shaded ? 1 : before ? 0.6 : 0.8;
    groups.forEach((rows, value) => {
      context.fillStyle = palette[value];
      for (const row of rows) dot(row, frame.shaded ? radius * (0.8 + 0.06 * value) : radius);
    });

    const movers = groups.map((rows) => rows.filter(changed));
    // Rings round thousands of rows would hide the colours that they point at.
    const ringed = movers.flat().length <= 400;
    const ink = getComputedStyle(canvas).color;
    context.globalAlpha = 1;
    movers.forEach((rows, value) => {
      context.fillStyle = ink;
      if (ringed) for (const row of rows) dot(row, radius + 2.4);
      context.fillStyle = palette[value];
      for (const row of rows) dot(row, radius + (ringed ? 1.2 : 0.4));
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

/** Larger for fewer rows, and for a larger picture. */
function dotRadius(rows, { width, height }) {
  const size = Math.sqrt(width * height);
  return Math.max(1.1, Math.min(2 + size / 220, 0.7 + (0.3 * size) / rows ** 0.62));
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
