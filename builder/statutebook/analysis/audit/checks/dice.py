"""Each die shows a face that it has, and the one that the seed gives it."""

import re
from collections.abc import Sequence
from copy import copy
from random import Random

from statutebook import events as ev
from statutebook.analysis.audit.findings import Checked, Finding, Results, Unchecked
from statutebook.record import Record

_MOST_MISSING = 5
_WITNESSES = 8
"""How many later throws are asked whether the log has lost its place in the sequence."""


def check(record: Record) -> Results:
    seed = record.start.seed if record.start else None
    throws = [(placed, placed.event) for placed in record.placed_events if isinstance(placed.event, ev.Roll)]
    rolls = [roll for _, roll in throws]
    replayed = 0
    if seed is not None:
        gap = next((placed.order for placed in record.placed_events if placed.event.type == "gap"), None)
        replayed = sum(gap is None or placed.order < gap for placed, _ in throws)
        dice = Random(int(seed) if re.fullmatch(r"-?[0-9]+", seed) else seed)
        for index, (placed, roll) in enumerate(throws[:replayed]):
            if (due := dice.randint(1, roll.sides)) != roll.value:
                yield Finding.at(placed, "die-mismatch", roll=roll, due=due)
                dice = _regained(dice, roll, rolls[index + 1 : min(index + 1 + _WITNESSES, replayed)])
    for placed, roll in throws[replayed:]:
        if not 1 <= roll.value <= roll.sides:
            yield Finding.at(placed, "die-out-of-range", roll=roll)
    yield Checked(replayed, "dice")
    if unreplayed := len(throws) - replayed:
        yield Unchecked("dice-without-seed" if seed is None else "dice-after-gap", unreplayed)


def _regained(dice: Random, odd: ev.Roll, later: Sequence[ev.Roll]) -> Random:
    """The dice moved on past any throws that the log lacks, so that one omission is reported once."""
    ahead = copy(dice)
    for _ in range(_MOST_MISSING + 1):
        trial = copy(ahead)
        if all(trial.randint(1, roll.sides) == roll.value for roll in later):
            return ahead
        ahead.randint(1, odd.sides)
    return dice
