"""What each seat did in its game, in the counts that groups of seats are compared by."""

import hashlib
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass

from statutebook import events as ev
from statutebook.analysis.game_analysis import GameAnalysis
from statutebook.analysis.standings import ballots_cast
from statutebook.events.meta import meta_text
from statutebook.text.tokens import words

_LONGEST_VALUE = 60
_PASSED = ("carried", "overturned")
_DECIDED = (*_PASSED, "defeated", "not chosen", "tied")


@dataclass(frozen=True, slots=True)
class Seat:
    name: str
    model: str | None
    meta: dict[str, str]
    """Its own fields, and those of its game."""
    score: float | None
    counts: dict[str, int]


def seats(analysis: GameAnalysis) -> list[Seat]:
    record = analysis.record
    counts: dict[str | None, Counter[str]] = {name: Counter() for name in record.players}
    # Where only the motions that carried are on record, their share says nothing.
    for motion in () if "defeats" in record.unrecorded else record.motions:
        if motion.by in counts and motion.outcome in _DECIDED:
            counts[motion.by].update(decided=1, carried=int(motion.outcome in _PASSED))
    for _, vote, is_dissent in ballots_cast(record):
        if is_dissent is not None:
            counts[vote.by]["sided"] += 1
            counts[vote.by]["dissents"] += is_dissent
    for entry in record.entries:
        if entry.by in counts and entry.change == "amended" and entry.is_adoption:
            counts[entry.by]["amendments"] += 1
    for event in record.game.events:
        if isinstance(event, ev.Speech) and not event.is_private and (by := record.name(event.by)) in counts:
            counts[by]["speeches"] += 1
            counts[by]["spoken"] += len(event.text.split() if event.text.isascii() else words(event.text))
    return [
        Seat(
            each.name,
            each.model,
            shown_values(record.game.info.meta | record.players[each.name].meta),
            None if each.score is None else float(each.score),
            dict(counts[each.name], words=each.words),
        )
        for each in analysis.standings
    ]


def shown_values(meta: Mapping[str, object]) -> dict[str, str]:
    """A long value, such as a prompt, is cut short, and its checksum keeps it apart from others that begin alike."""
    shown = {}
    for key, value in meta.items():
        text = " ".join(meta_text(value).split())
        if len(text) > _LONGEST_VALUE:
            text = f"{text[:_LONGEST_VALUE]}… ({hashlib.sha256(text.encode()).hexdigest()[:6]})"
        shown[key] = text
    return {key: text for key, text in shown.items() if text}
