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

const phrase = (words, isExact = true) => ({ places: words.map((word) => (/^\d/.test(word) ? [word, `-${word}`] : [word])), isExact });
/** A term that is no word of the text. `marks` are the words to mark in its place. */
const tag = (term, lift, marks) => ({ places: [[term]], isExact: true, lift, marks });

export async function parseQuery(index, query) {
  const parts = [...query.normalize("NFKC").replace(/[“”„«»「」]/g, '"').matchAll(PART)];
  const clauses = await Promise.all(parts.map((part) => clauseOf(index, part.groups)));
  return clauses.filter(Boolean);
}

async function clauseOf(index, { quoted, rule, motion, judgement, bare }) {
  const words = terms(quoted ?? rule ?? motion ?? judgement?.replace(/\d/, " $&") ?? bare);
  if (!words.length) return null;
  if (quoted) return { ways: [phrase(words)] };
  if (rule) {
    const number = rule.toLowerCase();
    return { ways: [tag(`rule:${number}`, OWN_RULE, words), tag(`§${number}`, 0, words)] };
  }
  if (!bare) return { ways: [phrase(words), tag(`${motion ? "motion" : "case"}:${words.at(-1)}`, OWN_NUMBER, [])] };
  const number = new RegExp(`^\\W*?(?<!-)(${NUMBER})\\W*$`).exec(normalise(bare))?.[1];
  if (!number) return inAnyForm(index, words, bare);
  const named = [tag(`rule:${number}`, OWN_RULE, []), tag(`motion:${number}`, OWN_NUMBER, []), tag(`case:${number}`, OWN_NUMBER, [])];
  return { ways: [phrase(words), ...named] };
}

/** "re-enact" is also "re-enacted", and "reenact" with all its forms. */
async function inAnyForm(index, words, typed) {
  const ways = [phrase(words)];
  const whole = words.join("");
  let spread = 0;
  if (words.every((word) => isWord(word) || /^[a-z]$/.test(word)) && isWord(whole) && (words.length === 1 || typed.includes("-"))) {
    const found = await formsOf(index, whole);
    spread = found.spread;
    for (const form of found.forms) ways.push(phrase(form.split("-"), form.replaceAll("-", "") === whole));
  }
  if (words.length > 1) {
    const { forms } = isWord(words.at(-1)) ? await formsOf(index, words.at(-1)) : { forms: [] };
    for (const form of forms) ways.push(phrase([...words.slice(0, -1), ...form.split("-")], false));
    if (words.at(-1) === "s") ways.push(...(await inAnyForm(index, words.slice(0, -1), typed)).ways.map((way) => ({ ...way, isExact: false })));
  }
  const distinct = new Map(ways.toReversed().map((way) => [way.places.join(" "), way]));
  const unknown = words.length === 1 && isWord(whole) && !spread ? { typed, word: whole } : null;
  return { ways: [...distinct.values()], spread, unknown };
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
  const found = await Promise.all(all.map(async (word) => ({ word, ...(isWord(word) ? await formsOf(index, word) : { forms: [word], spread: 1 }) })));
  const clauses = [...Map.groupBy(found, ({ forms }) => forms.join()).values()].map((same) => {
    const [{ word, forms, spread }] = same;
    const ways = forms.filter((form) => !form.includes("-")).map((form) => phrase([form], same.some((each) => each.word === form)));
    return { ways, spread, word, count: same.length };
  });
  clauses.sort((a, b) => a.spread - b.spread || b.word.length - a.word.length);
  return { clauses: clauses.filter(({ ways }) => ways.length).slice(0, MOST_WORDS_OF_A_DRAFT), length: all.length };
}
