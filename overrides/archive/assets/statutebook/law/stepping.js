// Going from the law at one moment to the law at the next, with as little stir as can be.

const box = (node) => node.getBoundingClientRect();

/** Gives `rules` these children. Those that it already has stay, since laying out a long statute again is slow. */
export function replaceRules(rules, nodes) {
  const shown = Map.groupBy(rules.children, nameOf);
  const wanted = nodes.map((node) => {
    const old = shown.get(nameOf(node))?.shift();
    return old?.isEqualNode(node) ? old : node;
  });
  const kept = new Set(wanted);
  for (const old of [...rules.children]) if (!kept.has(old)) old.remove();
  let next = rules.firstChild;
  for (const node of wanted) {
    if (node === next) next = next.nextSibling;
    else rules.insertBefore(node, next);
  }
}

const nameOf = (node) => node.dataset.rule ?? node.textContent;

/** Calls `change`, and keeps the rule that is being read at its height. `edge` is where the reader's view begins. */
export function withoutDrifting(rules, edge, change) {
  const inView = box(rules).top < edge ? [...rules.children].filter((node) => box(node).bottom > edge) : [];
  // A rule whose heading is in sight is a surer mark than one that has half gone by.
  if (inView.length > 1 && box(inView[0]).top < edge && box(inView[1]).top < innerHeight / 2) inView.shift();
  const heights = inView.map((node) => [nameOf(node), box(node).top]);
  change();
  // If that rule has gone, the next that is still there is held, or is brought up into sight.
  const shown = new Map([...rules.children].map((node) => [nameOf(node), node]));
  const [name, height] = heights.find(([each]) => shown.has(each)) ?? [];
  if (name) scrollBy({ top: box(shown.get(name)).top - Math.min(height, innerHeight / 2), behavior: "instant" });
}
