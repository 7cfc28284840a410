// @ts-check
// "Has anyone tried this?": the motions and wordings that are like a draft, and what came of them.
import { likenessTo, readDraft, weightsOf } from "./likeness.js";
import { candidates, partsFor } from "./matching.js";
import { merged } from "./ranking.js";
import { inOrderOfTime, withinSpan } from "./timing.js";
/** @import { Answer, Filters, Hit, Index } from "./types.js" */
/** @import { Draft } from "./likeness.js" */

/** @typedef {Hit & {likeness: number, isAlike?: boolean}} Precedent */

/** A text is alike if it has this share of the best one's likeness, so long as that is no mere scrap of the draft. */
const ALIKE = { ofTheBest: 0.7, leastOfTheBest: 0.4 };
const MOST_LACKING = 3;
/** The least weight of a word that is worth pointing out. Marking "the" and "that" would only hide the others. */
const TELLING = { long: 0.7, short: 2 };
/** Each result from a game leaves this much of their worth to that game's others. */
const AFTER_ONE_OF_ITS_GAME = 0.85;
/** Where fewer are alike, the nearest others are listed too. */
const FEWEST_LISTED = 30;

/**
 * A filter for a kind that is no precedent, such as debates, is passed over.
 * @param {Index} index
 * @param {string} text
 * @param {Filters} filters
 * @returns {Promise<Answer>}
 */
export async function precedents(index, text, filters) {
  const draft = await readDraft(index, text);
  const kind = partsFor(filters.kind).includes("law") ? filters.kind : "";
  /** @type {Hit[][]} */
  const [all, passing] = await Promise.all([
    candidates(index, "law", draft.clauses, {}, 1),
    candidates(index, "law", [], { ...filters, kind }, 0),
  ]);
  const weights = weightsOf(index, draft, all);
  const likeness = likenessTo(draft, weights);
  const near = judged(all.map((hit) => ({ ...hit, likeness: likeness(hit) })));
  const allAlike = near.filter(({ isAlike }) => isAlike);
  const { hits, undated } = withinSpan(passing, filters);
  const allowed = new Set(hits.map(({ document }) => document));
  const shown = near.filter(({ document }) => allowed.has(document));
  const [alike, others] = [shown.filter(({ isAlike }) => isAlike), shown.filter(({ isAlike }) => !isAlike)];
  const inOrder = (/** @type {Precedent[]} */ some) =>
    merged(inOrderOfTime(index, gathered(some, draft.length), filters.sort), ["law", "motion"]);
  const first = filters.sort ? inOrder(alike) : spreadOverGames(inOrder(alike));
  const isPadded = !filters.sort || !first.length;
  const padding = isPadded ? inOrder(nearest(others, alike)).slice(0, Math.max(FEWEST_LISTED - first.length, 0)) : [];
  const telling = draft.clauses.filter(
    ({ word }, clause) => weights[clause] > (word.length > 4 ? TELLING.long : TELLING.short) || /\d/.test(word),
  );
  return {
    clauses: telling,
    hits: [...first, ...padding],
    tally: {
      motions: alike.filter((hit) => hit.kind === "motion"),
      wordings: alike.filter((hit) => hit.kind === "law"),
      lacking: lacking(draft, telling, alike),
    },
    undated: undated && withinSpan(allAlike, filters).undated,
    hidden: allAlike.length - alike.length,
  };
}

/**
 * Returns the draft's rarest words that most of these texts do not have. One of them may be its whole point.
 * @param {Draft} draft
 * @param {Draft["clauses"]} telling
 * @param {Hit[]} hits
 */
function lacking({ clauses, unknownWords }, telling, hits) {
  const having = (/** @type {number} */ clause) =>
    hits.filter(({ found, endOfText }) => found[clause]?.some(({ start }) => start < endOfText));
  const missed = clauses.filter((each, clause) => telling.includes(each) && having(clause).length < hits.length / 2);
  return [...unknownWords, ...missed.map(({ word }) => word)].slice(0, MOST_LACKING);
}

/** @param {Precedent[]} hits */
function judged(hits) {
  const best = hits.reduce((most, { likeness }) => Math.max(most, likeness), 0);
  const least = best < ALIKE.leastOfTheBest ? Infinity : ALIKE.ofTheBest * best;
  for (const hit of hits) hit.isAlike = hit.likeness >= least;
  return hits.filter(({ likeness }) => likeness > 0);
}

/**
 * Returns the likeliest of the others, without those that are already shown with one that is alike.
 * @param {Precedent[]} others
 * @param {Precedent[]} alike
 */
function nearest(others, alike) {
  const shown = new Set(alike.map(({ document }) => document));
  const further = others.filter(({ maker }) => maker === null || !shown.has(maker));
  return further.sort((a, b) => b.likeness - a.likeness).slice(0, 10 * FEWEST_LISTED);
}

/**
 * Puts the best first. A wording is left to the motion that made it, whose result names it.
 * @param {Precedent[]} hits
 * @param {number} length Of the draft. Of two texts that are as alike, the one with less else in it is the better.
 */
function gathered(hits, length) {
  const listed = new Set(hits.map(({ document }) => document));
  return hits
    .filter(({ maker }) => maker === null || !listed.has(maker))
    .map((hit) => ({ ...hit, worth: hit.likeness * (1 + (hit.endOfText - hit.start) / length) ** -0.08 }))
    .sort((a, b) => b.worth - a.worth);
}

/** @param {(Precedent & {worth: number})[]} hits The best come first. */
function spreadOverGames(hits) {
  /** @type {Map<string, number>} */
  const earlier = new Map();
  const discounted = hits.map((hit) => {
    const count = earlier.get(hit.segment.game) ?? 0;
    earlier.set(hit.segment.game, count + 1);
    return { ...hit, worth: hit.worth * AFTER_ONE_OF_ITS_GAME ** count };
  });
  return discounted.sort((a, b) => b.worth - a.worth);
}
