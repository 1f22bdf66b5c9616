// The working of the present step, as working.py set it out.

import { button, chip, html, table } from "./dom.js";

export class Working {
  sheet = html("div", { class: "replay-scroll", tabindex: 0 });

  constructor(working, colours, offer) {
    Object.assign(this, { working, colours });
    const heading = html("header", {}, html("b", {}, "The working"), button("Download", () => this.download()));
    this.element = html("div", { class: "replay-working" }, heading, offer, this.sheet);
  }

  show(index) {
    const sheet = this.working.sheets[index];
    const { columns } = this.working;
    const centres = sheet.centres.map((values, cluster) => [chip(cluster, this.colours), ...values]);
    const means = table([sheet.title, ...columns.slice(0, this.working.sheets.at(-1).centres[0].length)], centres);
    this.sheet.replaceChildren(this.distances(sheet), means, html("p", {}, sheet.after ?? ""));
  }

  distances({ distances, nearest, squares, inertia }) {
    const { columns, names, values } = this.working;
    const toCentres = this.colours.map((_, cluster) => html("span", {}, "To ", chip(cluster, this.colours)));
    const marked = (text, cluster) => html("mark", { style: `--colour: ${this.colours[cluster]}` }, text);
    const rows = names.map((name, row) => {
      const cells = distances?.[row].map((text, cluster) => (cluster === nearest[row] ? marked(text, cluster) : text));
      return [name, ...values[row], ...(cells ?? toCentres.map(() => "")), squares?.[row] ?? ""];
    });
    const element = table(["Row", ...columns, ...toCentres, this.working.squaresTitle], rows);
    const label = html("th", { colspan: rows[0].length - 1, scope: "row" }, "Inertia");
    element.append(html("tfoot", {}, html("tr", {}, label, html("td", {}, inertia ?? ""))));
    return element;
  }

  download() {
    const href = `data:text/csv;charset=utf-8,${encodeURIComponent(this.working.csv)}`;
    html("a", { href, download: "working.csv" }).click();
  }
}
