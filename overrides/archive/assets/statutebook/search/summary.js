// @ts-check
// What is said above the results: the answer in a sentence, and notes on how it was reached.
import { parameters } from "../address.js";
import { element } from "../dom.js";
import { FILTERS, MOST_WORDS } from "./answering.js";
import { KINDS } from "./index.js";
import { asOnePhrase } from "./query.js";
import { clockOf } from "./timing.js";
/** @import { Answer, Hit, Say, Tally } from "./types.js" */

/**
 * @param {Answer} answer
 * @param {number} shown
 * @param {Say} say
 */
export function summary({ hits, isClosest, tally, hidden }, shown, say) {
  if (tally?.motions.length || tally?.wordings.length) return outcome(tally, say);
  if (hidden && !isClosest) return say("nothing-filtered");
  if (tally) return say(hits.length ? "unlike" : "no-precedents");
  if (!hits.length || isClosest) return say(hits.length ? "closest" : "nothing");
  const byKind = Map.groupBy(hits, (hit) => hit.kind);
  const kinds = KINDS.filter((kind) => byKind.has(kind)).map((kind) => say(kind, { count: byKind.get(kind)?.length }));
  const total = kinds.length > 1 ? `${say("results", { count: hits.length })}: ` : "";
  return `${total}${kinds.join(", ")}.${shown < hits.length ? ` ${say("first", { count: shown })}` : ""}`;
}

/**
 * @param {Tally} tally
 * @param {Say} say
 */
function outcome({ motions, wordings, lacking }, say) {
  const games = (/** @type {Hit[]} */ hits) =>
    say("games", { count: new Set(hits.map(({ segment }) => segment.game)).size });
  const fates = [...Map.groupBy(motions, ({ status }) => status)]
    .sort(([, some], [, others]) => others.length - some.length)
    .map(([status, some]) => say("fate", { status, count: some.length }))
    .join(", ");
  const words = say(lacking.length ? "partly" : "much");
  const tried = motions.length && say("tried", { count: motions.length, games: games(motions), fates, words });
  const wasLaw = wordings.length && say(tried ? "also-law" : "was-law", { games: games(wordings), words });
  const caution = lacking.length && say("lacking", { words: lacking.map((word) => `“${word}”`).join(", ") });
  return [tried, wasLaw, caution].filter(Boolean).join(" ");
}

/**
 * Returns texts and links, with a space after each.
 * @param {Answer} answer
 * @param {Say} say
 */
export function notes({ hits, tally, hidden, undated, isCut, isSentence }, say) {
  const sort = parameters().get("sort");
  const isByTime = sort === "oldest" || sort === "newest";
  const unfiltered = Object.fromEntries(FILTERS.map((name) => [name, ""]));
  const exactly = { q: asOnePhrase(parameters().get("q") ?? "") };
  const all = [
    isCut && say("cut", { count: MOST_WORDS }),
    undated && say("undated", { count: undated }),
    hidden && [say(tally ? "hidden-likes" : "hidden", { count: hidden }), " ", linkWith(unfiltered, say("clear")), "."],
    hits.length > 1 && (isByTime ? say(sort, { clock: say(clockOf(hits)) }) : say(tally ? "alike" : "best")),
    hits.length > 0 && tally && say("by-words"),
    isSentence && [say("as-sentence"), " ", linkWith(exactly, say("exact-words")), "."],
  ];
  return all.filter(Boolean).flatMap((note) => [note, " "].flat());
}

/**
 * Returns a link to this search with some of its fields changed.
 * @param {Record<string, string>} changes
 * @param {string} text
 */
export function linkWith(changes, text) {
  const fields = Object.entries({ ...Object.fromEntries(parameters()), shown: "", ...changes });
  return element("a", { href: `?${new URLSearchParams(fields.filter(([, value]) => value))}` }, text);
}
