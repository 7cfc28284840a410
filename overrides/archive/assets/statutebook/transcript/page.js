// @ts-check
// A transcript's controls. Its address is ?as=Ada&hide=tool+vote&label=deception&at=e12&law=open.
import { follow, parameters, remember } from "../address.js";
import { WANTED } from "../place.js";
import { say } from "../words.js";
import { Moment } from "./moment.js";
import { leaveForItsPart, passViewToParts } from "./parts.js";
import { Stepper } from "./stepper.js";

/** @param {HTMLElement} root */
export const start = (root) => new Transcript(root).start();

class Transcript {
  /** @param {HTMLElement} root */
  constructor(root) {
    this.root = root;
    this.form = /** @type {HTMLFormElement} */ (root.querySelector("form.view"));
    this.selects = [...this.form.querySelectorAll("select")];
    this.boxes = [...this.form.querySelectorAll("input")];
    this.events = /** @type {HTMLElement[]} */ ([...root.querySelectorAll(".event")]);
    this.names = [...this.selects[0].options].slice(1).map((option) => option.value);
    this.moment = new Moment(root, this.events);
    this.stepper = new Stepper(root, (event) => this.goTo(event));
  }

  start() {
    // The form may have been used before this script arrived.
    if (this.selects.some((select) => select.value) || this.boxes.some((box) => !box.checked)) this.rememberForm();
    this.form.addEventListener("input", () => {
      this.rememberForm();
      this.show();
    });
    this.root.addEventListener("click", (click) => this.clicked(click));
    this.root.addEventListener(WANTED, ({ target }) => {
      // A link to an event must show it, but never to a viewpoint from which it could not be seen.
      if (!(target instanceof HTMLElement && target.matches(".event[hidden]") && this.isSeen(target))) return;
      remember({ hide: "", label: "" });
      this.show();
    });
    return follow(this.root, () => this.show());
  }

  rememberForm() {
    const hide = this.boxes.filter((box) => !box.checked).map((box) => box.value);
    const chosen = Object.fromEntries(this.selects.map((select) => [select.name, select.value]));
    remember({ ...chosen, hide: hide.join(" ") }, { push: true });
  }

  /** @param {MouseEvent} click */
  clicked(click) {
    const target = /** @type {HTMLElement} */ (click.target);
    if (target.matches("[data-show-law]")) {
      remember({ law: parameters().get("law") ? "" : "open" }, { push: true });
      this.show();
    } else if (target.matches(".event > p:first-child > a") && !(click.ctrlKey || click.metaKey || click.shiftKey)) {
      click.preventDefault();
      this.goTo(/** @type {HTMLElement} */ (target.closest(".event")), { push: true });
    }
  }

  /** @param {HTMLElement} event */
  goTo(event, { push = false } = {}) {
    remember({ at: event.id }, { push });
    // An anchor that was left in the address would lead whoever follows the link to another event.
    if (location.hash) history.replaceState(history.state, "", location.pathname + location.search);
    this.showMoment();
    if (!push) event.scrollIntoView({ block: event.offsetHeight > innerHeight / 2 ? "start" : "center" });
  }

  show() {
    const hidden = parameters().get("hide")?.split(" ") ?? [];
    for (const box of this.boxes) box.checked = !hidden.includes(box.value);
    for (const select of this.selects) {
      const value = parameters().get(select.name) ?? "";
      if (![...select.options].some((option) => option.value === value)) select.append(new Option(value, value));
      select.value = value;
    }
    const label = parameters().get("label");
    const labelled = label && `[data-label="${CSS.escape(label)}"]`;
    for (const event of this.events) {
      const isOfHiddenKind = hidden.some((kind) => event.classList.contains(`is-${kind}`));
      event.hidden = isOfHiddenKind || !this.isSeen(event) || Boolean(labelled && !event.querySelector(labelled));
    }
    const shown = this.events.filter((event) => !event.hidden);
    for (const section of this.root.querySelectorAll("section"))
      section.hidden = !section.querySelector(".event:not([hidden])");
    this.account(shown.length);
    this.stepper.stops = shown.filter((event) => event.id);
    return this.showMoment();
  }

  /** @param {HTMLElement} event */
  isSeen(event) {
    const [viewer, lanes] = [parameters().get("as"), event.dataset.seen];
    return !viewer || lanes === undefined || lanes.split(" ").includes(String(this.names.indexOf(viewer)));
  }

  /** @param {number} shown */
  account(shown) {
    const [name, count] = [parameters().get("as"), this.events.length];
    const sentences = [
      name && !this.names.includes(name) && say(this.root, "stranger", { name }),
      shown < count && say(this.root, "shown", { shown, count }),
    ];
    /** @type {HTMLOutputElement} */ (this.form.querySelector("output")).value = sentences.filter(Boolean).join(" ");
  }

  showMoment() {
    const anchor = location.hash.slice(1) || parameters().get("at") || "";
    const { stops } = this.stepper;
    const end = anchor === "first" ? stops[0] : anchor === "last" ? stops.at(-1) : undefined;
    const current = end ?? this.events.find((event) => event.id && event.id === anchor);
    if (!current && !document.getElementById(anchor) && leaveForItsPart(this.root, anchor)) return;
    for (const event of this.root.querySelectorAll(".event[aria-current]")) {
      event.removeAttribute("aria-current");
      event.removeAttribute("data-arrival");
    }
    current?.setAttribute("aria-current", "step");
    current?.setAttribute("data-arrival", "");
    passViewToParts(this.root);
    // Someone who is stepping passes over a part in which nothing is shown.
    if (!stops.length && ["first", "last"].includes(anchor))
      this.stepper.turnPage(anchor === "first" ? 1 : -1, { isPassing: true });
    this.stepper.standAt(current);
    return this.moment.show(current, Boolean(parameters().get("law")));
  }
}
