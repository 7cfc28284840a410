// The forms of a word, and what a misspelt one may have meant.
import { englishStem } from "./stemmer.js";

const IRREGULAR_PLURALS = [
  ["die", "dice"],
  ["person", "people"],
  ["criterion", "criteria"],
  ["index", "indices"],
];

const joined = (form) => form.replaceAll("-", "");

/**
 * The forms that the archive has, with hyphens where it has them. `spread` is in how many segments the commonest is,
 * and `uses` in how many wordings and motions.
 */
export async function formsOf(index, word) {
  const languages = Object.entries(await index.words(word.codePointAt(0)));
  const words = IRREGULAR_PLURALS.find((pair) => pair.includes(word)) ?? [word];
  let groups = languages.flatMap(([, stems]) => words.flatMap((each) => groupsByForm(stems).get(each) ?? []));
  if (!groups.length) groups = languages.flatMap(([language, stems]) => guessedGroup(language, stems, word));
  return {
    forms: [...new Set(groups.flatMap((group) => group.slice(2)))],
    spread: Math.max(0, ...groups.map(([spread]) => spread)),
    uses: Math.max(0, ...groups.map(([, uses]) => uses)),
  };
}

const byForm = new WeakMap();

function groupsByForm(stems) {
  if (!byForm.has(stems)) {
    const groups = new Map();
    for (const group of Object.values(stems)) {
      for (const form of group.slice(2).map(joined)) groups.set(form, [...(groups.get(form) ?? []), group]);
    }
    byForm.set(stems, groups);
  }
  return byForm.get(stems);
}

/** For a word that the archive lacks. Outside English, its stem is taken to be the longest that it begins with. */
function guessedGroup(language, stems, word) {
  const beginnings = Array.from({ length: 7 }, (_, cut) => word.slice(0, word.length - cut));
  const candidates =
    language === "en" ? [englishStem(word)] : beginnings.filter((stem) => stem.length >= (word.length > 6 ? 4 : 3));
  const stem = candidates.find((each) => Object.hasOwn(stems, each));
  return stem ? [stems[stem]] : [];
}

/** The commonest of the nearest words, if any is one slip away, or two in a long word. */
export async function correction(index, word) {
  const most = word.length > 5 ? 2 : word.length > 3 ? 1 : 0;
  if (!most) return null;
  const nearest = (files) => {
    let best = { distance: most, spread: -1, form: null };
    for (const [spread, , ...forms] of files.flatMap(Object.values).flatMap(Object.values)) {
      for (const form of forms.filter((each) => Math.abs(each.length - word.length) <= most)) {
        const distance = slips(word, form);
        if (distance < best.distance || (distance === best.distance && spread > best.spread))
          best = { distance, spread, form };
      }
    }
    return best.form;
  };
  // The first letter is seldom wrong, and trying the others costs the whole vocabulary.
  const everyFile = () => Promise.all(Array.from({ length: index.initials }, (_, file) => index.words(file)));
  return nearest([await index.words(word.codePointAt(0))]) ?? nearest(await everyFile());
}

/** How many letters must be added, dropped, changed or swapped with their neighbour. */
function slips(one, other) {
  let [earlier, last] = [[], Array.from({ length: other.length + 1 }, (_, column) => column)];
  for (let i = 1; i <= one.length; i++) {
    const row = [i];
    for (let j = 1; j <= other.length; j++) {
      const isSwap = i > 1 && one[i - 1] === other[j - 2] && one[i - 2] === other[j - 1];
      row[j] = Math.min(
        last[j] + 1,
        row[j - 1] + 1,
        last[j - 1] + (one[i - 1] !== other[j - 1]),
        isSwap ? earlier[j - 2] + 1 : Infinity,
      );
    }
    [earlier, last] = [last, row];
  }
  return last[other.length];
}
