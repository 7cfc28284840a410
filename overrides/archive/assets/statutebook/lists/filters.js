// A form that hides the rows or rules that do not match it. Its markup is the macro `filters` in parts/controls.jinja.
import { follow, parameters, remember } from "../address.js";
import { downloadPacked, loader } from "../loading.js";
import { WANTED } from "../place.js";
import { say } from "../words.js";
import { matcher, plain } from "./matching.js";
import { gatherParts } from "./parts.js";

export class Filter {
  #texts = new WeakMap();
  #moreWords;

  constructor(form, page) {
    Object.assign(this, { form, page });
    this.selector = form.dataset.filters;
    this.selects = [...form.querySelectorAll("select")];
    this.fields = [form.elements.find, ...this.selects];
    this.load = loader(form.querySelector(".loading"), () => (this.#moreWords = null));
  }

  /** `sorting` is that of the list's table, if it has one. */
  start(sorting) {
    this.sorting = sorting;
    // The form may have been used before this script arrived.
    const used = this.fields.filter((field) => field.value);
    if (used.length) this.#change(used);
    this.form.addEventListener("input", ({ target }) => this.#change([target], target.matches("select")));
    this.form.addEventListener("submit", (event) => event.preventDefault());
    this.page.addEventListener(WANTED, ({ target, detail }) => {
      if (!detail.isFollowed || !target.closest(`:is(${this.selector}, [data-group])[hidden]`)) return;
      this.form.reset();
      this.#apply([]);
      this.#change(this.fields);
    });
    return follow(this.form, () => this.show());
  }

  show() {
    const asked = this.#read();
    const isWhole = asked.length > 0 || Boolean(this.sorting?.asked);
    const isByWords = asked.includes(this.form.elements.find);
    return this.load(
      () => Promise.all([isByWords && this.#fetchMoreWords(), isWhole && gatherParts(this.page, this.selector)]),
      ([moreWords]) => {
        this.page.classList.toggle("whole-list", isWhole);
        this.sorting?.sort();
        this.#apply(asked, moreWords);
      },
    );
  }

  #change(fields, push = false) {
    remember(Object.fromEntries(fields.map((field) => [field.name, field.value])), { push });
    this.show();
  }

  /** Sets the fields from the address, and returns those that ask for something. */
  #read() {
    for (const field of this.fields) {
      const value = parameters().get(field.name) ?? "";
      // A choice that this list does not have must find nothing, and not be dropped.
      if (field.options && ![...field.options].some((option) => option.value === value))
        field.append(new Option(value, value));
      if (field.value !== value) field.value = value;
    }
    return this.fields.filter((field) => field.value.trim());
  }

  async #fetchMoreWords() {
    const address = this.form.dataset.moreWords;
    return address && (this.#moreWords ??= downloadPacked(address, { cache: "no-cache" }));
  }

  #apply(asked, moreWords) {
    const items = [...this.page.querySelectorAll(this.selector)];
    const tests = asked.map((field) =>
      field.options ? choiceTest(field) : this.#wordsTest(field.value, items, moreWords),
    );
    for (const item of items) item.hidden = !tests.every((test) => test(item));
    const shown = items.filter((item) => !item.hidden);
    for (const group of this.page.querySelectorAll("[data-group]")) {
      group.hidden = asked.length > 0 && !shown.some((item) => group.contains(item));
    }
    const criteria = asked.map((field) => `“${field.selectedOptions?.[0].text ?? field.value.trim()}”`).join(", ");
    const account = this.form.querySelector("output");
    account.value = asked.length
      ? say(this.form, "shown", { shown: shown.length.toLocaleString("en"), count: items.length })
      : "";
    account.dataset.printed = say(this.form, "criteria", { criteria });
  }

  #wordsTest(query, items, moreWords) {
    for (const item of items) if (!this.#texts.has(item)) this.#texts.set(item, textOf(item, moreWords));
    const names = this.selects.flatMap((select) =>
      [...select.options].filter(({ value }) => value).map(({ text }) => text),
    );
    const matches = matcher(
      query,
      names,
      items.map((item) => this.#texts.get(item)),
    );
    return (item) => matches(this.#texts.get(item));
  }
}

function choiceTest({ name, value }) {
  const selector = `[data-${name}="${CSS.escape(value)}"]`;
  return (item) => item.matches(selector) || item.querySelector(selector);
}

/** What an item shows, and the words that it stands for without showing them. */
function textOf(item, moreWords) {
  const shown = [...item.children].map((child) => child.textContent);
  const unseen = [...item.querySelectorAll("[data-words]")].map((holder) => holder.dataset.words);
  const motion = moreWords?.[item.querySelector("[data-motion]")?.dataset.motion - 1];
  return plain([...shown, ...unseen, motion ?? ""].join(" ¶ "));
}
