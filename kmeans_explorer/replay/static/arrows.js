// The directions in which the strongest columns grow, as arrows from the mean row.

import { path, svg } from "./dom.js";

const LINE_HEIGHT = 15;

export function drawArrows({ origin, columns }, scale) {
  const [x0, y0] = scale.point(origin);
  const reach = Math.min(0.28 * scale.width, 0.42 * scale.height);
  const labels = [];
  return columns.map(({ name, direction: [dx, dy] }) => {
    const [x, y] = [x0 + reach * dx, y0 - reach * dy];
    const side = dx < 0 ? -1 : 1;
    // Correlated columns point the same way: stack their names.
    const label = { x: x + 6 * side, y: y - 6 * dy, side };
    const collides = (other) => other.side === side && Math.abs(other.y - label.y) < LINE_HEIGHT;
    while (labels.some(collides)) label.y += dy > 0 ? -2 : 2;
    labels.push(label);
    const turn = `translate(${x} ${y}) rotate(${(Math.atan2(-dy, dx) * 180) / Math.PI})`;
    return svg(
      "g",
      {},
      svg("path", {
        d: path([
          [x0, y0],
          [x, y],
        ]),
      }),
      svg("path", { d: "M-7 -4L0 0L-7 4", transform: turn }),
      svg("text", { x: label.x, y: label.y, "text-anchor": side < 0 ? "end" : "start" }, name),
    );
  });
}
