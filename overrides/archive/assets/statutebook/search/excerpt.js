// The part of a text that shows why it matched, with the matches marked.
import { element } from "../dom.js";
import { WORD, normalised, words as split } from "./terms.js";

const LENGTH = 300;
const LEAD = 90;

function ranges(text, clauses) {
  const tokens = [...text.matchAll(WORD)];
  const words = tokens.map(([word]) => normalised(word));
  const found = [];
  for (const { places, isMarker } of clauses) {
    const wanted = isMarker ? split(places[0][0]).map((word) => [word]) : places.map((terms) => terms.flatMap(split));
    for (let first = 0; first + wanted.length <= words.length; first++) {
      if (!wanted.every((terms, offset) => terms.includes(words[first + offset]))) continue;
      const last = tokens[first + wanted.length - 1];
      found.push([tokens[first].index, last.index + last[0].length]);
    }
  }
  return found.sort((a, b) => a[0] - b[0]);
}

export function excerpt(texts, clauses) {
  const text = texts.join(" · ").replace(/\s+/g, " ");
  const found = ranges(text, clauses);
  const near = ([from]) => new Set(found.filter(([at]) => at >= from && at < from + LENGTH - LEAD).map((range) => text.slice(...range).toLowerCase())).size;
  const best = found.slice(0, 50).reduce((a, b) => (near(b) > near(a) ? b : a), found[0]) ?? [0, 0];
  const start = boundary(text, Math.min(best[0] - LEAD, text.length - LENGTH));
  const end = boundary(text, Math.max(start + LENGTH, best[1] + 30));
  const parts = [start > 0 && "… "];
  let done = start;
  for (const [from, to] of found) {
    if (from < done || to > end) continue;
    parts.push(text.slice(done, from), element("mark", {}, text.slice(from, to)));
    done = to;
  }
  return element("p", { className: "excerpt" }, parts, text.slice(done, end), end < text.length && "…");
}

/** The start of the word at `at`, or `at` itself in a script without spaces. */
function boundary(text, at) {
  if (at <= 0 || at >= text.length) return Math.min(Math.max(at, 0), text.length);
  const space = text.lastIndexOf(" ", at);
  return at - space < 25 ? space + 1 : at - /[\udc00-\udfff]/.test(text[at]);
}
