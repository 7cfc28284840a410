// The words of the scripts stand in the templates, as attributes named data-say-…: see parts/controls.jinja.

/**
 * The words called `name` on `node` or around it, with each {blank} filled from `values`.
 * Of "one rule|{count} rules", `values.count` chooses a side.
 */
export function say(node, name, values = {}) {
  const forms = node.closest(`[data-say-${name}]`).getAttribute(`data-say-${name}`).split("|");
  const shown = { ...values, count: values.count?.toLocaleString("en") };
  return forms.at(values.count === 1 ? 0 : -1).replace(/\{(\w+)\}/g, (_, blank) => shown[blank]);
}
