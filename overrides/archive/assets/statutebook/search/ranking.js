// Answering a query with results in order.
import { matchingAll, sieveOf } from "./checking.js";
import { KINDS } from "./index.js";
import { candidates, partsFor } from "./matching.js";
import { parseQuery, suggestion } from "./query.js";
import { terms } from "./terms.js";
import { inOrderOfTime, withinSpan } from "./timing.js";

const MOST_NEAREST = 60;
const MOST_FETCHED_AHEAD = 4;

const sum = (numbers) => numbers.reduce((total, each) => total + each, 0);

/**
 * Every document that has all the words. If there is none, the closest, with `isClosest`.
 * Wordings and motions lead, so `preview` is given them while the floor is still being searched.
 */
export async function search(index, query, filters, preview) {
  const parts = partsFor(filters.kind);
  // A word's forms are mostly in the same file, which need not wait until the vocabulary has named them.
  const ahead = terms(query).length <= MOST_FETCHED_AHEAD ? terms(query) : [];
  const [clauses] = await Promise.all([
    parseQuery(index, query),
    ...ahead.map((term) => index.positions(parts[0], term)),
  ]);
  if (!clauses.length && query.trim()) return { clauses, hits: [] };
  const inOrder = (hits) => merged(inOrderOfTime(index, byMerit(hits, merits), filters.sort));
  const isLifted = clauses.some((clause) => clause.ways.some((way) => way.lift));
  const answer = { clauses, undated: 0 };
  let found = [];
  for (const part of parts) {
    if (found.length && !isLifted && !filters.sort) preview?.({ clauses, hits: inOrder(found) });
    const span = withinSpan(await matchingAll(index, part, clauses, filters), filters);
    found = found.concat(span.hits);
    answer.undated += span.undated;
  }
  if (!found.length || clauses.some(({ unknown }) => unknown)) answer.meant = await suggestion(index, query, clauses);
  if (found.length || clauses.length < 2) return { ...answer, hits: inOrder(found) };
  const sieve = await sieveOf(index, clauses);
  return { ...answer, hits: await closest(index, parts, sieve.clauses, filters), isClosest: true };
}

async function closest(index, parts, clauses, filters) {
  const near = (await Promise.all(parts.map((part) => candidates(index, part, clauses, filters, 1)))).flat();
  const weights = (await shares(index, parts, near)).map(rarity);
  const closeness = (hit) => [sum(weights.filter((_, clause) => hit.found[clause])), ...merits(hit)];
  const best = merged(byMerit(withinSpan(near, filters).hits, closeness)).slice(0, MOST_NEAREST);
  return inOrderOfTime(index, best, filters.sort);
}

/** For each clause, the share of the documents that have it. */
async function shares(index, parts, hits) {
  const total = sum(await Promise.all(parts.map(async (part) => (await index.part(part)).size)));
  return (hits[0]?.found ?? []).map(
    (_, clause) => (hits.filter((hit) => hit.found[clause]).length + 0.5) / (total + 1),
  );
}

/** How much a word says: more, the fewer documents have it. */
const rarity = (share) => (-Math.log(share)) ** 1.5;

/** What results are ordered by, the weightiest first. */
function merits(hit) {
  const found = hit.found.filter(Boolean);
  const every = (test) => found.length > 0 && found.every((matches) => matches.some(test));
  const isInHeading = every(({ end, way }) => !way.marks && end <= hit.endOfHeading);
  const lift = found.flat().reduce((most, { way }) => Math.max(most, way.lift ?? 0), 0);
  const wordCount = sum(found.map(([{ way }]) => way.places.length));
  return [
    lift,
    isInHeading && wordCount > 1,
    -KINDS.indexOf(hit.kind),
    every(({ way }) => way.isExact),
    isInHeading,
    found.length > 1 && isInOrder(found),
    hit.status === "in force",
    sum(found.map((matches) => Math.min(matches.length, 3))),
  ];
}

function isInOrder([first, ...rest]) {
  const following = (ends, matches) => new Set(matches.filter(({ start }) => ends.has(start)).map(({ end }) => end));
  return rest.reduce(following, new Set(first.map(({ end }) => end))).size > 0;
}

/** The best first. */
function byMerit(hits, meritsOf) {
  for (const hit of hits) hit.merits = meritsOf(hit);
  return hits.toSorted((a, b) => {
    const place = a.merits.findIndex((merit, index) => merit !== b.merits[index]);
    return place < 0 ? 0 : b.merits[place] - a.merits[place];
  });
}

/** Identical texts of some `kinds` become one result, whose `documents` are those that matched. */
export function merged(hits, kinds = ["law"]) {
  const wordings = Map.groupBy(hits, (hit) => (kinds.includes(hit.kind) ? hit.wording : hit));
  return [...wordings.values()].map((same) => ({ ...same[0], documents: same.map((hit) => hit.document) }));
}
