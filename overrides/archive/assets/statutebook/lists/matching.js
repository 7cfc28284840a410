// What the words typed into a filter match.
import { fold } from "../folding.js";

// Scripts that have no capitals may have no spaces either, or may join small words to the next.
const WORD_START = String.raw`(?<![\p{LC}\p{N}])`;
const WORD_END = String.raw`(?![\p{LC}\p{N}]|[-.]\p{N}|-\p{L})`;
const NUMBER_END = String.raw`(?![.,]?\p{N})`;

export const plain = (text) =>
  fold(text).replaceAll("−", "-").replace(/[‘’]/g, "'").replace(/[“”]/g, '"').replace(/\s+/g, " ");

/**
 * A test for `plain` texts. Each word must begin a word of the text, in any order, and a number must be whole.
 * What is in quotes must stand just so, and so must a query that is one of the list's own `names`.
 */
export function matcher(query, names, texts) {
  const asked = plain(query).trim();
  const patterns = names.some((name) => plain(name) === asked) ? [pattern(asked, true)] : termsOf(asked, texts);
  return (text) => patterns.every((each) => each.test(text));
}

function termsOf(asked, texts) {
  const terms = asked.matchAll(/"([^"]+)"|\p{L}+ \d+(?!\S)|[^\s"]+/gu);
  return [...terms].flatMap(([term, quoted]) => {
    const whole = pattern(quoted ?? term, Boolean(quoted));
    // "Turn 5" is one term in a list that numbers its turns, and otherwise two.
    const isOne = quoted || !term.includes(" ") || texts.some((text) => whole.test(text));
    return isOne ? whole : term.split(" ").map((word) => pattern(word, false));
  });
}

function pattern(term, isWhole) {
  const start = /^\p{N}/u.test(term) ? String.raw`(?<!\p{N}[.,]?)` : /^[\p{LC}-]/u.test(term) ? WORD_START : "";
  const end = isWhole && /[\p{LC}\p{N}]$/u.test(term) ? WORD_END : /\p{N}$/u.test(term) ? NUMBER_END : "";
  return new RegExp(start + term.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&") + end, "u");
}
