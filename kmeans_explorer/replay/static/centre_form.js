// The centres being placed, as a form: for typing their values and for picking rows, with no need of a pointer.

import { button, chip, html, table } from "./dom.js";

export class CentreForm {
  status = html("span", { role: "status" });
  problem = html("p", { class: "replay-problem", role: "alert" });
  list = html("div", { class: "replay-scroll" });

  constructor(placing, { columns, rowNames }) {
    Object.assign(this, { placing, columns });
    this.run = button("Run from here", () => placing.send(true), { class: "is-primary" });
    const clear = button("Remove all", () => placing.remove(...placing.centres));
    this.bar = html("div", { class: "replay-placing-bar" }, this.run, clear, this.status);

    const placeholder = rowNames.length ? `such as ${rowNames[0]}` : "its name or number";
    const name = html("input", { list: "replay-row-names", autocomplete: "off", required: "", placeholder });
    const onsubmit = (event) => {
      event.preventDefault();
      this.add({ name: name.value });
      name.value = "";
    };
    const picker = html(
      "form",
      { onsubmit },
      html("label", {}, "Start at a row", name),
      html("datalist", { id: "replay-row-names" }, ...rowNames.map((each) => new Option(each))),
      html("button", {}, "Add"),
    );
    const type = button("Type a centre", () => {
      this.add({});
      this.inputs.at(-1)?.[0].focus();
    });
    const parts = [picker, this.problem, this.list, columns.length ? type : ""];
    this.element = html("div", { class: "replay-form" }, ...parts);
  }

  add(edit) {
    if (this.placing.isFull) return;
    this.placing.add(edit);
    this.placing.send();
  }

  show() {
    const { centres, problem } = this.placing;
    const ids = centres.map(({ id }) => id).join();
    if (ids !== this.ids) {
      this.ids = ids;
      this.build();
    }
    centres.forEach(({ values }, cluster) => values?.forEach((value, at) => fill(this.inputs[cluster][at], value)));
    this.problem.textContent = problem;
    this.run.disabled = !centres.length;
    this.status.textContent = centres.length ? `k = ${centres.length}` : "No centres yet";
  }

  build() {
    const { centres, colours } = this.placing;
    const hadFocus = this.list.contains(document.activeElement);
    this.inputs = centres.map((_, cluster) => this.columns.map((column) => this.input(cluster, column)));
    const rows = centres.map((_, cluster) => {
      const remove = () => this.placing.remove(this.placing.centres[cluster]);
      const cross = button("×", remove, { "aria-label": `Remove centre ${cluster + 1}` });
      return [chip(cluster, colours), ...this.inputs[cluster], cross];
    });
    this.list.replaceChildren(rows.length ? table(["Centre", ...this.columns.map(({ name }) => name), ""], rows) : "");
    if (hadFocus) this.element.querySelector("input").focus();
  }

  input(cluster, { place, name }) {
    const onchange = ({ target }) => {
      const centre = this.placing.centres[cluster];
      if (!Number.isFinite(target.valueAsNumber)) return;
      centre.edit = { ...centre.edit, values: { ...centre.edit?.values, [place]: target.valueAsNumber } };
      centre.values = this.inputs[cluster].map((input) => input.value);
      this.placing.send();
    };
    const onblur = () => this.show(); // a box that was left empty gets its value back
    const label = `${name} of centre ${cluster + 1}`;
    return html("input", { type: "number", step: "any", "aria-label": label, onchange, onblur });
  }
}

/** Never over what a person is typing. */
function fill(input, value) {
  const hasFocus = input === document.activeElement;
  if (hasFocus && (input.value || input.validity.badInput)) return;
  input.value = value;
  if (hasFocus) input.select();
}
