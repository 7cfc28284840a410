// What a query asks for.
//
// A query is a list of clauses that must all match, and a clause matches in any of its ways. A way is a
// phrase: for each of its places, the terms that may stand there.
import { isWord, normalise, placedTerms, terms } from "./terms.js";
import { correction, formsOf } from "./vocabulary.js";

/** How far a match lifts a result: a rule's own wordings lead, then a motion or a case with that number. */
const [OWN_RULE, OWN_NUMBER] = [3, 2];
/** So many words outside quotation marks are a sentence. In a script without spaces, each character is a term. */
const SHORTEST_SENTENCE = { words: 6, terms: 20 };
const MOST_CORRECTIONS = 3;

const NUMBER = String.raw`[a-z]{0,2}\d[\da-z]*(?:[.-]\d+)*`;
const LONE_NUMBER = new RegExp(`^\\W*?(?<!-)(${NUMBER})\\W*$`);
const PART = new RegExp(
  [
    String.raw`"(?<quoted>[^"]*)"?`,
    String.raw`(?:§+\s*|\brules?\s+(?:#|no\.?\s*)?(?=${NUMBER})|\br(?=\d{3}))(?<rule>[\p{L}\d]+(?:[.-][\p{L}\d]+)*)(?:\(\w{1,4}\))*`,
    String.raw`(?<motion>\b(?:motion|proposal|pull request|pr)\s+#?${NUMBER})`,
    String.raw`(?<judgement>\b(?:cfj|case|judge?ment)\s*#?\d[\da-z]*)`,
    String.raw`(?<bare>[^\s"§(]+)`,
  ].join("|"),
  "giu",
);

export const phrase = (words, isExact = true) => ({
  places: words.map((word) => (/^\d/.test(word) ? [word, `-${word}`] : [word])),
  isExact,
});
/** A term that is no word of the text. `marks` are the words to mark in its place. */
const tag = (term, lift, marks = []) => ({ places: [[term]], isExact: true, lift, marks });

const QUOTES = /["“”„«»「」]/g;
const partsOf = (query) => [...query.normalize("NFKC").replace(QUOTES, '"').matchAll(PART)];

export const asOnePhrase = (query) => `"${query.replace(QUOTES, "")}"`;

export function isSentence(query) {
  const distinct = new Set(partsOf(query).map(({ groups }) => groups.bare ?? ""));
  const words = [...distinct].map(terms);
  const { words: fewestWords, terms: fewestTerms } = SHORTEST_SENTENCE;
  return words.filter((each) => each.length).length >= fewestWords || words.flat().length >= fewestTerms;
}

export async function parseQuery(index, query) {
  const distinct = new Map(partsOf(query).map((part) => [part[0].toLowerCase(), part.groups]));
  const clauses = await Promise.all([...distinct.values()].map((groups) => clauseOf(index, groups)));
  return clauses.filter((clause) => clause !== null);
}

async function clauseOf(index, { quoted, rule, motion, judgement, bare }) {
  const words = terms(quoted ?? rule ?? motion ?? judgement?.replace(/\d/, " $&") ?? bare);
  if (!words.length) return null;
  if (quoted) return { ways: [phrase(words)], quoted: words };
  if (rule) return { ways: waysOfCiting(rule.toLowerCase(), words) };
  if (!bare) return { ways: [phrase(words), tag(`${motion ? "motion" : "case"}:${words.at(-1)}`, OWN_NUMBER)] };
  const number = LONE_NUMBER.exec(normalise(bare))?.[1];
  if (!number) return inAnyForm(index, words, bare);
  const numbered = ["motion", "case"].map((kind) => tag(`${kind}:${number}`, OWN_NUMBER));
  return { ways: [phrase(words), tag(`rule:${number}`, OWN_RULE), ...numbered] };
}

/** "Rule 4.1" may be no rule's number, but a clause of rule 4. */
function waysOfCiting(number, words) {
  const asTyped = /^\d+$/.test(number) ? [] : [phrase(["rule", ...words])];
  return [tag(`rule:${number}`, OWN_RULE, words), tag(`§${number}`, 0, words), ...asTyped];
}

/** "re-enact" is also "re-enacted", and "reenact" with all its forms. "judge's" is also "judge". */
async function inAnyForm(index, words, typed) {
  const [whole, first, last] = [words.join(""), words.slice(0, -1), words.at(-1)];
  const isOneWord = isWord(whole) && (!first.length || typed.includes("-"));
  const { forms, spread } = isOneWord ? await formsOf(index, whole) : { forms: [] };
  const ways = [phrase(words), ...forms.map((form) => phrase(form.split("-"), form.replaceAll("-", "") === whole))];
  if (first.length && isWord(last)) {
    const endings = (await formsOf(index, last)).forms;
    ways.push(...endings.map((form) => phrase([...first, ...form.split("-")], false)));
  } else if (first.length && last === "s") {
    const owner = await inAnyForm(index, first, typed);
    ways.push(...owner.ways.map((way) => ({ ...way, isExact: false })));
  }
  const distinct = new Map(ways.toReversed().map((way) => [way.places.join(" "), way]));
  return { ways: [...distinct.values()], unknown: !first.length && spread === 0 && whole };
}

/** The query with its unknown words put right, or null if there is nothing to suggest. */
export async function suggestion(index, query, clauses) {
  const quoted = [...new Set(clauses.flatMap((clause) => clause.quoted ?? []))].filter(isWord);
  const forms = await Promise.all(quoted.map((word) => formsOf(index, word)));
  const unknown = [
    ...clauses.map((clause) => clause.unknown).filter(Boolean),
    ...quoted.filter((word, place) => !forms[place].forms.includes(word)),
  ].slice(0, MOST_CORRECTIONS);
  const meant = await Promise.all(unknown.map((word) => correction(index, word)));
  const suggested = placedTerms(query).reduceRight((text, { term, start, end }) => {
    const better = meant[unknown.indexOf(term)];
    return better ? text.slice(0, start) + better + text.slice(end) : text;
  }, query);
  return suggested === query ? null : suggested;
}
