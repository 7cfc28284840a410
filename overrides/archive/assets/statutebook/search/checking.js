// @ts-check
// A long query would need most of the index. So only its rarest words are looked up there, as a sieve, and the few
// texts that pass are checked for the rest.
import { candidates } from "./matching.js";
import { isWord, terms } from "./terms.js";
import { formsOf } from "./vocabulary.js";
/** @import { Clause, Filters, Hit, Index, Way } from "./types.js" */

const MOST_LOOKED_UP = 10;
/** Texts that are in more files than this cost more to check than the whole query does to look up. */
const MOST_FILES_CHECKED = 16;

/**
 * Returns the clauses to look up, and the `rest`, which must be checked.
 * @param {Index} index
 * @param {Clause[]} clauses
 * @returns {Promise<{clauses: Clause[], rest: Clause[]}>}
 */
export async function sieveOf(index, clauses) {
  const wordsOf = (/** @type {Clause} */ { ways }) => ways[0].places.map(([term]) => term);
  const words = [...new Set(clauses.flatMap(wordsOf))];
  if (words.length <= MOST_LOOKED_UP) return { clauses, rest: [] };
  const counts = await Promise.all(words.map((word) => commonness(index, word)));
  const places = [...words.keys()].sort((a, b) => counts[a] - counts[b]).slice(0, MOST_LOOKED_UP);
  const rarest = new Set(places.map((place) => words[place]));
  const rest = clauses.filter((clause) => !wordsOf(clause).every((word) => rarest.has(word)));
  const sieve = clauses
    .filter((clause) => wordsOf(clause).some((word) => rarest.has(word)))
    .map((clause) => (rest.includes(clause) ? { ways: clause.ways.map((way) => withHoles(way, rarest)) } : clause));
  return { clauses: sieve, rest };
}

/**
 * The vocabulary has no numbers or tags. They are taken to be neither rare nor common.
 * @param {Index} index
 * @param {string} word
 */
async function commonness(index, word) {
  if (!isWord(word)) return 20;
  const { spread, uses } = await formsOf(index, word);
  return spread + uses;
}

/**
 * @param {Way} way
 * @param {Set<string>} kept
 * @returns {Way}
 */
function withHoles(way, kept) {
  if (way.marks) return way;
  const places = way.places.map((place) => (kept.has(place[0]) ? place : []));
  const first = places.findIndex((place) => place.length);
  return { ...way, places: first < 0 ? way.places : places.slice(first) };
}

/**
 * Returns every document of a part that passes the filters and matches all the clauses.
 * @param {Index} index
 * @param {string} part
 * @param {Clause[]} clauses
 * @param {Filters} filters
 * @returns {Promise<Hit[]>}
 */
export async function matchingAll(index, part, clauses, filters) {
  const { clauses: sieve, rest } = await sieveOf(index, clauses);
  /** @type {Hit[]} */
  const hits = await candidates(index, part, sieve, filters, sieve.length);
  if (!rest.length) return hits;
  const distinct = [...Map.groupBy(hits, (hit) => (hit.kind === "law" ? hit.wording : hit)).values()];
  if (new Set(distinct.map(([hit]) => index.fileOf(hit))).size > MOST_FILES_CHECKED) {
    return candidates(index, part, clauses, filters, clauses.length);
  }
  const passed = distinct.map(async (same) => {
    /** @type {string[][]} */
    const texts = (await index.document(same[0])).texts.map(terms);
    return rest.every(({ ways }) => ways.some((way) => texts.some((words) => has(words, way)))) ? same : [];
  });
  return (await Promise.all(passed)).flat();
}

/**
 * @param {string[]} words
 * @param {Way} way
 */
function has(words, way) {
  const places = way.marks?.length ? way.marks.map((word) => [word]) : way.places;
  return words.some((_, start) => places.every((allowed, offset) => allowed.includes(words[start + offset])));
}
