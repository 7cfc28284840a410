"""Scales and their ticks."""

import math
from typing import NamedTuple, TypeVar

from statutebook.analysis.moments import moment
from statutebook.record import Record

T = TypeVar("T")
COLOURS = 8


class Tick(NamedTuple):
    label: str
    at: float


def turn_position(turn: int, last: int) -> float:
    return round(100 * turn / max(last, 1), 2)


def turn_ticks(record: Record) -> tuple[Tick, ...]:
    """Turns that go by their dates are marked with the year."""
    last = record.last_turn
    if moment(record, last).date:
        firsts = {turn.date.year: turn.number for turn in reversed(record.turns) if turn.date}
        step = max(1, int(round_step(max(firsts) - min(firsts))))
        marked = [(year, firsts[year]) for year in sorted(firsts) if year % step == 0]
    else:
        marked = [(turn, turn) for turn in range(0, last + 1, max(1, int(round_step(last))))]
    return tuple(Tick(str(label), turn_position(turn, last)) for label, turn in marked)


def spread(points: list[T], most: int) -> list[T]:
    """No more than `most`, evenly from the first to the last."""
    if len(points) <= most:
        return points
    return [points[index * (len(points) - 1) // (most - 1)] for index in range(most)]


def round_step(extent: float) -> float:
    """One that cuts `extent` into about five parts."""
    if extent <= 0:
        return 1
    unit = 10.0 ** math.floor(math.log10(extent / 6))
    return next(unit * factor for factor in (1, 2, 5, 10, 20) if extent / (unit * factor) <= 6)
