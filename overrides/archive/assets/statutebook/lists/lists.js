// A page's filter and its sortable tables.
import { follow } from "../address.js";
import { Filter } from "./filters.js";
import { isSortable, Sorting } from "./sorting.js";

export function enableLists(page) {
  const form = page.querySelector("[data-filters]");
  const filter = form && new Filter(form, page);
  const filtered = form && page.querySelector(filter.selector)?.closest("table");
  const tables = [...page.querySelectorAll("table")].filter(isSortable);
  const sortings = tables.map((table, place) => new Sorting(table, place ? `sort${place + 1}` : "sort"));
  for (const sorting of sortings) {
    // A table under a filter may have other parts, which the filter brings in before it is sorted.
    if (sorting.table === filtered) {
      sorting.addButtons(() => filter.show());
    } else {
      sorting.addButtons(() => sorting.sort());
      follow(sorting.table, () => sorting.sort());
    }
  }
  return filter?.start(sortings.find(({ table }) => table === filtered));
}
