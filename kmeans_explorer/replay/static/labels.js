// The names of a few rows. They lie over the centres, and clear of them.

import { svg } from "./dom.js";
import { rowRadius } from "./rows.js";

const CLEAR_OF_A_CENTRE = 15;

export function drawLabels(rows, scale) {
  const radius = rowRadius(rows, scale);
  return rows.labels.map(({ row, text }) => {
    const [x, y] = scale.point([rows.x[row], rows.y[row]]);
    const gap = Math.max(CLEAR_OF_A_CENTRE, radius(row) + 4);
    return svg("text", { x, y: y + gap }, text);
  });
}
