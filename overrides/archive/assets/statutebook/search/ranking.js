// Answering a query or a draft with results in order.
import { KINDS } from "./index.js";
import { candidates, partsFor } from "./matching.js";
import { parseDraft, parseQuery, suggestion } from "./query.js";

const MOST_NEAREST = 60;

const sum = (numbers) => numbers.reduce((total, each) => total + each, 0);

/** Every document that has all the words. If there is none, the closest, with `isClosest`. */
export async function search(index, query, filters) {
  const parts = partsFor(filters.kind);
  const [clauses] = await Promise.all([parseQuery(index, query), ...parts.map((part) => index.part(part))]);
  if (!clauses.length && query.trim()) return { clauses, hits: [] };
  const [found, meant] = await Promise.all([
    candidates(index, parts, clauses, filters, clauses.length),
    suggestion(index, query, clauses),
  ]);
  if (found.length || clauses.length < 2) return { clauses, meant, hits: ranked(found, merits) };
  const near = await candidates(index, parts, clauses, filters, 1);
  const weights = (await shares(index, parts, near)).map(rarity);
  const closeness = (hit) => [sum(weights.filter((_, clause) => hit.found[clause])), ...merits(hit)];
  return { clauses, meant, hits: ranked(near, closeness).slice(0, MOST_NEAREST), isClosest: true };
}

/** The wordings and motions that are most like a draft. */
export async function precedents(index, draft, filters) {
  const parts = partsFor(filters.kind).filter((part) => part !== "floor");
  const [{ clauses, length }] = await Promise.all([parseDraft(index, draft), ...parts.map((part) => index.part(part))]);
  const near = await candidates(index, parts, clauses, filters, 1);
  const spread = await shares(index, parts, near);
  const weights = spread.map(rarity);
  // Marking "the" and "a" would only hide the words that matter.
  const marked = clauses.filter(({ word }, place) => spread[place] < (word.length > 3 ? 0.5 : 0.05) || /\d/.test(word));
  const likeness = (hit) => [sharedWeight(hit, clauses, weights) * (1 + (hit.endOfText - hit.start) / length) ** -0.2];
  return { clauses: marked, hits: ranked(near, likeness, ["law", "motion"]).slice(0, MOST_NEAREST), isDraft: true };
}

/** A word counts as often as both texts have it. In another form it counts for less, and in a rationale for little. */
function sharedWeight(hit, clauses, weights) {
  const worth = ({ start, way }) => (way.isExact ? 1 : 0.8) * (start < hit.endOfText ? 1 : 0.3);
  const shared = (matches, { count }) => {
    const worths = matches.map(worth).sort((a, b) => b - a);
    return sum(worths.slice(0, count));
  };
  return sum(hit.found.map((matches, clause) => (matches ? weights[clause] * shared(matches, clauses[clause]) : 0)));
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
    hit.isInForce,
    sum(found.map((matches) => Math.min(matches.length, 3))),
  ];
}

function isInOrder([first, ...rest]) {
  const following = (ends, matches) => new Set(matches.filter(({ start }) => ends.has(start)).map(({ end }) => end));
  return rest.reduce(following, new Set(first.map(({ end }) => end))).size > 0;
}

/** The best first. Identical texts of the `merged` kinds become one result, whose `documents` are those that matched. */
function ranked(hits, meritsOf, merged = ["law"]) {
  for (const hit of hits) hit.merits = meritsOf(hit);
  hits.sort((a, b) => {
    const place = a.merits.findIndex((merit, index) => merit !== b.merits[index]);
    return place < 0 ? 0 : b.merits[place] - a.merits[place];
  });
  const wordings = Map.groupBy(hits, (hit) => (merged.includes(hit.kind) ? `${hit.kind} ${hit.wording}` : hit));
  return [...wordings.values()].map((same) => ({
    ...same[0],
    documents: same.map((hit) => hit.segment.first + hit.number),
  }));
}
