// What a query asks for.
//
// A query is a list of clauses that must all match, and a clause matches in any of its ways. A way is a
// phrase: for each of its places, the terms that may stand there.
import { isWord, normalise, terms, unsigned } from "./terms.js";
import { correction, formsOf } from "./vocabulary.js";

/** How far a match lifts a result: a rule's own wordings lead, then a motion or a case with that number. */
const [OWN_RULE, OWN_NUMBER] = [3, 2];
const MOST_WORDS_OF_A_DRAFT = 40;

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

const phrase = (words, isExact = true) => ({
  places: words.map((word) => (/^\d/.test(word) ? [word, `-${word}`] : [word])),
  isExact,
});
/** A term that is no word of the text. `marks` are the words to mark in its place. */
const tag = (term, lift, marks = []) => ({ places: [[term]], isExact: true, lift, marks });

export async function parseQuery(index, query) {
  const tidy = query.normalize("NFKC").replace(/[“”„«»「」]/g, '"');
  const clauses = await Promise.all([...tidy.matchAll(PART)].map((part) => clauseOf(index, part.groups)));
  return clauses.filter(Boolean);
}

async function clauseOf(index, { quoted, rule, motion, judgement, bare }) {
  const words = terms(quoted ?? rule ?? motion ?? judgement?.replace(/\d/, " $&") ?? bare);
  if (!words.length) return null;
  if (quoted) return { ways: [phrase(words)] };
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
  return { ways: [...distinct.values()], unknown: !first.length && spread === 0 && { typed, word: whole } };
}

/** The query with its unknown words put right, or null if there is nothing to suggest. */
export async function suggestion(index, query, clauses) {
  let suggested = query;
  for (const { typed, word } of clauses.map((clause) => clause.unknown).filter(Boolean)) {
    const meant = await correction(index, word);
    if (meant) suggested = suggested.replace(typed, () => meant);
  }
  return suggested === query ? null : suggested;
}

/** A clause for each of the draft's most telling words, with its `count`: the rarest, and of those the longest. */
export async function parseDraft(index, draft) {
  const all = terms(draft).map(unsigned);
  const found = await Promise.all(
    all.map(async (word) => ({ word, ...(isWord(word) ? await formsOf(index, word) : { forms: [word], spread: 1 }) })),
  );
  const clauses = [...Map.groupBy(found, ({ forms }) => forms.join()).values()].map((same) => {
    const [{ word, forms, spread }] = same;
    const typed = new Set(same.map((each) => each.word));
    const ways = forms.filter((form) => !form.includes("-")).map((form) => phrase([form], typed.has(form)));
    return { ways, spread, word, count: same.length };
  });
  clauses.sort((a, b) => a.spread - b.spread || b.word.length - a.word.length);
  return { clauses: clauses.filter(({ ways }) => ways.length).slice(0, MOST_WORDS_OF_A_DRAFT), length: all.length };
}
