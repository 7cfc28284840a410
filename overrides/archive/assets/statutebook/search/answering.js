// @ts-check
// Choosing how to answer what was typed.
import { partsFor } from "./matching.js";
import { precedents } from "./precedents.js";
import { isSentence } from "./query.js";
import { search } from "./ranking.js";
import { SPAN } from "./timing.js";
/** @import { Answer, Filters, Index } from "./types.js" */

export const FILTERS = ["kind", "game", "player", "model", "status", "audience", "label", ...SPAN];
export const MOST_WORDS = 500;
/** For a script without spaces. */
const MOST_CHARACTERS = 10 * MOST_WORDS;

/**
 * @typedef {object} Question
 * @property {string} text
 * @property {boolean} isDraft It was typed in the box for drafts.
 * @property {Filters} filters With the order.
 */

/**
 * @param {Index} index
 * @param {Question} question
 * @param {(answer: Answer) => void} [preview] It may be given the first results while the rest are still coming.
 * @returns {Promise<Answer>}
 */
export async function answerTo(index, { text: typed, isDraft, filters }, preview) {
  const words = typed.slice(0, MOST_CHARACTERS).split(/\s+/);
  const text = words.slice(0, MOST_WORDS).join(" ");
  const isCut = words.length > MOST_WORDS || typed.length > MOST_CHARACTERS;
  const asDraft = async () => ({ ...(await precedents(index, text, filters)), isCut, isSentence: !isDraft });
  if (isDraft || (isSentence(text) && partsFor(filters.kind).includes("law"))) return asDraft();
  /** @type {Answer} */
  const answer = { ...(await search(index, text, filters, preview)), isCut };
  if (isFound(answer) || !text || !FILTERS.some((name) => filters[name])) return answer;
  // A filter may be left over from another search.
  if (isSentence(text)) return asDraft();
  const unfiltered = await search(index, text, {});
  return { ...answer, hidden: isFound(unfiltered) ? unfiltered.hits.length : 0 };
}

/** @param {Answer} answer */
const isFound = ({ hits, isClosest }) => hits.length > 0 && !isClosest;
