// The names of a few rows. They lie over the centres, and clear of them.

import { svg } from "./dom.js";
import { rowRadius } from "./rows.js";

const CLEAR_OF_A_CENTRE = 15;

export function drawLabels(rows, scale, em) {
  const radius = rowRadius(rows, scale);
  const taken = [];
  return rows.labels.map(({ row, text }) => {
    const [x, y] = scale.point([rows.x[row], rows.y[row]]);
    const box = { x, y: y + Math.max(CLEAR_OF_A_CENTRE, radius(row) + 4), reach: 0.27 * em * text.length };
    // Close rows' names go one below the other.
    const collides = (other) => Math.abs(other.x - x) < other.reach + box.reach && Math.abs(other.y - box.y) < em;
    while (taken.some(collides)) box.y += 2;
    taken.push(box);
    return svg("text", { x, y: box.y }, text);
  });
}
