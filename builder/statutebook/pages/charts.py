"""The geometry of charts. Positions are percentages, so that a chart fits any width with its text unscaled."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from statutebook.analysis.standings import balances_by_turn
from statutebook.events import Number
from statutebook.record import Entry, Ledger, Record, Rule, Term

COLOURS = 8
MOST_RULES = 60
_CHARTED = {"enacted": "enacted", "reenacted": "enacted", "repealed": "repealed", "expired": "repealed"}


class Tick(NamedTuple):
    label: str
    at: float


class Line(NamedTuple):
    name: str
    points: str
    final: Number


@dataclass(frozen=True, slots=True)
class ScoreChart:
    lines: list[Line]
    """The leaders, as many as there are colours."""
    values: list[Tick]
    turns: list[Tick]
    history: dict[int, dict[str, Number]]
    players: list[str]


class Mark(NamedTuple):
    entry: Entry
    shape: str
    at: float


class Bar(NamedTuple):
    term: Term
    start: float
    width: float
    colour: int


def turn_position(turn: int, last: int) -> float:
    return round(100 * turn / max(last, 1), 2)


def turn_ticks(record: Record) -> list[Tick]:
    """Turns that go by their dates are marked with the year."""
    last = record.last_turn
    if last and not record.turn_name(last).startswith(record.period):
        dated = [(turn.number, turn.date.year) for turn in record.turns if turn.date]
        firsts = {year: number for number, year in reversed(dated)}
        step = max(1, int(_step(max(firsts) - min(firsts))))
        return [
            Tick(str(year), turn_position(firsts[year], last)) for year in sorted(firsts) if year % step == 0
        ]
    return [
        Tick(str(turn), turn_position(turn, last)) for turn in range(0, last + 1, max(1, int(_step(last))))
    ]


def score_chart(ledger: Ledger, record: Record) -> ScoreChart:
    history = balances_by_turn(ledger)
    figures = [float(balance) for balances in history.values() for balance in balances.values()]
    step = _step(max([*figures, 0]) - min([*figures, 0]))
    low, high = math.floor(min([*figures, 0]) / step), max(math.ceil(max([*figures, 0]) / step), 0)
    high += low == high

    def height(value: float) -> float:
        return round(100 * (high - value / step) / (high - low), 1)

    players = sorted(ledger.balances, key=lambda name: -ledger.balances[name])
    lines = []
    for name in players[:COLOURS]:
        levels = [
            (turn_position(turn, record.last_turn), height(float(at[name]))) for turn, at in history.items()
        ]
        lines.append(Line(name, _steps(levels), ledger.balances[name]))
    values = [Tick(f"{index * step:g}", height(index * step)) for index in range(low, high + 1)]
    return ScoreChart(lines, values, turn_ticks(record), history, players)


def sparklines(series: Sequence[Sequence[float]]) -> list[str]:
    """Polylines in a box of 100 by 30."""
    low, high = min(map(min, series), default=0), max(map(max, series), default=0)
    return [
        " ".join(
            f"{100 * index / (len(line) - 1):.0f},{29 - 28 * (value - low) / (high - low or 1):.0f}"
            for index, value in enumerate(line)
        )
        for line in series
    ]


def change_marks(record: Record) -> dict[Rule, list[Mark]]:
    """For each rule that changed in play, its changes that had an effect."""
    marks: dict[Rule, list[Mark]] = {rule: [] for rule in record.rules}
    for entry in record.entries:
        if entry.cause and entry.change != "unchanged":
            shape = (
                entry.change
                if entry.change in ("amended", "reverted")
                else _CHARTED.get(entry.change, "other")
            )
            marks[entry.rule].append(Mark(entry, shape, turn_position(entry.turn, record.last_turn)))
    return {rule: found for rule, found in marks.items() if found}


def busiest(marks: dict[Rule, list[Mark]]) -> dict[Rule, list[Mark]]:
    kept = set(sorted(marks, key=lambda rule: -len(marks[rule]))[:MOST_RULES])
    return {rule: found for rule, found in marks.items() if rule in kept}


def office_bars(record: Record) -> dict[str, list[Bar]]:
    """Turns are split evenly among their events, so that terms which begin and end in one turn still show."""
    moments: dict[int, float] = {}
    for turn in record.turns:
        in_turn = list(turn.placed_events)
        moments |= {placed.order: turn.number + index / len(in_turn) for index, placed in enumerate(in_turn)}
    first = record.terms[0].began.turn if record.terms else 0
    scale = 100 / (record.last_turn + 1 - first)
    holders = list(dict.fromkeys(term.holder for term in record.terms))
    bars: dict[str, list[Bar]] = {}
    for term in record.terms:
        start = moments[term.began.order]
        end = moments[term.ended.order] if term.ended else record.last_turn + 1
        bar = Bar(
            term,
            round((start - first) * scale, 2),
            round((end - start) * scale, 2),
            holders.index(term.holder) % COLOURS,
        )
        bars.setdefault(term.office, []).append(bar)
    return bars


def _step(extent: float) -> float:
    """A round step that cuts `extent` into about five parts."""
    if extent <= 0:
        return 1
    unit = 10.0 ** math.floor(math.log10(extent / 6))
    return next(unit * factor for factor in (1, 2, 5, 10, 20) if extent / (unit * factor) <= 6)


def _steps(levels: Sequence[tuple[float, float]]) -> str:
    """An SVG path that holds each level until the next."""
    path, last = [f"M0 {levels[0][1]:g}"], levels[0][1]
    for x, y in levels[1:]:
        if y != last:
            path.append(f"H{x:g}V{y:g}")
            last = y
    return "".join(path) + "H100"
