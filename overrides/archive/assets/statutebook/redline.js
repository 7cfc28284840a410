// Comparing any two wordings of a rule. Each word keeps its id for as long as it survives, so no diff is needed.
import { element } from "./dom.js";
import { fold } from "./folds.js";

const CONTEXT = 12;
const SHORTEST_FOLD = 20;

function wordsOf(wording) {
  if (!wording?.words) return [];
  const ids = wording.ids.flatMap(([first, count]) => Array.from({ length: count }, (_, offset) => first + offset));
  return wording.words.split("\x1f").map((text, index) => ({ text, id: ids[index] }));
}

const key = (word) => (word.text.trim() || word.text).normalize();

/** Whether two wordings of one rule read the same. The build decides that, and gives such wordings one key. */
export const readAlike = (one, other) => one?.key === other?.key;

/** Stretches of { old, now, same }, by turns unchanged and changed. */
function stretches(old, now) {
  const [inOld, inNow] = [old, now].map((words) => new Set(words.map((word) => word.id)));
  const found = [];
  const add = (same, before, after) => {
    if (!before.length && !after.length) return;
    if (found.at(-1)?.same !== same) found.push({ same, old: [], now: [] });
    before.forEach((word) => found.at(-1).old.push(word));
    after.forEach((word) => found.at(-1).now.push(word));
  };
  for (let i = 0, j = 0; i < old.length || j < now.length; ) {
    const [oldStart, nowStart] = [i, j];
    while (i < old.length && !inNow.has(old[i].id)) i++;
    while (j < now.length && !inOld.has(now[j].id)) j++;
    const [removed, added] = [old.slice(oldStart, i), now.slice(nowStart, j)];
    // Words that were struck and later written again have new ids, but are no change.
    const head = commonLength(removed, added);
    const tail = commonLength(removed.slice(head).reverse(), added.slice(head).reverse());
    add(true, removed.slice(0, head), added.slice(0, head));
    add(false, removed.slice(head, removed.length - tail), added.slice(head, added.length - tail));
    add(true, removed.slice(removed.length - tail), added.slice(added.length - tail));
    add(true, old.slice(i, ++i), now.slice(j, ++j));
  }
  return found;
}

function commonLength(one, other) {
  let length = 0;
  while (length < one.length && length < other.length && key(one[length]) === key(other[length])) length++;
  return length;
}

const joined = (words) => words.map((word) => (word.text === "\n" ? "\n\n" : word.text)).join("");

function marked(tag, words) {
  const text = joined(words);
  const core = text.trimEnd();
  return [core && element(tag, {}, core), text.slice(core.length)];
}

function unchanged(words, isFirst, isLast) {
  if (isFirst && isLast) return joined(words);
  // The opening of the paragraph in which a change follows stays in view, since it holds the clause's label.
  const opening = isLast ? 0 : words.findLastIndex((word) => word.text === "\n") + 1;
  if (!opening) return folded(words, isFirst ? 0 : CONTEXT, isLast ? 0 : CONTEXT);
  return [folded(words.slice(0, opening - 1), isFirst ? 0 : CONTEXT, 0), "\n\n", folded(words.slice(opening), CONTEXT / 2, CONTEXT)];
}

function folded(words, head, tail) {
  const end = words.length - tail;
  if (end - head < SHORTEST_FOLD) return joined(words);
  const middle = element("span", { className: "fold" }, joined(words.slice(head, end)));
  return [joined(words.slice(0, head)), middle, " ", joined(words.slice(end))];
}

function column(found, sides) {
  const parts = found.map((stretch, index) => {
    if (stretch.same) return unchanged(stretch[sides.at(-1)], index === 0, index === found.length - 1);
    return sides.map((side) => marked(side === "old" ? "del" : "ins", stretch[side]));
  });
  return element("div", { className: "compared" }, parts);
}

/** `labels` head the two columns when the view is side by side. */
export function redline(before, after, sideBySide, labels) {
  const [old, now] = [before, after].map((wording) => wordsOf(wording).slice(0, -1));
  const found = stretches(old, now);
  const columns = sideBySide
    ? ["old", "now"].map((side, index) => element("div", {}, element("p", { className: "margin" }, labels[index]), column(found, [side])))
    : column(found, ["old", "now"]);
  const node = element("div", { className: `redline law${sideBySide ? " side-by-side" : ""}` }, columns);
  fold(node);
  return node;
}
