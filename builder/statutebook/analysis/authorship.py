"""Who wrote each word of a rule.

Every word gets an id when an entry brings it in, and keeps it for as long as it survives. That gives
the authors of the present text, and the browser compares any two versions by their ids alone.
"""

from dataclasses import dataclass, field

from statutebook.record import Entry, Rule
from statutebook.text.alignment import Hunk, align_words
from statutebook.text.layout import LABEL, words_of
from statutebook.text.redline import SHORTEST_MOVE
from statutebook.text.tokens import Word


@dataclass(frozen=True, slots=True)
class Version:
    words: list[Word] = field(default_factory=list)
    ids: list[int] = field(default_factory=list)


@dataclass(frozen=True, slots=True)
class Provenance:
    versions: list[Version | None]
    """One for each entry of the history; None where the wording is not known."""
    origins: list[Entry | None]
    """By word id, the entry that wrote it; None where it came out of a wording that is not known."""


def trace(rule: Rule) -> Provenance:
    provenance = Provenance([], [])
    last_known = Version()
    for entry in rule.history:
        base = entry.restores or entry.previous
        inherited = provenance.versions[base.index - 1] if base else last_known
        version = None
        if base and inherited and base.state.text == entry.state.text:
            version = inherited
        elif entry.state.text is not None:
            author = entry if inherited or entry.change == "reenacted" else None
            version = _revise(inherited or last_known, words_of(entry.state.text), author, provenance.origins)
        provenance.versions.append(version)
        last_known = version or last_known
    return provenance


def _revise(old: Version, words: list[Word], author: Entry | None, origins: list[Entry | None]) -> Version:
    hunks = align_words(tuple([word.key for word in old.words]), tuple([word.key for word in words]))
    moved = _moved_words(old, words, hunks)
    ids: list[int] = []
    for hunk in hunks:
        if hunk.same:
            ids += old.ids[hunk.old.start : hunk.old.stop]
        else:
            ids += range(len(origins), len(origins) + len(hunk.new))
            origins += [origins[moved[index]] if index in moved else author for index in hunk.new]
    return Version(words, ids)


def _moved_words(old: Version, words: list[Word], hunks: list[Hunk]) -> dict[int, int]:
    """By place in the new text, the old ids of words whose whole paragraph only moved."""
    before = {keys: start for start, keys in _paragraphs(old.words)}
    struck = {index for hunk in hunks if not hunk.same for index in hunk.old}
    return {
        start + offset: old.ids[before[keys] + offset]
        for start, keys in _paragraphs(words)
        if keys in before and len(keys) >= SHORTEST_MOVE
        for offset in range(len(keys))
        if before[keys] + offset in struck
    }


def _paragraphs(words: list[Word]) -> list[tuple[int, tuple[str, ...]]]:
    ends = [index for index, word in enumerate(words) if word.key == "\n"]
    starts = [0, *(end + 1 for end in ends)]
    bodies = ((start + (words[start].style == LABEL), end) for start, end in zip(starts, ends, strict=False))
    return [(start, tuple(word.key for word in words[start:end])) for start, end in bodies]


def words_by_origin(provenance: Provenance) -> dict[Entry | None, int]:
    """How many words of the latest wording each entry wrote, punctuation aside."""
    counts: dict[Entry | None, int] = {}
    version = provenance.versions[-1] or Version()
    for word, word_id in zip(version.words, version.ids, strict=True):
        if word.key[:1].isalnum() or word.key[-1:].isdigit():
            origin = provenance.origins[word_id]
            counts[origin] = counts.get(origin, 0) + 1
    return counts
