// @ts-check
// Results in the order of time, and within a span of it. A wording's time is when it became law.
/** @import { Filters, Hit, Index } from "./types.js" */

/** Each field of the span, with the shape of what may be typed there. */
const DATE = /^(\d{4})(?:[-/.](0?[1-9]|1[0-2])(?:[-/.](0?[1-9]|[12]\d|3[01]))?)?$/;
const FIELDS = { from: DATE, to: DATE, "from-turn": /^\d+$/, "to-turn": /^\d+$/ };

export const SPAN = Object.keys(FIELDS);

/**
 * Returns the name of a field that cannot be read.
 * @param {Filters} filters
 */
export function mistypedField(filters) {
  return Object.entries(FIELDS).find(([name, shape]) => filters[name] && !shape.test(filters[name]))?.[0];
}

/**
 * "1998-03" is 19980300 where a span begins, and 19980399 where it ends.
 * @param {string} date
 * @param {number} missing
 */
function dayOf(date, missing) {
  const [, year, month = missing, day = missing] = DATE.exec(date) ?? [];
  return Number(year) * 10_000 + Number(month) * 100 + Number(day);
}

/**
 * @template {Hit} T
 * @param {T[]} all
 * @param {Filters} filters
 */
export function withinSpan(all, { from, to, "from-turn": fromTurn, "to-turn": toTurn }) {
  const [firstTurn, lastTurn] = [Number(fromTurn || 0), Number(toTurn || Infinity)];
  const inTurns = all.filter(({ turn }) => firstTurn <= turn && turn <= lastTurn);
  if (!from && !to) return { hits: inTurns, undated: 0 };
  const [first, last] = [from ? dayOf(from, 0) : 1, to ? dayOf(to, 99) : Infinity];
  return {
    hits: inTurns.filter(({ day }) => first <= day && day <= last),
    undated: inTurns.filter(({ day }) => !day).length,
  };
}

/**
 * Leaves the order as it is unless `sort` is "oldest" or "newest".
 * @template {Hit} T
 * @param {Index} index
 * @param {T[]} hits
 * @param {string} [sort]
 */
export function inOrderOfTime(index, hits, sort) {
  const direction = sort === "oldest" ? 1 : sort === "newest" ? -1 : 0;
  if (!direction) return hits;
  const games = new Map([...index.titles.keys()].map((game, place) => [game, place]));
  const gameOf = (/** @type {Hit} */ hit) => games.get(hit.segment.game) ?? games.size;
  const earlier = (/** @type {Hit} */ a, /** @type {Hit} */ b) =>
    a.day - b.day || gameOf(a) - gameOf(b) || a.turn - b.turn || (a.kind === b.kind ? a.document - b.document : 0);
  return hits.toSorted((a, b) => Number(!a.day) - Number(!b.day) || direction * earlier(a, b));
}

/**
 * Returns the name of the words that say what these results are ordered by.
 * @param {Hit[]} hits
 */
export function clockOf(hits) {
  const undated = hits.filter(({ day }) => !day);
  if (undated.length < hits.length) return undated.length ? "by-both" : "by-date";
  return new Set(hits.map(({ segment }) => segment.game)).size > 1 ? "by-game" : "by-turn";
}
