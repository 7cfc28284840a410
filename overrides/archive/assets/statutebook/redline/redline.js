// Setting the difference between two texts in their own layout, with the markup of pages/lawtext/redlines.py.
import { element } from "../dom.js";
import { say } from "../words.js";
import { compare } from "./comparing.js";
import { isCellEnd, isEnd, isLabel, Nest, readLines } from "./lines.js";

/** Words kept in view on each side of a change. */
const CONTEXT = 12;
/** In words. Paragraphs are folded from three times as many. */
const SHORTEST_FOLD = 20;

const [DEL, INS] = [element("del"), element("ins")];
const FOLD = element("span", { className: "fold" });
const MOVED_AWAY = element("span", { className: "moved-away" });

/** With two `labels`, the texts stand side by side under them. `page` has the words. */
export function redline(page, oldText, newText, labels) {
  const steps = compare(readLines(oldText), readLines(newText));
  const node = element("div", { className: "redline law" });
  if (!labels) return setLines(node, markedLines(steps, ["old", "now"]), page);
  const columns = ["old", "now"].map((side, place) => {
    const column = element("div", {}, element("p", { className: "margin" }, labels[place]));
    return setLines(column, markedLines(steps, [side]), page);
  });
  node.classList.add("side-by-side");
  node.append(...columns);
  return node;
}

/** The lines of one side or of both, each with its words, their marks, and whether anything changed in it. */
function markedLines(steps, sides) {
  const lines = [];
  let [words, isChanged] = [[], false];
  for (const step of steps) {
    const word = step[sides.findLast((side) => step[side])];
    const mark = !step.now ? DEL : !step.old ? INS : null;
    if (!word) {
      // The other side has words here, so this is no place to fold.
      isChanged ||= words.length > 0;
      words.push({ text: "", space: "", within: [], isChange: true });
    } else if (word.move) {
      lines.push(...movedLine(word.move, step.now ? "here" : "away", sides));
    } else if (!isEnd(word)) {
      // A word that now opens its line must not run into one that was struck before it.
      const space = word.space || (words.at(-1)?.mark === DEL && !mark ? step.old.space : "");
      words.push({ ...word, space, mark, isChange: Boolean(mark) });
      isChanged ||= Boolean(mark);
    } else if (mark === DEL && sides.length > 1 && words.some((each) => each.mark !== DEL)) {
      words.push({ text: "", space: " ", within: [], isChange: true }); // Two paragraphs became one.
      isChanged = true;
    } else {
      lines.push({ ...word.line, words, isChanged: isChanged || Boolean(mark) });
      [words, isChanged] = [[], false];
    }
  }
  return lines;
}

function movedLine(steps, where, sides) {
  const isEmptied = where === "away" && sides.length > 1;
  return markedLines(steps, where === "away" ? ["old"] : sides).map((line) => {
    const words = isEmptied ? line.words.map((word) => ({ ...word, mark: MOVED_AWAY, isChange: false })) : line.words;
    return { ...line, words, isChanged: true, moved: where };
  });
}

function setLines(root, lines, page) {
  const hasChanges = lines.some((line) => line.isChanged);
  const mayFold = (line) => hasChanges && !line.isChanged && !line.within.at(-1).matches("tr");
  const outer = new Nest(root);
  for (const run of runs(lines, mayFold)) {
    let nest = outer;
    if (mayFold(run[0]) && run.flatMap((line) => line.words).length > 3 * SHORTEST_FOLD) {
      const summary = element("summary", {}, say(page, "paragraphs", { count: run.length }));
      nest = new Nest(outer.enter([]).appendChild(element("details", { className: "unchanged" }, summary)));
    }
    for (const line of run) setLine(nest.enter(line.within, line.opens), line, page);
  }
  root.normalize();
  return root;
}

function setLine(block, line, page) {
  const nest = new Nest(block);
  const words = line.isChanged && !block.matches("tr, pre") ? folded(line.words) : line.words;
  let isStruckApart = false;
  words.forEach((word, place) => {
    // A mark goes around emphasis and links, but inside a cell.
    const cell = word.within.slice(0, word.within[0]?.matches("td, th") ? 1 : 0);
    const within = [...cell, ...(word.mark && !isCellEnd(word) ? [word.mark] : []), ...word.within.slice(cell.length)];
    const before = words[place - 1];
    if (word.mark === DEL && before?.mark !== DEL) isStruckApart = Boolean(word.space);
    // The space before a struck word serves for its successor too.
    const space = word.mark === INS && before?.mark === DEL && isStruckApart ? "" : word.space;
    // Two cells or two line breaks in a row are not one.
    const opens = isCellEnd(before) ? 0 : within.length - Number(within.at(-1)?.tagName === "BR");
    nest.enter(within, opens, space).append(word.text);
  });
  if (line.moved) {
    const note = element("small", { className: "move-note" }, say(page, `moved-${line.moved}`));
    (block.matches("tr") ? block.lastChild : block).append(" ", note);
  }
}

/** Marks the middle of each long unchanged stretch. A clause's label stays in view. */
function folded(words) {
  const stretches = runs(words, (word) => Boolean(word.isChange));
  return stretches.flatMap((stretch, place) => {
    const start = place ? CONTEXT : Number(isLabel(stretch[0]));
    const end = stretch.length - (place < stretches.length - 1 ? CONTEXT : 0);
    const length = stretch.slice(start, Math.max(end, 0)).filter((word) => word.space).length;
    if (stretch[0].isChange || stretches.length === 1 || length < SHORTEST_FOLD) return stretch;
    return stretch.map((word, at) => (at >= start && at < end ? { ...word, mark: FOLD } : word));
  });
}

/** Neighbours for which `kind` gives the same. */
function runs(items, kind) {
  const found = [];
  for (const item of items) {
    if (found.length && kind(found.at(-1)[0]) === kind(item)) found.at(-1).push(item);
    else found.push([item]);
  }
  return found;
}
