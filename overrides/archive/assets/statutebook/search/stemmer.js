// Snowball's stemming algorithm for English. The index has the stem of every word in the archive;
// this finds it for a word that is not there, such as "transmute" where only "transmuted" was written.

const pairs = (text) => new Map(text.split(" ").map((pair) => pair.split(":")));

const IRREGULAR = pairs(
  "skis:ski skies:sky idly:idl gently:gentl ugly:ugli early:earli only:onli singly:singl " +
    "sky:sky news:news howe:howe atlas:atlas cosmos:cosmos bias:bias andes:andes",
);
const DERIVATIONS = pairs(
  "tional:tion enci:ence anci:ance abli:able entli:ent izer:ize ization:ize ational:ate ation:ate ator:ate " +
    "alism:al aliti:al alli:al fulness:ful ousli:ous ousness:ous iveness:ive iviti:ive biliti:ble bli:ble " +
    "ogi:og ogist:og fulli:ful lessli:less li:",
);
const FURTHER_DERIVATIONS = pairs("tional:tion ational:ate alize:al icate:ic iciti:ic ical:ic ful: ness: ative:");
const SUFFIXES = pairs("al: ance: ence: er: ic: able: ible: ant: ement: ment: ent: ism: ate: iti: ous: ive: ize: ion:");
/** What must come before a suffix for it to be one. */
const BEFORE = { ogi: /l$/, li: /[cdeghkmnrt]$/, ion: /[st]$/ };

const VOWEL = /[aeiouy]/;
const SHORT_SYLLABLE = /[^aeiouy][aeiouy][^aeiouywxY]$|^[aeiouy][^aeiouy]$|past$/;
const FIRST_REGION = /^(?:arsen|commun|emerg|gener|inter|later|organ|past|univers|.*?[aeiouy][^aeiouy]|.*)/;

export function englishStem(word) {
  if (IRREGULAR.has(word) || word.length < 3) return IRREGULAR.get(word) ?? word;
  // A "y" that is a consonant is written "Y". Suffixes are taken only from two regions at the word's end.
  let stem = word.replace(/(^|[aeiouy])y/g, "$1Y");
  const first = FIRST_REGION.exec(stem)[0].length;
  const second = first + /^(?:.*?[aeiouy][^aeiouy]|.*)/.exec(stem.slice(first))[0].length;
  stem = withoutTense(withoutPlural(stem), first).replace(/(?<=.[^aeiouy])[yY]$/, "i");
  stem = replaceSuffix(stem, DERIVATIONS, first);
  stem = replaceSuffix(stem, FURTHER_DERIVATIONS, stem.endsWith("ative") ? second : first);
  stem = replaceSuffix(stem, SUFFIXES, second);
  const rest = stem.slice(0, -1);
  const hasSilentE =
    stem.endsWith("e") && (rest.length >= second || (rest.length >= first && !SHORT_SYLLABLE.test(rest)));
  return (hasSilentE || (stem.endsWith("ll") && rest.length >= second) ? rest : stem).toLowerCase();
}

function withoutPlural(word) {
  if (word.endsWith("sses")) return word.slice(0, -2);
  if (/ie[ds]$/.test(word)) return word.slice(0, word.length > 4 ? -2 : -1);
  return /[aeiouy].*[^su]s$/.test(word) ? word.slice(0, -1) : word;
}

function withoutTense(word, first) {
  const [, rest, ending] = /^(.*?)(eed|eedly|ed|edly|ing|ingly)$/.exec(word) ?? [];
  if (!ending) return word;
  if (ending.startsWith("eed")) return rest.length >= first && !/^(succ|proc|exc)$/.test(rest) ? `${rest}ee` : word;
  if (ending === "ing" && /^[^aeiouy]y$/.test(rest)) return `${rest[0]}ie`;
  if (!VOWEL.test(rest) || /^(even|cann|inn|earr|herr|out)ing$/.test(word)) return word;
  if (/([bdfgmnprt])\1$/.test(rest)) return /^[aeo]..$/.test(rest) ? rest : rest.slice(0, -1);
  return /(at|bl|iz)$/.test(rest) || (rest.length === first && SHORT_SYLLABLE.test(rest)) ? `${rest}e` : rest;
}

/** Only the longest suffix counts, and only if it starts in the region. */
function replaceSuffix(word, replacements, region) {
  for (let start = 0; start < word.length; start++) {
    const [rest, suffix] = [word.slice(0, start), word.slice(start)];
    if (!replacements.has(suffix)) continue;
    return start >= region && (BEFORE[suffix]?.test(rest) ?? true) ? rest + replacements.get(suffix) : word;
  }
  return word;
}
