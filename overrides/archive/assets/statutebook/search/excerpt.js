// The part of a text that shows why it matched, with the matches marked.
import { element } from "../dom.js";
import { placedTerms, unsigned } from "./terms.js";

export const LENGTH = 300;
const LEAD = 90;
const RIGHT_TO_LEFT = /[\p{sc=Hebrew}\p{sc=Arabic}\p{sc=Syriac}\p{sc=Thaana}\p{sc=Nko}]/u;

function ranges(text, clauses) {
  const words = placedTerms(text);
  const places = Map.groupBy(words.keys(), (place) => words[place].term);
  const found = [];
  for (const way of clauses.flatMap((clause) => clause.ways)) {
    const wanted = (way.marks ?? way.places.map(([term]) => term)).map(unsigned);
    for (const first of places.get(wanted[0]) ?? []) {
      if (wanted.every((term, offset) => words[first + offset]?.term === term)) {
        found.push([words[first].start, words[first + wanted.length - 1].end]);
      }
    }
  }
  return found.sort((a, b) => a[0] - b[0] || b[1] - a[1]);
}

const WORDS_OF_A_PASSAGE = 8;

/** The texts as one, where the clauses match in it, and the match that has the most others after it. */
function located(texts, clauses) {
  // Speeches are stored as they were typed, with their emphasis and quotation marks.
  const text = texts
    .filter(Boolean)
    .join(" · ")
    .replace(/\*\*|^[> ]+/gm, "")
    .replace(/\s+/g, " ");
  const found = ranges(text, clauses);
  const near = ([from]) =>
    new Set(
      found
        .filter(([at]) => at >= from && at < from + LENGTH - LEAD)
        .map((range) => text.slice(...range).toLowerCase()),
    ).size;
  const best = found.slice(0, 50).reduce((a, b) => (near(b) > near(a) ? b : a), found[0]);
  return { text, found, best };
}

/** The words that passage.js looks for, or nothing if there is no match. */
export function passageOf(texts, clauses) {
  const { text, best } = located(texts, clauses);
  const words = best ? placedTerms(text.slice(best[0], best[0] + LENGTH)).slice(0, WORDS_OF_A_PASSAGE) : [];
  return words.map(({ term }) => term).join(" ");
}

/** With `isFromTheStart`, it begins where the texts do, wherever the matches are. */
export function excerpt(texts, clauses, language, isFromTheStart = false) {
  const { text, found, best: match } = located(texts, clauses);
  const best = (!isFromTheStart && match) || [0, 0];
  const start = boundary(text, Math.min(best[0] - LEAD, text.length - LENGTH));
  const end = boundary(text, Math.max(start + LENGTH, best[1] + 30));
  const parts = [start > 0 && "… "];
  let done = start;
  for (const [from, to] of found) {
    if (from < done || to > end) continue;
    parts.push(text.slice(done, from), element("mark", {}, text.slice(from, to)));
    done = to;
  }
  const properties = { className: "excerpt", ...scriptOf(text.slice(start, end), language) };
  return element("p", properties, parts, text.slice(done, end), end < text.length && "…");
}

/** As on the pages: the direction of most of the words, and no claim of English for another script. */
function scriptOf(text, language) {
  const words = text.match(/\p{L}+/gu) ?? [];
  const isMost = (pattern) => words.length > 0 && 2 * words.filter((word) => pattern.test(word)).length >= words.length;
  return {
    dir: isMost(RIGHT_TO_LEFT) ? "rtl" : "ltr",
    lang: language === "en" && isMost(/^\P{sc=Latin}/u) ? "" : language,
  };
}

/** The start of the word at `at`, or `at` itself in a script without spaces. */
function boundary(text, at) {
  if (at <= 0 || at >= text.length) return Math.min(Math.max(at, 0), text.length);
  const space = text.lastIndexOf(" ", at);
  return at - space < 25 ? space + 1 : at - /[\udc00-\udfff]/.test(text[at]);
}
