// The search page. Its address holds the query, the filters and how many results are shown.
import { follow, parameters, remember } from "../address.js";
import { loader } from "../loading.js";
import { say } from "../words.js";
import { answerTo, FILTERS } from "./answering.js";
import { Index } from "./index.js";
import { result } from "./results.js";
import { linkWith, notes, summary } from "./summary.js";
import { mistypedField } from "./timing.js";

const PAGE = 30;
const PAGE_OF_PRECEDENTS = 15;
/** The first page of a search ends early where its results would need more downloads than this. */
const FILES_OF_A_FIRST_PAGE = 10;
/** These are shown without waiting for the others. */
const FIRST_FEW = 5;

const parameter = (name) => parameters().get(name) ?? "";

export function start(form) {
  dismissHostSearch();
  const page = new SearchPage(form);
  const isOnDraft = () => Boolean(parameter("like")) && !form.elements.q.value;
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const isNewDraft = event.submitter?.value === "like";
    // A filter of the last search would hide precedents.
    if (isNewDraft && !parameter("like")) for (const field of form.querySelectorAll(".facets [name]")) field.value = "";
    page.submit(isNewDraft || (Boolean(document.activeElement.closest(".facets")) && isOnDraft()));
  });
  form.addEventListener("change", ({ target }) => {
    if (target.closest(".facets")) page.submit(isOnDraft());
  });
  page.more.addEventListener("click", () => page.showMore());
  return follow(form, () => page.restore());
}

class SearchPage {
  #isFresh = true;

  constructor(form) {
    this.form = form;
    [this.status, this.notes, this.suggestion, this.list, this.more] = [
      "search-status",
      "search-notes",
      "search-suggestion",
      "results",
      "more",
    ].map((id) => document.getElementById(id));
    this.say = (name, values) => say(form, name, values);
    this.load = loader(this.status.parentElement.querySelector(".loading"), () => (this.index = null));
  }

  /** Makes the form and the results agree with the address. What was typed before the script arrived stays. */
  restore() {
    for (const field of [...this.form.elements].filter((each) => each.name)) {
      const value = parameter(field.name);
      // A filter that this archive has no choice for must find nothing, not be dropped.
      if (field.options && ![...field.options].some((option) => option.value === value))
        field.append(new Option(value, value));
      if (field.options || !(this.#isFresh && field.value)) field.value = value;
    }
    this.#isFresh = false;
    if (parameter("like")) this.form.querySelector(".draft").open = true;
    return this.run();
  }

  submit(isDraft) {
    if (isDraft) this.form.elements.q.value = "";
    remember(
      { ...Object.fromEntries(new FormData(this.form)), ...(isDraft || { like: "" }), shown: "" },
      { push: true },
    );
    this.run();
  }

  /** Answers the address. The last answer goes at once, so that it never stands under another query. */
  run() {
    this.index?.forgetUnfinished();
    this.list.replaceChildren();
    this.status.textContent = "";
    this.notes.hidden = this.suggestion.hidden = this.more.hidden = true;
    const filters = Object.fromEntries([...FILTERS, "sort"].map((name) => [name, parameter(name).trim()]));
    const [query, draft] = [parameter("q").trim(), parameter("like").trim()];
    const mistyped = mistypedField(filters);
    if (mistyped) {
      this.status.textContent = this.say(mistyped.endsWith("turn") ? "bad-turn" : "bad-date", { value: filters[mistyped] });
    }
    const isEmpty = !query && !draft && !FILTERS.some((name) => filters[name]);
    this.question = mistyped || isEmpty ? null : { text: query || draft, isDraft: Boolean(draft && !query), filters };
    return this.question ? this.show(Number(parameter("shown")) || 0) : this.load();
  }

  showMore() {
    const shown = this.list.children.length;
    this.show(shown + (this.question.answer.tally ? PAGE_OF_PRECEDENTS : PAGE), () => {
      remember({ shown: this.list.children.length });
      this.list.children[shown]?.querySelector("a").focus({ preventScroll: true });
    });
  }

  show(count, then = () => {}) {
    const { question } = this;
    return this.load(
      () => this.items(question, count),
      ({ answer, items }) => {
        this.put(items);
        this.status.textContent = summary(answer, items.length, this.say);
        this.status.classList.toggle("meta", !answer.tally);
        this.notes.replaceChildren(...notes(answer, this.say));
        this.notes.hidden = !this.notes.hasChildNodes();
        this.more.hidden = items.length >= answer.hits.length;
        this.suggest(answer.meant);
        then();
      },
    );
  }

  /** Results that are already in their places stay there, since the reader may be using one. */
  put(items) {
    const kept = items.findIndex((item, place) => this.list.children[place] !== item);
    if (kept < 0) return;
    for (const child of [...this.list.children].slice(kept)) child.remove();
    this.list.append(...items.slice(kept));
  }

  /** An answer and its items are kept only for as long as the build that they came from. */
  async items(question, count) {
    const index = (this.index ??= await Index.open(new URL(this.form.dataset.search, location)));
    if (question.index !== index) question.items = new Map();
    const made = question.items;
    const first = (answer, wanted) =>
      Promise.all(
        answer.hits.slice(0, wanted).map(async (hit) => {
          const key = `${hit.segment.part} ${hit.document}`;
          const item = made.get(key) ?? (await result(index, hit, answer.clauses, this.say));
          return made.get(key) ?? made.set(key, item).get(key);
        }),
      );
    const preview = (answer) =>
      first(answer, FIRST_FEW).then(
        (items) => this.question === question && !this.list.children.length && this.put(items),
        () => {}, // The whole answer needs the same files, and reports the failure.
      );
    if (question.index !== index) Object.assign(question, { answer: await answerTo(index, question, preview), index });
    const { answer } = question;
    preview(answer);
    return { answer, items: await first(answer, Math.max(count, firstPage(index, answer))) };
  }

  suggest(query) {
    this.suggestion.hidden = !query;
    if (!query) return;
    const [before, after] = this.say("suggestion", { query: "\n" }).split("\n");
    this.suggestion.replaceChildren(before, linkWith({ q: query }, query), after);
  }
}

function firstPage(index, { hits, tally }) {
  if (tally) return PAGE_OF_PRECEDENTS;
  const files = new Set();
  const end = hits.slice(0, PAGE).findIndex((hit) => files.add(index.fileOf(hit)).size > FILES_OF_A_FIRST_PAGE);
  return end < 0 ? PAGE : end;
}

/** A host site's own search also answers to `?q=`: it opens over the page, and drops the query when it closes. */
function dismissHostSearch() {
  const toggle = document.getElementById("__search");
  if (!toggle?.checked) return;
  const address = location.href;
  document.activeElement.blur();
  toggle.click();
  history.replaceState(history.state, "", address);
}
