// Holding the text still while the rules above it grow, shrink, come and go.

const box = (node) => node.getBoundingClientRect();

/** Calls `change`, and keeps the rule that is being read at its height. `edge` is where the reader's view begins. */
export function withoutDrifting(rules, edge, change) {
  const all = () => [...rules.querySelectorAll("[data-rule]")];
  const inView = box(rules).top < edge ? all().filter((node) => box(node).bottom > edge) : [];
  // A rule whose heading is in sight is a surer mark than one that has half gone by.
  if (inView.length > 1 && box(inView[0]).top < edge && box(inView[1]).top < innerHeight / 2) inView.shift();
  const heights = inView.map((node) => [node.dataset.rule, box(node).top]);
  change();
  // If that rule has gone, the next that is still there is held, or is brought up into sight.
  const shown = new Map(all().map((node) => [node.dataset.rule, node]));
  const [rule, height] = heights.find(([each]) => shown.has(each)) ?? [];
  if (rule) scrollBy({ top: box(shown.get(rule)).top - Math.min(height, innerHeight / 2), behavior: "instant" });
}
