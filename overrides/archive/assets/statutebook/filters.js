// A form that hides the rows, rules or lines that do not match it.
import { counted, parameters, remember } from "./dom.js";

export function enableFilters(form, page) {
  const items = [...page.querySelectorAll(form.dataset.filters)].map((node) => ({ node, text: textOf(node) }));
  const fields = [...form.elements].filter((field) => field.name);

  function apply() {
    const { find, ...choices } = Object.fromEntries(fields.map((field) => [field.name, field.value]));
    const words = find.toLowerCase().split(/\s+/);
    const chosen = Object.entries(choices).filter(([, value]) => value);
    for (const { node, text } of items) {
      node.hidden = !(words.every((word) => text.includes(word)) && chosen.every(([name, value]) => has(node, name, value)));
    }
    for (const group of page.querySelectorAll("[data-group]")) {
      group.hidden = !items.some(({ node }) => !node.hidden && group.contains(node));
    }
    const shown = items.filter(({ node }) => !node.hidden).length;
    const isFiltered = find || chosen.length;
    form.querySelector("output").value = isFiltered ? `${shown} of ${counted(items.length, form.dataset.noun)}` : "";
    return { find, ...choices };
  }

  for (const field of fields) field.value = parameters().get(field.name) ?? "";
  form.addEventListener("input", () => remember(apply()));
  form.addEventListener("submit", (event) => event.preventDefault());
  apply();
}

function has(node, name, value) {
  return [node, ...node.querySelectorAll(`[data-${name}]`)].some((holder) => holder.dataset[name] === value);
}

function textOf(node) {
  const parts = [...node.children].map((child) => child.textContent);
  return [...parts, node.dataset.words ?? ""].join(" ").toLowerCase();
}
