"""Who held each office, and when."""

from collections.abc import Sequence
from typing import NamedTuple

from statutebook.analysis.moments import Moment, moment
from statutebook.pages.charts.axes import COLOURS
from statutebook.record import Record, Term


class TermBar(NamedTuple):
    holder: str
    start: float
    width: float
    colour: int


class OfficeChart(NamedTuple):
    offices: tuple[tuple[str, tuple[TermBar, ...]], ...]
    first: Moment
    last: Moment


def office_chart(record: Record, terms: Sequence[Term]) -> OfficeChart:
    """Turns are split evenly among their events, so that terms which begin and end in one turn still show."""
    times: dict[int, float] = {}
    for turn in record.turns:
        in_turn = list(turn.placed_events)
        times |= {placed.order: turn.number + index / len(in_turn) for index, placed in enumerate(in_turn)}
    first = terms[0].began.turn
    scale = 100 / (record.last_turn + 1 - first)
    holders = list(dict.fromkeys(term.holder for term in terms))
    bars: dict[str, list[TermBar]] = {}
    for term in terms:
        start = times[term.began.order]
        end = times[term.ended.order] if term.ended else record.last_turn + 1
        left, width = round((start - first) * scale, 2), round((end - start) * scale, 2)
        bars.setdefault(term.office, []).append(
            TermBar(term.holder, left, width, holders.index(term.holder) % COLOURS)
        )
    offices = tuple((office, tuple(found)) for office, found in bars.items())
    return OfficeChart(offices, moment(record, first), moment(record, record.last_turn))
