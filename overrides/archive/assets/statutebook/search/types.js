// @ts-check
// The shapes that the search scripts hand to one another.

/** @typedef {import("./index.js").Index & {titles: Map<string, string>, law: {size: number}}} Index */

/** @typedef {Record<string, string>} Filters The values of the form's fields, by name. */

/**
 * @typedef {object} Way A phrase.
 * @property {string[][]} places For each of its places, the terms that may stand there.
 * @property {string[]} [marks] If it is a tag, the words of the text that stand for it.
 */

/** @typedef {{ways: Way[]}} Clause It matches in any of its ways. */

/**
 * @typedef {object} Hit A document that matched: see `described` in matching.js.
 * @property {{game: string, part: string}} segment
 * @property {number} number
 * @property {number} document
 * @property {number} wording
 * @property {number | null} maker
 * @property {string} kind
 * @property {string} status
 * @property {number} turn
 * @property {number} day
 * @property {number} start
 * @property {number} endOfText
 * @property {({start: number}[] | undefined)[]} found
 */

/**
 * @typedef {object} Tally What came of the texts that are like a draft.
 * @property {Hit[]} motions
 * @property {Hit[]} wordings
 * @property {string[]} lacking Words of the draft that most of them do not have.
 */

/**
 * @typedef {object} Answer
 * @property {Hit[]} hits
 * @property {Clause[]} clauses
 * @property {Tally} [tally] Only a draft's answer has one.
 * @property {boolean} [isClosest]
 * @property {boolean} [isCut]
 * @property {boolean} [isSentence]
 * @property {number} [undated] How many results a span of dates left out for having none.
 * @property {number} [hidden] How many results the filters hide, where that may mislead.
 */

/** @typedef {(name: string, values?: object) => string} Say Gives the page's words by name. */

export {};
