"""Aligning two sequences of words with diff-match-patch, in work that is bounded by their size."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Sequence
from itertools import compress, count
from operator import ne
from typing import NamedTuple

from diff_match_patch import diff_match_patch

WINDOW = 500
"""The most words of either text that go to the quadratic algorithm at once."""
BUDGET = 2_500_000
"""The sum of squared edit distances after which what is left counts as replaced outright."""
ANCHOR = 4
"""This many words in a row, found once in each text, pin the two together."""

_SAME, _REMOVED, _ADDED = 0, -1, 1
_FIRST_CODE = 0x10000
_BOUNDARIES = {"\n": 3, ".": 2, "。": 2, ";": 1}

Match = tuple[int, int, int]
"""Where a common stretch starts in the old text and in the new, and its length."""


class Hunk(NamedTuple):
    same: bool
    old: range
    new: range


def align_words(old: Sequence[str], new: Sequence[str]) -> list[Hunk]:
    """An alignment for reading: chance matches between two edits are folded into one edit."""
    hunks = _fold_chance_matches(align_exactly(old, new), old)
    return _keep_paragraph_ends(_slide(hunks, old, new), old, new)


def align_exactly(old: Sequence[Hashable], new: Sequence[Hashable]) -> list[Hunk]:
    """What the two share at their ends is set aside first, so that the work follows what changed."""
    head = _common_length(old, new)
    tail = _common_length(old[head:][::-1], new[head:][::-1])
    old_end, new_end = len(old) - tail, len(new) - tail
    middle = _Matcher().matches(*_encode(old[head:old_end], new[head:new_end]))
    matches = [(0, 0, head), *((head + i, head + j, size) for i, j, size in middle), (old_end, new_end, tail)]
    return _hunks(matches, len(old), len(new))


def _common_length(one: Sequence[Hashable], other: Sequence[Hashable]) -> int:
    return next(compress(count(), map(ne, one, other)), min(len(one), len(other)))


def _encode(old: Sequence[Hashable], new: Sequence[Hashable]) -> tuple[str, str]:
    """One character for each word; the words that only one text has share a character for that text."""
    in_new = set(new)
    common = dict.fromkeys(word for word in old if word in in_new)
    codes = {word: chr(_FIRST_CODE + index) for index, word in enumerate(common)}
    return "".join([codes.get(word, "-") for word in old]), "".join([codes.get(word, "+") for word in new])


class _Matcher:
    def __init__(self) -> None:
        self.budget = BUDGET
        self.engine = diff_match_patch()
        self.engine.Diff_Timeout = 0  # A timeout would make the result depend on the machine.

    def matches(self, old: str, new: str) -> Iterator[Match]:
        old_at = new_at = 0
        anchors = _anchors(old, new) if max(len(old), len(new)) > WINDOW else []
        for old_start, new_start, length in [*anchors, (len(old), len(new), 0)]:
            for i, j, size in self._in_windows(old[old_at:old_start], new[new_at:new_start]):
                yield old_at + i, new_at + j, size
            yield old_start, new_start, length
            old_at, new_at = old_start + length, new_start + length

    def _in_windows(self, old: str, new: str) -> Iterator[Match]:
        head = self.engine.diff_commonPrefix(old, new)
        tail = self.engine.diff_commonSuffix(old[head:], new[head:])
        old_end, new_end = len(old) - tail, len(new) - tail
        yield 0, 0, head
        i = j = head
        while i < old_end and j < new_end and self.budget > 0:
            old_stop, new_stop = min(i + WINDOW, old_end), min(j + WINDOW, new_end)
            found = self._common(old[i:old_stop], new[j:new_stop])
            is_last = (old_stop, new_stop) == (old_end, new_end)
            if not is_last:
                # Matches near a window's far edge may only be an effect of where it was cut.
                found = [match for match in found if max(match[:2]) < WINDOW // 2] or found
            yield from ((i + a, j + b, size) for a, b, size in found)
            if is_last or not found:
                i, j = old_stop, new_stop
            else:
                i, j = i + found[-1][0] + found[-1][2], j + found[-1][1] + found[-1][2]
        yield old_end, new_end, tail

    def _common(self, old: str, new: str) -> list[Match]:
        # Words that the other side lacks cannot match, and leaving them out shortens the search.
        shared = set(old) & set(new)
        old_kept = [index for index, code in enumerate(old) if code in shared]
        new_kept = [index for index, code in enumerate(new) if code in shared]
        edits = self.engine.diff_main(
            "".join([old[i] for i in old_kept]), "".join([new[j] for j in new_kept]), False
        )
        pairs: list[Match] = []
        i = j = distance = 0
        for operation, codes in edits:
            size = len(codes)
            if operation == _SAME:
                pairs += zip(old_kept[i : i + size], new_kept[j : j + size], [1] * size, strict=True)
            else:
                distance += size
            i += size if operation != _ADDED else 0
            j += size if operation != _REMOVED else 0
        self.budget -= distance**2
        return pairs


def _anchors(old: str, new: str) -> list[Match]:
    """The longest chain, in order in both texts, of phrases that each text has exactly once."""
    in_old, in_new = _unique_phrases(old), _unique_phrases(new)
    pairs = [(i, in_new[phrase]) for phrase, i in in_old.items() if phrase in in_new]
    ends: list[int] = []
    chain_ends: list[int] = []
    before: list[int] = []
    for index, (_, j) in enumerate(pairs):
        length = bisect_left(ends, j)
        before.append(chain_ends[length - 1] if length else -1)
        ends[length : length + 1], chain_ends[length : length + 1] = [j], [index]
    chain: list[Match] = []
    index = chain_ends[-1] if pairs else -1
    while index >= 0:
        chain.append((*pairs[index], 1))
        index = before[index]
    return chain[::-1]


def _unique_phrases(codes: str) -> dict[str, int]:
    phrases = [codes[start : start + ANCHOR] for start in range(len(codes) - ANCHOR + 1)]
    counts = Counter(phrases)
    return {phrase: start for start, phrase in enumerate(phrases) if counts[phrase] == 1}


def _hunks(matches: Iterable[Match], old_length: int, new_length: int) -> list[Hunk]:
    """Unchanged and changed hunks by turns."""
    merged: list[list[int]] = []
    for i, j, size in matches:
        if merged and (last := merged[-1])[0] + last[2] == i and last[1] + last[2] == j:
            last[2] += size
        elif size:
            merged.append([i, j, size])
    hunks = []
    old_at = new_at = 0
    for i, j, size in [*merged, [old_length, new_length, 0]]:
        if (i, j) != (old_at, new_at):
            hunks.append(Hunk(False, range(old_at, i), range(new_at, j)))
        old_at, new_at = i + size, j + size
        if size:
            hunks.append(Hunk(True, range(i, old_at), range(j, new_at)))
    return hunks


def _fold_chance_matches(hunks: list[Hunk], old: Sequence[str]) -> list[Hunk]:
    """Join two edits across a few common words that are outweighed by the edit on either side."""
    folded: list[Hunk] = []
    for hunk in hunks:
        folded.append(hunk)
        while len(folded) > 2 and not folded[-1].same:
            before, common, after = folded[-3:]
            smaller_edit = min(max(len(edit.old), len(edit.new)) for edit in (before, after))
            if len(common.old) > min(smaller_edit - 1, 3) or any(old[i] in "\n\t" for i in common.old):
                break
            folded[-3:] = [
                Hunk(False, range(before.old.start, after.old.stop), range(before.new.start, after.new.stop))
            ]
    return folded


def _slide(hunks: list[Hunk], old: Sequence[str], new: Sequence[str]) -> list[Hunk]:
    """Where a plain insertion or deletion fits in several places, end it with a sentence or paragraph."""
    hunks = [Hunk(True, range(0), range(0)), *hunks] if hunks and not hunks[0].same else hunks
    if hunks and not hunks[-1].same:
        hunks.append(Hunk(True, range(len(old), len(old)), range(len(new), len(new))))
    for index in range(1, len(hunks) - 1, 2):
        before, edit, after = hunks[index - 1 : index + 2]
        if edit.old and edit.new:
            continue
        words, span = (old, edit.old) if edit.old else (new, edit.new)
        # An unchanged hunk between two edits keeps a word, so that the edits stay apart.
        back, ahead = len(before.old) - (index > 1), len(after.old) - (index < len(hunks) - 2)
        if shift := _best_shift(words, span, back, ahead):
            hunks[index - 1 : index + 2] = (
                _moved(before, 0, shift),
                _moved(edit, shift, shift),
                _moved(after, shift, 0),
            )
    return [hunk for hunk in hunks if hunk.old or hunk.new]


def _keep_paragraph_ends(hunks: list[Hunk], old: Sequence[str], new: Sequence[str]) -> list[Hunk]:
    """An edit to the end of a paragraph and a paragraph added or struck after it are two edits.

    Left alone, the first paragraph's full stop is matched with the last one's.
    """
    result: list[Hunk] = []
    for hunk in hunks:
        edit = result[-1] if result and hunk.same else None
        opening = list(old[hunk.old.start : min(hunk.old.stop, hunk.old.start + 2)])
        if edit and edit.old and edit.new and "\n" in opening:
            ending = opening[: opening.index("\n") + 1]
            cuts = _first_ending(old, edit.old, ending), _first_ending(new, edit.new, ending)
            if (cuts[0] == edit.old.stop) != (cuts[1] == edit.new.stop):
                (i, j), size = cuts, len(ending)
                hunk = _moved(hunk, size, 0)
                result[-1:] = [
                    Hunk(False, range(edit.old.start, i), range(edit.new.start, j)),
                    Hunk(True, range(i, i + size), range(j, j + size)),
                    Hunk(False, range(i + size, hunk.old.start), range(j + size, hunk.new.start)),
                ]
        if hunk.old or hunk.new:
            result.append(hunk)
    return result


def _first_ending(words: Sequence[str], span: range, ending: list[str]) -> int:
    return next((i for i in span if list(words[i : i + len(ending)]) == ending), span.stop)


def _best_shift(words: Sequence[str], span: range, back: int, ahead: int) -> int:
    low = high = 0
    while -low < min(back, 50) and words[span.start + low - 1] == words[span.stop + low - 1]:
        low -= 1
    while high < min(ahead, 50) and words[span.start + high] == words[span.stop + high]:
        high += 1
    return max(
        range(low, high + 1), key=lambda shift: (_BOUNDARIES.get(words[span.stop + shift - 1], 0), shift)
    )


def _moved(hunk: Hunk, start: int, stop: int) -> Hunk:
    old, new = hunk.old, hunk.new
    return Hunk(
        hunk.same, range(old.start + start, old.stop + stop), range(new.start + start, new.stop + stop)
    )
