// The search page: its form, its address and its list of results.
import { counted, parameters, remember } from "../dom.js";
import { Index } from "./index.js";
import { result } from "./results.js";
import { parseQuery } from "./terms.js";

const PAGE = 30;
const NOUNS = ["wording", "motion", "debate passage", "ruling", "observation"];
const FAILURE = "The search index could not be loaded. Check the connection and reload the page.";

export async function start(form) {
  const [status, list, more] = ["search-status", "results", "more"].map((id) => document.getElementById(id));
  const fields = [...form.elements].filter((field) => field.name);
  let index;
  let current;
  try {
    index = await Index.open(new URL(form.dataset.search, location));
  } catch {
    status.textContent = FAILURE;
    return;
  }
  const choices = {
    game: index.segments.slice(1).map((segment) => [segment.title, segment.game]),
    player: index.players.map((name) => [name, name]),
    model: index.models.map((name) => [name, name]),
  };
  for (const [name, options] of Object.entries(choices)) {
    form.elements[name].append(...options.map((option) => new Option(...option)));
    form.elements[name].parentElement.hidden = !options.length;
  }

  /** Runs one step of a search, unless a later search has begun by the time it is ready. */
  async function advance(search) {
    list.ariaBusy = "true";
    more.disabled = true;
    try {
      search.hits ??= search.isEmpty ? [] : await index.search(search.clauses, search.filters);
      const next = search.hits.slice(search.shown, search.shown + PAGE);
      const items = await Promise.all(next.map((hit) => result(index, hit, search.clauses)));
      if (search !== current) return;
      if (search.shown) list.append(...items);
      else list.replaceChildren(...items);
      if (search.shown) items[0].querySelector("a").focus({ preventScroll: true });
      search.shown += items.length;
      status.textContent = search.isEmpty ? "" : summary(search);
      more.hidden = search.shown === search.hits.length;
    } catch {
      if (search !== current) return;
      status.textContent = FAILURE;
      if (!search.shown) list.replaceChildren();
    }
    list.ariaBusy = "false";
    more.disabled = false;
  }

  function run() {
    const { q, ...filters } = values();
    const clauses = parseQuery(q);
    current = { clauses, filters, shown: 0, isEmpty: !clauses.length && (q.trim() || !Object.values(filters).some(Boolean)) };
    advance(current);
  }

  const values = () => Object.fromEntries(fields.map((field) => [field.name, field.value]));

  function restore() {
    for (const field of fields) {
      const value = parameters().get(field.name) ?? "";
      // A filter that this archive has no choice for must find nothing, not be dropped.
      if (field.options && ![...field.options].some((option) => option.value === value)) field.append(new Option(value, value));
      field.value = value;
    }
    run();
  }

  function submit(event) {
    event.preventDefault();
    remember(values(), { push: true });
    run();
  }

  form.addEventListener("submit", submit);
  form.querySelector(".facets").addEventListener("change", submit);
  more.addEventListener("click", () => advance(current));
  addEventListener("popstate", () => form.isConnected && restore());
  dismissHostSearch();
  restore();
}

/** A host site's own search also answers to `?q=`: it opens over the page, and drops the query when it closes. */
function dismissHostSearch() {
  const toggle = document.getElementById("__search");
  if (!toggle?.checked) return;
  const address = location.href;
  document.activeElement.blur();
  toggle.click();
  history.replaceState(null, "", address);
}

function summary({ hits, shown }) {
  if (!hits.length) return "No results. Search matches whole words; try fewer, or loosen a filter.";
  const kinds = [...Map.groupBy(hits, (hit) => hit.kind)].map(([kind, group]) => counted(group.length, NOUNS[kind]));
  const total = kinds.length > 1 ? `${counted(hits.length, "result")}: ` : "";
  return `${total}${kinds.join(", ")}.${shown < hits.length ? ` Showing the first ${shown}.` : ""}`;
}
