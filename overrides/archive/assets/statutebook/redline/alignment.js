// Aligning two sequences by their longest common stretches.

/** Bounds the work by size and not by the clock. When it is spent, what is left counts as replaced. */
const BUDGET = 20_000_000;

/** Hunks of { same, old, now }, by turns unchanged and changed. `key` says which items are equal. */
export function align(old, now, key) {
  const [ours, theirs] = [old.map(key), now.map(key)];
  const places = Map.groupBy(theirs.keys(), (place) => theirs[place]);
  let budget = BUDGET;

  function longestMatch(oldStart, oldEnd, nowStart, nowEnd) {
    let best = { length: 0 };
    let lengths = new Map();
    for (let i = oldStart; i < oldEnd && budget > 0; i++) {
      const extended = new Map();
      for (const j of places.get(ours[i]) ?? []) {
        budget--;
        if (j < nowStart || j >= nowEnd) continue;
        const length = (lengths.get(j - 1) ?? 0) + 1;
        extended.set(j, length);
        if (length > best.length) best = { i: i + 1 - length, j: j + 1 - length, length };
      }
      lengths = extended;
    }
    return best;
  }

  const matches = [];
  const gaps = [[0, old.length, 0, now.length]];
  for (let [i, oldEnd, j, nowEnd] of gaps) {
    const room = Math.min(oldEnd - i, nowEnd - j);
    let [head, tail] = [0, 0];
    while (head < room && ours[i + head] === theirs[j + head]) head++;
    while (head + tail < room && ours[oldEnd - tail - 1] === theirs[nowEnd - tail - 1]) tail++;
    matches.push({ i, j, length: head }, { i: oldEnd - tail, j: nowEnd - tail, length: tail });
    [i, oldEnd, j, nowEnd] = [i + head, oldEnd - tail, j + head, nowEnd - tail];
    const match = j < nowEnd && longestMatch(i, oldEnd, j, nowEnd);
    if (!match.length) continue;
    matches.push(match);
    gaps.push([i, match.i, j, match.j], [match.i + match.length, oldEnd, match.j + match.length, nowEnd]);
  }
  return hunksOf(
    matches.filter(({ length }) => length).sort((a, b) => a.i - b.i),
    old,
    now,
  );
}

function hunksOf(matches, old, now) {
  const hunks = [];
  let [oldAt, nowAt] = [0, 0];
  for (const { i, j, length } of [...matches, { i: old.length, j: now.length, length: 0 }]) {
    addHunk(hunks, { same: false, old: old.slice(oldAt, i), now: now.slice(nowAt, j) });
    [oldAt, nowAt] = [i + length, j + length];
    addHunk(hunks, { same: true, old: old.slice(i, oldAt), now: now.slice(j, nowAt) });
  }
  return hunks;
}

/** Neighbours of one kind become one. */
export function addHunk(hunks, { same, old, now }) {
  const last = hunks.at(-1);
  if (last?.same === same) Object.assign(last, { old: last.old.concat(old), now: last.now.concat(now) });
  else if (old.length || now.length) hunks.push({ same, old, now });
}
