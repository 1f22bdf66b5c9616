// Elements are only ever built from nodes, so users' text cannot become markup.

function fill(node, attributes, children) {
  set(node, attributes).append(...children);
  return node;
}

export function set(node, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) node[name] = value;
    else node.setAttribute(name, value);
  }
  return node;
}

export const html = (tag, attributes = {}, ...children) => fill(document.createElement(tag), attributes, children);

export const svg = (tag, attributes = {}, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

export const button = (label, onclick, attributes) => html("button", { type: "button", onclick, ...attributes }, label);

/** Each row's first cell is its heading. */
export function table(headings, rows) {
  const line = ([first, ...cells]) =>
    html("tr", {}, html("th", { scope: "row" }, first), ...cells.map((cell) => html("td", {}, cell)));
  const head = html("tr", {}, ...headings.map((heading) => html("th", { scope: "col" }, heading)));
  return html("table", {}, html("thead", {}, head), html("tbody", {}, ...rows.map(line)));
}

/** A cluster's number on its colour. */
export function chip(cluster, colours) {
  const style = `background: ${colours[cluster]}; color: ${inkOn(colours[cluster])}`;
  return html("span", { class: "replay-chip", style }, cluster + 1);
}

export const path = (points) => points.map(([x, y], i) => `${i ? "L" : "M"}${x.toFixed(1)} ${y.toFixed(1)}`).join("");

export const prefersStillness = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

/** Black or white, whichever reads better on a "#rrggbb" colour. */
export function inkOn(colour) {
  const [red, green, blue] = [1, 3, 5].map((at) => parseInt(colour.slice(at, at + 2), 16));
  return 0.299 * red + 0.587 * green + 0.114 * blue > 155 ? "#111" : "#fff";
}
