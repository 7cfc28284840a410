// @ts-check
// A search result's link names the words that it matched, as `?passage=`. A long page opens there.
import { parameters } from "../address.js";
import { placedTerms } from "./terms.js";

/**
 * Marks the passage. Markup may have come between its words, so the place that has most of them from the first wins.
 * @param {Element} page
 */
export function markPassage(page) {
  const wanted = parameters().get("passage")?.split(" ");
  if (!wanted) return;
  const words = [...page.querySelectorAll(".speech")].flatMap(wordsOf);
  const lengths = words.map((_, start) => {
    const differs = wanted.findIndex((term, offset) => words[start + offset]?.term !== term);
    return differs < 0 ? wanted.length : differs;
  });
  const longest = lengths.reduce((most, length) => Math.max(most, length), 0);
  if (!longest) return;
  const start = lengths.indexOf(longest);
  const byNode = Map.groupBy(words.slice(start, start + longest), ({ node }) => node);
  const marks = [...byNode].map(([node, some]) => {
    const [range, mark] = [new Range(), document.createElement("mark")];
    range.setStart(node, some[0].start);
    range.setEnd(node, some[some.length - 1].end);
    range.surroundContents(mark);
    return mark;
  });
  marks[0].dataset.arrival = "";
}

/** @param {Element} root */
function wordsOf(root) {
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  /** @type {{node: Node, term: string, start: number, end: number}[]} */
  const words = [];
  for (let node = walker.nextNode(); node; node = walker.nextNode()) {
    for (const word of placedTerms(node.textContent)) words.push({ node, ...word });
  }
  return words;
}
