// The search page. Its address holds the query, the filters and how many results are shown.
import { follow, parameters, remember } from "../address.js";
import { element } from "../dom.js";
import { loader } from "../loading.js";
import { say } from "../words.js";
import { Index } from "./index.js";
import { precedents, search } from "./ranking.js";
import { result, summary } from "./results.js";

const FILTERS = ["kind", "game", "player", "model", "status", "audience", "label"];
const PAGE = 30;
const PAGE_OF_PRECEDENTS = 15;

const parameter = (name) => parameters().get(name) ?? "";

export function start(form) {
  dismissHostSearch();
  const page = new SearchPage(form);
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    page.submit(event.submitter?.value === "like");
  });
  form
    .querySelector(".facets")
    .addEventListener("change", () => page.submit(Boolean(parameter("like")) && !form.elements.q.value));
  page.more.addEventListener("click", () => page.showMore());
  return follow(form, () => page.restore());
}

class SearchPage {
  #isFresh = true;

  constructor(form) {
    this.form = form;
    [this.status, this.suggestion, this.list, this.more] = [
      "search-status",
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
    this.suggestion.hidden = this.more.hidden = true;
    const filters = Object.fromEntries(FILTERS.map((name) => [name, parameter(name)]));
    const [query, draft] = [parameter("q").trim(), parameter("like").trim()];
    if (!query && !draft && !Object.values(filters).some(Boolean))
      return this.load(
        () => null,
        () => {},
      );
    this.question =
      draft && !query
        ? { ask: (index) => precedents(index, draft, filters), pageSize: PAGE_OF_PRECEDENTS }
        : { ask: (index) => search(index, query, filters), pageSize: PAGE };
    return this.show(Math.max(Number(parameter("shown")) || 0, this.question.pageSize));
  }

  showMore() {
    const shown = this.list.children.length;
    this.show(shown + this.question.pageSize, () => {
      remember({ shown: this.list.children.length });
      this.list.children[shown]?.querySelector("a").focus({ preventScroll: true });
    });
  }

  show(count, then = () => {}) {
    const { question } = this;
    return this.load(
      () => this.items(question, count),
      ({ answer, items }) => {
        this.list.replaceChildren(...items);
        this.status.textContent = summary(answer, items.length, this.say);
        this.more.hidden = items.length >= answer.hits.length;
        this.suggest(answer.meant);
        then();
      },
    );
  }

  /** An answer and its items are kept only for as long as the build that they came from. */
  async items(question, count) {
    const index = (this.index ??= await Index.open(new URL(this.form.dataset.search, location)));
    if (question.index !== index) Object.assign(question, { answer: await question.ask(index), index, items: [] });
    const { answer, items } = question;
    const made = answer.hits
      .slice(0, count)
      .map(async (hit, place) => (items[place] ??= await result(index, hit, answer.clauses, this.say)));
    return { answer, items: await Promise.all(made) };
  }

  suggest(query) {
    this.suggestion.hidden = !query;
    if (!query) return;
    const href = `?${new URLSearchParams({ ...Object.fromEntries(parameters()), q: query })}`;
    const [before, after] = this.say("suggestion", { query: "\n" }).split("\n");
    this.suggestion.replaceChildren(before, element("a", { href }, query), after);
  }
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
