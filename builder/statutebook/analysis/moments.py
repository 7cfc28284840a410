"""Points and stretches of a game's time, as values that can be worded without the record."""

import datetime
from dataclasses import dataclass

from statutebook.record import Record

_KNOWN_BY_DATE = ("month", "year")


@dataclass(frozen=True, slots=True)
class Moment:
    turn: int
    """0 is the opening."""
    period: str
    """The game's word for a turn."""
    date: datetime.date | None = None
    """Only where the turn goes by its date: nobody knows a month by its count from the start."""


@dataclass(frozen=True, slots=True)
class Span:
    since: Moment
    until: Moment | None
    """None where it lasts to the end of the record."""


def moment(record: Record, turn: int) -> Moment:
    date = record.turn_dates.get(turn) if turn and record.period in _KNOWN_BY_DATE else None
    return Moment(turn, record.period, date)


def span(record: Record, since: int, until: int | None) -> Span:
    return Span(moment(record, since), None if until is None else moment(record, until))
