// The timeline's controls. Its address is ?at=20, or ?from=10&to=30, and a date may stand for any turn.
import { follow, parameters, remember } from "../address.js";
import { element } from "../dom.js";
import { loader } from "../loading.js";
import { restorePanels } from "../panels.js";
import { say } from "../words.js";
import { changesBetween } from "./changes.js";
import { Library } from "./library.js";
import { momentName, preposition } from "./setting.js";
import { statuteAt } from "./statute.js";
import { replaceRules, withoutDrifting } from "./stepping.js";

const isDate = (value) => /^[1-9]\d{3}-\d\d-\d\d$/.test(value) && !Number.isNaN(Date.parse(value));
const momentOf = (law, end) => (isDate(end) ? law.onDate(end) : law.afterTurn(end));

export const start = (root) => new Timeline(root).start();

class Timeline {
  constructor(root) {
    this.root = root;
    this.form = root.querySelector("form");
    this.fields = this.form.elements;
    this.output = root.querySelector("#law");
    this.status = root.querySelector("#law-status");
    this.stops = root.dataset.turns.split(" ").map(Number);
    this.library = new Library(new URL(root.dataset.law, location));
    this.load = loader(root.querySelector(".loading"), this.library.forget);
  }

  start() {
    const { mode, view, from, to } = this.fields;
    // The controls may have been used before this script arrived.
    if (mode.selectedIndex) this.changed(mode);
    for (const slider of [from, to]) if (slider.value !== slider.defaultValue) this.changed(slider);
    if (view.selectedIndex) this.changed(view);

    this.form.addEventListener("input", ({ target }) => this.changed(target) && this.show());
    this.form.addEventListener("submit", (event) => event.preventDefault());
    this.form.addEventListener("click", ({ target }) => {
      if (target.dataset.step) this.step(this.fields[target.parentElement.dataset.end], Number(target.dataset.step));
    });
    document.addEventListener("keydown", (event) => {
      const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
      const isModified = event.altKey || event.metaKey || event.ctrlKey || event.shiftKey;
      const isTaken = isModified || event.target.matches("input, select, .table, pre");
      if (by && !isTaken && this.root.isConnected) this.step(to, by);
    });
    return follow(this.root, () => this.show());
  }

  /** What the address asks for. Each end is a turn's number or a date. */
  get asked() {
    const all = parameters();
    const end = (name, otherwise) => {
      const value = all.get(name);
      if (isDate(value)) return value;
      return Number.isNaN(Number.parseInt(value)) ? otherwise : Number.parseInt(value);
    };
    const isBetween = all.has("from") || all.has("to");
    const ends = [end("from", 0), end(isBetween ? "to" : "at", this.stops.at(-1))];
    const [from, to] = ends.some(isDate) ? ends : ends.sort((a, b) => a - b);
    return { isBetween, from, to, isSideBySide: all.get("view") === "side" };
  }

  step(slider, by) {
    slider.stepUp(by);
    this.changed(slider);
    this.show();
  }

  /** Puts a control's value into the address, unless it is a date that is not yet complete. */
  changed(control) {
    const { isBetween, from, to } = this.asked;
    if (control.name === "mode") {
      const ends = control.value === "between" ? { at: null, from, to } : { at: to, from: null, to: null, view: null };
      remember(ends, { push: true });
    } else if (control.name === "view") {
      remember({ view: control.value });
    } else if (control.type === "range" || isDate(control.value)) {
      const value = control.type === "range" ? this.stops[control.value] : control.value;
      const end = control.parentElement.dataset.end;
      // A slider pushes the other one ahead of it.
      const isCrossed = control.type === "range" && this.fields.from.valueAsNumber > this.fields.to.valueAsNumber;
      remember(!isBetween ? { at: value } : isCrossed ? { from: value, to: value } : { from, to, [end]: value });
    } else {
      return false;
    }
    return true;
  }

  show() {
    const asked = this.asked;
    this.fields.mode.value = asked.isBetween ? "between" : "at";
    this.fields.view.value = asked.isSideBySide ? "side" : "";
    for (const control of this.form.querySelectorAll("[data-between]")) control.hidden = !asked.isBetween;
    for (const end of ["from", "to"]) {
      // Until the index has come, a turn is known only by its number.
      if (this.law) this.showMoment(end, momentOf(this.law, asked[end]));
      else if (!isDate(asked[end])) this.showMoment(end, this.bareMoment(asked[end]));
    }
    this.status.ariaBusy = this.output.ariaBusy = "true";
    return this.load(
      () => this.fetchView(asked),
      (view) => this.showView(view),
    );
  }

  async fetchView({ isBetween, from, to, isSideBySide }) {
    const law = await this.library.law();
    const [first, last] = [from, to].map((end) => momentOf(law, end));
    const moments = !isBetween ? [last, last] : first.order <= last.order ? [first, last] : [last, first];
    const view = isBetween
      ? await changesBetween(this.root, this.library, moments, isSideBySide)
      : await statuteAt(this.root, this.library, last);
    return { ...view, law, isBetween, moments };
  }

  showView({ summary, nodes, law, isBetween, moments: [first, last] }) {
    const { root, status, output } = this;
    status.ariaBusy = output.ariaBusy = null;
    this.law = law;
    this.stops = law.turns.map((turn) => turn.number);
    this.showMoment("from", first);
    this.showMoment("to", last);
    this.fields.to.labels[0].firstChild.textContent = say(root, isBetween ? "to" : preposition(last));
    const turnLink =
      last.page && element("a", { href: new URL(last.page, law.folder) }, say(root, "read", { when: last.name }));
    withoutDrifting(output, root.querySelector(".sliders").getBoundingClientRect().bottom, () => {
      status.replaceChildren(summary, " ", turnLink || "");
      root.querySelector("#survivors")?.toggleAttribute("hidden", first.date >= law.survivorsBefore);
      replaceRules(output, nodes);
      restorePanels(output);
    });
  }

  showMoment(end, moment) {
    const [slider, date] = [this.fields[end], this.fields[`${end}-date`]];
    Object.assign(slider, { max: this.stops.length - 1, value: this.stops.indexOf(moment.number) });
    const name = [momentName(this.root, moment), !moment.on && moment.dateNote].filter(Boolean).join(", ");
    slider.ariaValueText = slider.labels[0].querySelector("output").value = name;
    if (date && date !== document.activeElement) date.value = moment.date ?? "";
  }

  bareMoment(turn) {
    const number = this.stops.findLast((stop) => stop <= turn) ?? 0;
    return { number, name: say(this.root, "turn", { number }) };
  }
}
