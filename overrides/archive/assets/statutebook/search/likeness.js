// @ts-check
// How like a draft a wording or a motion is: the share of the draft's telling words, and of its pairs of neighbouring
// words, that stand together in one passage of it.
import { phrase } from "./query.js";
import { isWord, terms, unsigned } from "./terms.js";
import { formsOf } from "./vocabulary.js";
/** @import { Clause, Hit, Index } from "./types.js" */

/** Each costs a download. */
const MOST_WORDS = 18;
/** A word that is in more than this share of the law, such as "the", says nothing. */
const COMMONEST = 0.7;
/** A very rare word is as often the writer's own turn of phrase as the heart of the rule. */
const HEAVIEST = 3;
/** How much longer than the draft a passage may be. */
const STRETCH = 1.3;
const NUMBERS = "zero one two three four five six seven eight nine ten".split(" ");

/**
 * @typedef {object} Draft
 * @property {(Clause & {word: string})[]} clauses One for each telling word, in all its forms. The rarest is first.
 * @property {[number, number, number][]} pairs Two clauses, and how far apart their words stand.
 * @property {string[]} unknownWords No wording or motion has them.
 * @property {number} unknown How many those are, in proportion to the words that were kept.
 * @property {number} length
 */

/**
 * @param {Index} index
 * @param {string} text
 * @returns {Promise<Draft>}
 */
export async function readDraft(index, text) {
  /** @type {string[]} */
  const all = terms(text).map(unsigned);
  const entries = await Promise.all([...new Set(all)].map((word) => entryOf(index, word)));
  const groups = [...Map.groupBy(entries, ({ word, forms }) => forms.join() || word).values()];
  const isCommon = (/** @type {number} */ uses) => uses > Math.max(COMMONEST * index.law.size, 20);
  const telling = groups.filter(([{ uses }]) => !isCommon(uses));
  const known = telling.filter(([{ uses }]) => uses > 0);
  const chosen = known.sort(([a], [b]) => a.uses - b.uses).slice(0, MOST_WORDS);
  const clauseOf = new Map(chosen.flatMap((same, clause) => same.map(({ word }) => [word, clause])));
  const placed = all.flatMap((word, place) => (clauseOf.has(word) ? [[Number(clauseOf.get(word)), place]] : []));
  /** @type {Map<string, [number, number, number]>} */
  const pairs = new Map();
  for (const [before, [second, place]] of placed.slice(1).entries()) {
    const [first, earlier] = placed[before];
    pairs.set(`${first} ${second}`, [first, second, place - earlier]);
  }
  return {
    clauses: chosen.map(([{ word, forms }]) => ({ word, ways: forms.map((form) => phrase([form])) })),
    pairs: [...pairs.values()],
    unknownWords: telling.filter(([{ uses }]) => !uses).map(([{ word }]) => word),
    unknown: ((telling.length - known.length) * chosen.length) / known.length,
    length: all.length,
  };
}

/**
 * The vocabulary has no numbers, and no single letters. A number is taken to be telling, and a Latin letter not.
 * @param {Index} index
 * @param {string} word
 * @returns {Promise<{word: string, forms: string[], uses: number}>}
 */
async function entryOf(index, word) {
  const number = NUMBERS.findIndex((name, value) => word === name || word === String(value));
  if (number >= 0) return { word, forms: [String(number), NUMBERS[number]], uses: index.law.size / 20 };
  if (!isWord(word)) return { word, forms: [word], uses: /^[a-z]$/.test(word) ? Infinity : index.law.size / 20 };
  const { forms, uses } = await formsOf(index, word);
  return { word, forms: forms.filter((form) => !form.includes("-")), uses };
}

/**
 * Returns how much each clause says: more, the fewer documents have it.
 * @param {Index} index
 * @param {Draft} draft
 * @param {Hit[]} hits All that have any of its words.
 */
export function weightsOf(index, draft, hits) {
  const counts = draft.clauses.map((_, clause) => hits.filter((hit) => hit.found[clause]).length);
  return counts.map((count) => Math.min(HEAVIEST, Math.log((index.law.size + 1) / (count + 0.5))));
}

/**
 * Returns a function that gives a hit's likeness, from 0 to 1. A motion's rationale does not count.
 * @param {Draft} draft
 * @param {number[]} ofWords
 */
export function likenessTo({ pairs, unknown, length }, ofWords) {
  const weights = [...ofWords, ...pairs.map(([first, second]) => (ofWords[first] + ofWords[second]) / 2)];
  // A word that the law lacks is as telling as can be, and so is its pair.
  const whole = weights.reduce((total, weight) => total + weight, unknown * 2 * HEAVIEST);
  return (/** @type {Hit} */ { found, endOfText }) => {
    const words = found.map((matches = []) => matches.map(({ start }) => start).filter((at) => at < endOfText));
    const paired = pairs.map(([first, second, gap]) =>
      words[first].filter((at) => words[second].some((next) => at < next && next <= at + gap)),
    );
    return heaviestPassage([...words, ...paired], weights, STRETCH * length + 4) / whole;
  };
}

/**
 * Returns the most that any passage of some length weighs, where each feature counts once.
 * @param {number[][]} positions Of each feature.
 * @param {number[]} weights
 * @param {number} length
 */
function heaviestPassage(positions, weights, length) {
  /** @type {{at: number, feature: number}[]} */
  const found = [];
  for (const [feature, all] of positions.entries()) for (const at of all) found.push({ at, feature });
  found.sort((a, b) => a.at - b.at);
  const counts = new Uint32Array(weights.length);
  let [heaviest, weight, first] = [0, 0, 0];
  for (const { at, feature } of found) {
    if (counts[feature]++ === 0) weight += weights[feature];
    for (; at - found[first].at > length; first++) {
      if (--counts[found[first].feature] === 0) weight -= weights[found[first].feature];
    }
    heaviest = Math.max(heaviest, weight);
  }
  return heaviest;
}
