"""What became of each block and word between two wordings. Redlines and authorship both come from this."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from operator import attrgetter
from typing import NamedTuple

from statutebook.text.alignment import Hunk, align_exactly, align_words
from statutebook.text.blocks import Block, words_in
from statutebook.text.layout import lay_out
from statutebook.text.likeness import words_in_common

SHORTEST_MOVE = 6
"""In words and marks. Shorter blocks recur by chance."""
LIKENESS_OF_A_MOVE = 0.7
"""A block that was edited as it moved keeps at least this share of its words."""
MOST_PAIRS = 2500
"""Bounds the search for such blocks, which compares each that went with each that came."""

_key = attrgetter("key")


class Correspondence(NamedTuple):
    """Blocks of the old wording, by index, and the blocks of the new that they became."""

    old: Sequence[int]
    new: Sequence[int]
    hunks: Sequence[Hunk] = ()
    """How their words align. Empty where they read the same."""
    is_move: bool = False


@lru_cache(maxsize=4096)
def compare(old_text: str, new_text: str) -> tuple[Correspondence, ...]:
    """In the order of the texts, with the moves last. Whole blocks are matched first, which is cheap."""
    old, new = lay_out(old_text), lay_out(new_text)
    if len(old) == len(new) == 1:
        return (_aligned(old, new, [0], [0]),)
    hunks = align_exactly([block.body for block in old], [block.body for block in new])
    moves = _moves(old, new, [hunk for hunk in hunks if not hunk.same])
    departed = set(moves.values())
    found: list[Correspondence] = []
    for hunk in hunks:
        if hunk.same:
            found += _relabelled(old, new, hunk)
        else:
            staying = [i for i in hunk.old if i not in departed], [j for j in hunk.new if j not in moves]
            found.append(_aligned(old, new, *staying))
    found += (_aligned(old, new, [i], [j])._replace(is_move=True) for j, i in moves.items())
    return tuple(found)


def _aligned(
    old: Sequence[Block], new: Sequence[Block], old_places: Sequence[int], new_places: Sequence[int]
) -> Correspondence:
    old_keys = list(map(_key, words_in(old[i] for i in old_places)))
    new_keys = list(map(_key, words_in(new[j] for j in new_places)))
    return Correspondence(
        old_places, new_places, () if old_keys == new_keys else align_words(old_keys, new_keys)
    )


def _relabelled(old: Sequence[Block], new: Sequence[Block], hunk: Hunk) -> Iterator[Correspondence]:
    """Blocks with the same words, among which some may have new labels."""
    if old[hunk.old.start : hunk.old.stop] == new[hunk.new.start : hunk.new.stop]:
        yield Correspondence(hunk.old, hunk.new)
    else:
        yield from (_aligned(old, new, [i], [j]) for i, j in zip(hunk.old, hunk.new, strict=True))


def _moves(old: Sequence[Block], new: Sequence[Block], edits: list[Hunk]) -> dict[int, int]:
    """For each block that moved, its old place by its new. Blocks are paired from the most alike down."""
    went = {i: edit for edit in edits for i in edit.old if len(old[i].words) >= SHORTEST_MOVE}
    came = {j: edit for edit in edits for j in edit.new if len(new[j].words) >= SHORTEST_MOVE}
    if not went or not came:
        return {}
    by_body: dict[str, list[int]] = {}
    for i in went:
        by_body.setdefault(old[i].body, []).append(i)
    moves = {j: by_body[new[j].body].pop(0) for j in came if by_body.get(new[j].body)}
    for j, i in moves.items():
        del went[i], came[j]
    if len(went) * len(came) > MOST_PAIRS or len(went) == len(came) == len(edits) == 1:
        return moves
    candidates = [
        # Of two blocks that are about as alike, the one in the same place is the better partner.
        (likeness + 0.15 * (went[i] == came[j]), -i, -j)
        for i in went
        for j in came
        if (likeness := _likeness(old[i], new[j])) >= LIKENESS_OF_A_MOVE
    ]
    pairs: dict[int, int] = {}
    for _, i, j in sorted(candidates, reverse=True):
        if -j not in pairs and -i not in pairs.values():
            pairs[-j] = -i
    in_place = sorted((j, i) for j, i in pairs.items() if went[i] == came[j])
    order = align_exactly(sorted(i for _, i in in_place), [i for _, i in in_place])
    stayed = {in_place[index][0] for hunk in order if hunk.same for index in hunk.new}
    return moves | {j: i for j, i in pairs.items() if j not in stayed}


def _likeness(one: Block, other: Block) -> float:
    ours, theirs = one.body.split("\x1f"), other.body.split("\x1f")
    total = len(ours) + len(theirs)
    if 2 * min(len(ours), len(theirs)) < LIKENESS_OF_A_MOVE * total:
        return 0
    return 2 * (words_in_common(ours, theirs) - 1) / (total - 2)  # Every block ends with the same marker.
