"""Who wrote each word of a rule. A word keeps its author for as long as it survives, wherever it moves."""

from array import array
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import accumulate, groupby
from typing import NamedTuple

from statutebook.record import Entry, Rule
from statutebook.text.blocks import words_in
from statutebook.text.comparison import compare
from statutebook.text.layout import lay_out

NOBODY = 0
"""The origin of words that came out of a wording which is not known. Entries are counted from 1."""


class Drafting(NamedTuple):
    """What authorship depends on in one entry of a history."""

    text: str | None
    base: int
    """The index of the entry whose wording it changed or restored, or 0."""
    is_fresh: bool
    """Its author wrote the whole text, so it matters not that the base is unknown."""


class AuthoredRun(NamedTuple):
    """Neighbouring words of the latest wording that one entry wrote."""

    origin: int
    """The entry's index, or NOBODY."""
    length: int
    """In words and marks, as a diff counts them."""
    words: int
    """Punctuation aside."""


class Provenance:
    def __init__(self, rule: Rule) -> None:
        self.rule = rule

    @property
    def lineage(self) -> tuple[Drafting, ...]:
        return tuple(
            Drafting(
                entry.state.text,
                base.index if (base := entry.restores or entry.previous) else 0,
                entry.change == "reenacted",
            )
            for entry in self.rule.history
        )

    @cached_property
    def runs(self) -> tuple[AuthoredRun, ...]:
        """It follows from the lineage alone, so a build may work it out in another process and set it."""
        return authored_runs(self.lineage)


def trace(rule: Rule) -> Provenance:
    return Provenance(rule)


class _Attributed(NamedTuple):
    text: str
    origins: Sequence[int]
    """One for each word."""


def authored_runs(lineage: Sequence[Drafting]) -> tuple[AuthoredRun, ...]:
    """The latest wording, by who wrote it."""
    last_use = {drafting.base: index for index, drafting in enumerate(lineage, 1)}
    last_known = _Attributed("", ())
    wordings: dict[int, _Attributed | None] = {0: last_known}
    for index, (text, base, is_fresh) in enumerate(lineage, 1):
        inherited = wordings.pop(base) if last_use[base] == index else wordings[base]
        if text is None:
            wordings[index] = None
        elif inherited and inherited.text == text:
            wordings[index] = last_known = inherited
        else:
            author = index if inherited or is_fresh else NOBODY
            wordings[index] = last_known = _revised(inherited or last_known, text, author)
    return tuple(_runs(latest)) if (latest := wordings[len(lineage)]) else ()


def _runs(wording: _Attributed) -> Iterator[AuthoredRun]:
    pairs = zip(wording.origins, words_in(lay_out(wording.text)), strict=True)
    for origin, run in groupby(pairs, lambda pair: pair[0]):
        keys = [word.key for _, word in run]
        yield AuthoredRun(origin, len(keys), sum(key[:1].isalnum() or key[-1:].isdigit() for key in keys))


def _revised(old: _Attributed, text: str, author: int) -> _Attributed:
    old_starts, new_starts = _block_starts(old.text), _block_starts(text)
    origins = array("I", [author]) * new_starts[-1]
    for part in compare(old.text, text) if old.text else ():
        inherited = array("I")
        for places in _stretches(part.old, old_starts):
            inherited.extend(old.origins[places])
        revised = array("I") if part.hunks else inherited
        for hunk in part.hunks:
            revised.extend(
                inherited[hunk.old.start : hunk.old.stop] if hunk.same else [author] * len(hunk.new)
            )
        for places in _stretches(part.new, new_starts):
            size = places.stop - places.start
            origins[places], revised = revised[:size], revised[size:]
    return _Attributed(text, origins)


def _block_starts(text: str) -> list[int]:
    """The place of each block's first word, and last the number of words."""
    return [0, *accumulate([len(block.words) for block in lay_out(text)])]


def _stretches(blocks: Sequence[int], starts: list[int]) -> list[slice]:
    """The places of the words of some blocks."""
    if blocks and blocks[-1] - blocks[0] == len(blocks) - 1:
        return [slice(starts[blocks[0]], starts[blocks[-1] + 1])]
    return [slice(starts[index], starts[index + 1]) for index in blocks]


def words_by_origin(provenance: Provenance) -> dict[Entry | None, int]:
    """How many words of the latest wording each entry wrote, punctuation aside."""
    counts: dict[Entry | None, int] = {}
    for run in provenance.runs:
        if run.words:
            origin = None if run.origin == NOBODY else provenance.rule.history[run.origin - 1]
            counts[origin] = counts.get(origin, 0) + run.words
    return counts
