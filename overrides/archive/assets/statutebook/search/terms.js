// What the index takes for a word, as in search/terms.py.
import { fold } from "../folding.js";

const UNSPACED = ["Han", "Hiragana", "Katakana", "Thai", "Lao", "Khmer", "Myanmar"]
  .map((script) => `\\p{sc=${script}}`)
  .join("");
const STANDS_ALONE = new RegExp(`[${UNSPACED}]`, "gu");
const SIGNS = { "−": "-", "‐": "-", "‑": "-", "，": " ", "\u202f": ",", "\u2009": "," };
const TERM = /(?:(?<![\p{L}\p{N}_)-])-(?=[0-9]))?[\p{L}\p{N}\p{M}]+/gu;
const WRITTEN_WORD = new RegExp(
  `[${UNSPACED}]|[-−]?\\p{Nd}+(?:[,\\u202f\\u2009]\\p{Nd}{3})+(?![\\p{L}\\p{N}])|[-−]?(?:(?![${UNSPACED}])[\\p{L}\\p{N}\\p{M}\\p{Cf}])+`,
  "gu",
);

export function normalise(text) {
  const folded = text.replace(/[^\0-\x7f]+/g, (run) =>
    fold(run.replace(/./g, (sign) => SIGNS[sign] ?? sign))
      .replace(/[^\p{L}\p{N}\p{M}\0-\x7f]/gu, " ")
      .replace(STANDS_ALONE, " $& "),
  );
  return folded.toLowerCase().replace(/(?<=[0-9])(?<![0-9]{4}),(?=[0-9]{3}(?![0-9]))/g, "");
}

export const terms = (text) => normalise(text).match(TERM) ?? [];

/** The terms of a text, without signs, each with the place of the word that it came from. */
export function placedTerms(text) {
  return [...text.matchAll(WRITTEN_WORD)].flatMap(({ 0: written, index }) => {
    const start = index + /^[-−]\D/.test(written);
    return terms(written).map((term) => ({ term: unsigned(term), start, end: index + written.length }));
  });
}

export const unsigned = (term) => term.replace(/^-/, "");

export const isWord = (term) => /^[\p{L}\p{M}]{2,39}$/u.test(term);

/** The CRC-32 by which terms are spread over shards. */
export function bucket(term) {
  const key = [...term.slice(term.lastIndexOf(":") + 1).replace(/^[-§]+/, "")].slice(0, 4).join("");
  let sum = ~0;
  for (const byte of new TextEncoder().encode(key)) {
    sum ^= byte;
    for (let bit = 0; bit < 8; bit++) sum = (sum >>> 1) ^ (sum & 1 ? 0xedb88320 : 0);
  }
  return ~sum >>> 0;
}
