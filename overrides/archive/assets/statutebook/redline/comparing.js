// What became of each word between two texts, by the same steps as text/comparison.py takes.
import { addHunk, align } from "./alignment.js";
import { isCellEnd, isEnd, isLabel } from "./lines.js";

const SHORTEST_MOVE = 6;
const LIKENESS_OF_A_MOVE = 0.7;
const MOST_PAIRS = 2500;
const LONGEST_CHANCE_MATCH = 3;

const keyOf = (word) => word.key;
const keysOf = (line) => line.words.filter((word) => !isLabel(word)).map(keyOf);
/** Equal for two lines that read the same but for their labels. */
const bodyOf = (line) => keysOf(line).join("\x1f");

/**
 * Steps of { old, now }, each a word or nothing. A line that moved is one step where it was, and one where it is,
 * and the `move` of each has the steps within that line.
 */
export function compare(oldLines, newLines) {
  const hunks = align(oldLines, newLines, bodyOf);
  const moves = findMoves(hunks.filter(({ same }) => !same));
  const wordsOf = (lines) =>
    lines.flatMap((line) => (moves.has(line) ? { key: Symbol(), move: moves.get(line) } : line.words));
  return hunks.flatMap(({ same, old, now }) =>
    same
      ? old.flatMap((line, place) => compareWords(line.words, now[place].words))
      : compareWords(wordsOf(old), wordsOf(now)),
  );
}

function compareWords(oldWords, newWords) {
  return withoutChanceMatches(align(oldWords, newWords, keyOf)).flatMap(({ same, old, now }) =>
    same
      ? old.map((word, place) => ({ old: word, now: now[place] }))
      : [...old.map((word) => ({ old: word })), ...now.map((word) => ({ now: word }))],
  );
}

/** A few words that two larger edits happen to share would only cut them into shreds. */
function withoutChanceMatches(hunks) {
  const size = (hunk) => (hunk ? Math.max(hunk.old.length, hunk.now.length) : 0);
  const kept = [];
  hunks.forEach((hunk, place) => {
    const isShort = size(hunk) <= LONGEST_CHANCE_MATCH && !hunk.old.some((word) => isEnd(word) || isCellEnd(word));
    const isChance = isShort && size(hunk) < Math.min(size(kept.at(-1)), size(hunks[place + 1]));
    addHunk(kept, { ...hunk, same: hunk.same && !isChance });
  });
  return kept;
}

/** For both lines of each pair that went from one edit and came in another, the steps between them. */
function findMoves(edits) {
  const candidates = (side) =>
    edits.flatMap((edit) =>
      edit[side]
        .filter((line) => line.words.length >= SHORTEST_MOVE)
        .map((line) => ({ line, edit, keys: keysOf(line) })),
    );
  const [went, came] = [candidates("old"), candidates("now")];
  if (edits.length < 2 || went.length * came.length > MOST_PAIRS) return new Map();
  const pairs = went
    .flatMap((from) => came.map((to) => ({ from, to, likeness: likeness(from.keys, to.keys) })))
    .filter((pair) => pair.likeness >= LIKENESS_OF_A_MOVE);
  // Of two lines that are about as alike, the one in the same place is the better partner.
  const merit = ({ from, to, likeness }) => likeness + 0.15 * (from.edit === to.edit);
  const [paired, moves] = [new Set(), new Map()];
  for (const { from, to } of pairs.sort((a, b) => merit(b) - merit(a))) {
    if (paired.has(from) || paired.has(to)) continue;
    paired.add(from).add(to);
    if (from.edit === to.edit) continue;
    const steps = compareWords(from.line.words, to.line.words);
    moves.set(from.line, steps).set(to.line, steps);
  }
  return moves;
}

function likeness(ours, theirs) {
  const shared = align(ours, theirs, (key) => key).reduce((sum, hunk) => sum + (hunk.same ? hunk.old.length : 0), 0);
  return (2 * (shared - 1)) / (ours.length + theirs.length - 2); // Every line ends alike.
}
