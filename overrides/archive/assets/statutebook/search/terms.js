// What counts as a word, and what a query asks for. site/search/terms.py must agree.

const UNSPACED = ["Han", "Hiragana", "Katakana", "Thai", "Lao", "Khmer", "Myanmar"].map((script) => `\\p{sc=${script}}`).join("");
export const WORD = new RegExp(`[${UNSPACED}]|(?:(?![${UNSPACED}])[\\p{L}\\p{N}\\p{M}])+`, "gu");

const NOT_PLURALS = new Set(["does", "goes", "news", "its", "has", "was", "his", "yes", "means", "hers", "ours"]);
const IRREGULAR = [["die", "dice"], ["person", "people"], ["criterion", "criteria"], ["index", "indices"]];

export const normalised = (text) => text.normalize("NFKC").toLowerCase().replaceAll("ς", "σ");
export const words = (text) => normalised(text).match(WORD) ?? [];

/** A word with its English singular or plural. */
function forms(word) {
  if (!/^[a-z]{3,}$/.test(word) || NOT_PLURALS.has(word)) return [word];
  const others = IRREGULAR.find((pair) => pair.includes(word)) ?? [];
  const stems = [word.replace(/([^aeiou])ies$/, "$1y"), word.replace(/(ss|us|x|z|ch|sh|o)es$/, "$1"), word.replace(/([^siu])s$/, "$1")];
  const plural = /[^aeiou]y$/.test(word) ? `${word.slice(0, -1)}ies` : /(s|x|z|ch|sh)$/.test(word) ? `${word}es` : `${word}s`;
  const all = [word, ...others, ...stems, plural, word.endsWith("o") ? `${word}es` : word];
  return [...new Set(all)].filter((form) => form === word || (form.length > 2 && !NOT_PLURALS.has(form)));
}

/**
 * The clauses that must all match. A clause is a phrase: a list of places, each with the terms that may
 * stand there. A marker clause is a single term that is no word of the text.
 */
export function parseQuery(query) {
  const clauses = [];
  const add = (places, isMarker = false) => places.length && clauses.push({ places, isMarker });
  const tidy = query.replace(/§+\s*/g, "§").replace(/[“”„«»「」]/g, '"');
  for (const [, quoted, bare] of tidy.matchAll(/"([^"]*)"?|([^\s"]+)/g)) {
    const text = quoted ?? bare;
    if (bare?.startsWith("§") && words(bare).length) {
      add([[bare.toLowerCase().replace(/\(.*|[.,;:]+$/, "")]], true);
      continue;
    }
    const tidied = normalised(text).replaceAll("−", "-");
    const found = [...tidied.matchAll(WORD)].map(({ 0: word, index }) => {
      const isNegative = /^\d+$/.test(word) && /(?<![\p{L}\p{N}_)])-$/u.test(tidied.slice(0, index));
      return isNegative ? `-${word}` : word;
    });
    add(found.map((word, index) => (bare && index === found.length - 1 ? forms(word) : [word])));
  }
  return clauses;
}

/** CRC-32, by which terms are spread over shards. */
export function checksum(term) {
  let sum = ~0;
  for (const byte of new TextEncoder().encode(term)) {
    sum ^= byte;
    for (let bit = 0; bit < 8; bit++) sum = (sum >>> 1) ^ (sum & 1 ? 0xedb88320 : 0);
  }
  return ~sum >>> 0;
}
