"""Who wrote each word of a rule.

Every word gets an id when an entry brings it in, and keeps it for as long as it survives in its place.
A word that moves gets a new id and keeps its author, so the ids that two wordings share are in one order.
"""

from array import array
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import accumulate, groupby
from typing import NamedTuple

from statutebook.record import Entry, Rule
from statutebook.text.alignment import Hunk
from statutebook.text.blocks import words_in
from statutebook.text.comparison import compare
from statutebook.text.layout import lay_out
from statutebook.text.tokens import Word


class TracedWording(NamedTuple):
    text: str
    ids: Sequence[int]
    """One for each of its words."""

    @property
    def words(self) -> list[Word]:
        return words_in(lay_out(self.text))


Version = TracedWording


class AuthoredRun(NamedTuple):
    """Neighbouring words of the latest wording that one entry wrote."""

    origin: int
    """The entry's index, or 0 where they came out of a wording that is not known."""
    length: int
    """In words and marks, as a diff counts them."""
    words: int
    """Punctuation aside."""


class Provenance:
    def __init__(self, rule: Rule) -> None:
        self.rule = rule
        self.origins: list[Entry | None] = []
        """By word id, the entry that wrote it. Filled as `versions` are made."""

    @cached_property
    def versions(self) -> list[TracedWording | None]:
        """One for each entry of the history; None where the wording is not known."""
        versions: list[TracedWording | None] = []
        last_known = TracedWording("", array("I"))
        for entry in self.rule.history:
            base = entry.restores or entry.previous
            inherited = versions[base.index - 1] if base else last_known
            version = None
            if base and inherited and base.state.text == entry.state.text:
                version = inherited
            elif entry.state.text is not None:
                author = entry if inherited or entry.change == "reenacted" else None
                version = self._revised(inherited or last_known, entry.state.text, author)
            versions.append(version)
            last_known = version or last_known
        return versions

    @cached_property
    def runs(self) -> tuple[AuthoredRun, ...]:
        """The latest wording, by who wrote it."""
        return tuple(self._runs(latest)) if (latest := self.versions[-1]) else ()

    def _runs(self, latest: TracedWording) -> Iterator[AuthoredRun]:
        pairs = zip(latest.ids, latest.words, strict=True)
        for origin, run in groupby(pairs, lambda pair: self.origins[pair[0]]):
            keys = [word.key for _, word in run]
            words = sum(key[:1].isalnum() or key[-1:].isdigit() for key in keys)
            yield AuthoredRun(origin.index if origin else 0, len(keys), words)

    def _revised(self, old: TracedWording, text: str, author: Entry | None) -> TracedWording:
        old_starts, new_starts = _block_starts(old.text), _block_starts(text)
        ids = array("I", [0]) * new_starts[-1]
        for part in compare(old.text, text):
            inherited = array("I")
            for places in _stretches(part.old, old_starts):
                inherited.extend(old.ids[places])
            revised = array("I")
            for hunk in part.hunks or [Hunk(True, range(len(inherited)), range(len(inherited)))]:
                kept = inherited[hunk.old.start : hunk.old.stop]
                if not hunk.same:
                    revised.extend(self._new_ids([author] * len(hunk.new)))
                else:
                    revised.extend(
                        self._new_ids([self.origins[each] for each in kept]) if part.is_move else kept
                    )
            for places in _stretches(part.new, new_starts):
                size = places.stop - places.start
                ids[places], revised = revised[:size], revised[size:]
        return TracedWording(text, ids)

    def _new_ids(self, origins: list[Entry | None]) -> range:
        self.origins += origins
        return range(len(self.origins) - len(origins), len(self.origins))


def trace(rule: Rule) -> Provenance:
    return Provenance(rule)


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
            origin = provenance.rule.history[run.origin - 1] if run.origin else None
            counts[origin] = counts.get(origin, 0) + run.words
    return counts
