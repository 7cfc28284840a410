"""Balances over a game."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from statutebook.analysis.moments import Moment, moment
from statutebook.analysis.standings import balances_by_turn, leading_holders
from statutebook.events import POINTS, Number
from statutebook.pages.charts.axes import COLOURS, Tick, round_step, spread, turn_position, turn_ticks
from statutebook.pages.links import GameLinks
from statutebook.pages.views import Href
from statutebook.record import Ledger, Record

MOST_TURNS = 200
"""Of a longer history, evenly spaced turns are listed. Other currencies than points list fewer."""


class Series(NamedTuple):
    name: str
    path: str
    final: Number


class BalanceRow(NamedTuple):
    at: Moment
    href: Href | None
    balances: tuple[Number, ...]


class ScoreChart(NamedTuple):
    currency: str
    series: tuple[Series, ...]
    """The leaders, as many as there are colours."""
    holders: int
    values: tuple[Tick, ...]
    turns: tuple[Tick, ...]
    rows: tuple[BalanceRow, ...]
    is_sampled: bool


def score_chart(ledger: Ledger, record: Record, to: GameLinks) -> ScoreChart | None:
    holders = leading_holders(record, ledger)
    if not (leaders := holders[:COLOURS]):
        return None
    history = balances_by_turn(ledger, leaders)
    figures = [0, *(float(balance) for balances in history.values() for balance in balances.values())]
    step = round_step(max(figures) - min(figures))
    low, high = math.floor(min(figures) / step), math.ceil(max(figures) / step)
    high += low == high

    def height(value: float) -> float:
        return round(100 * (high - value / step) / (high - low), 1)

    def series(name: str) -> Series:
        levels = [
            (turn_position(turn, record.last_turn), height(float(history[turn][name]))) for turn in drawn
        ]
        return Series(name, _steps(levels), ledger.balances[name])

    drawn = spread(list(history), 2 * MOST_TURNS)
    listed = spread(list(history), MOST_TURNS if ledger.currency == POINTS else MOST_TURNS // 4)
    return ScoreChart(
        currency=ledger.currency,
        series=tuple(map(series, leaders)),
        holders=len(holders),
        values=tuple(Tick(f"{index * step:g}", height(index * step)) for index in range(low, high + 1)),
        turns=turn_ticks(record),
        rows=tuple(
            BalanceRow(moment(record, turn), to.turn(turn) if turn else None, tuple(history[turn].values()))
            for turn in listed
        ),
        is_sampled=len(listed) < len(history),
    )


def sparklines(series: Sequence[Sequence[float]]) -> tuple[str, ...]:
    """Polylines in a box of 100 by 30."""
    low, high = min(map(min, series), default=0), max(map(max, series), default=0)
    return tuple(
        " ".join(
            f"{100 * index / (len(line) - 1):.0f},{29 - 28 * (value - low) / (high - low or 1):.0f}"
            for index, value in enumerate(line)
        )
        for line in series
    )


def _steps(levels: Sequence[tuple[float, float]]) -> str:
    """An SVG path that holds each level until the next."""
    path, last = [f"M0 {levels[0][1]:g}"], levels[0][1]
    for x, y in levels[1:]:
        if y != last:
            path.append(f"H{x:g}V{y:g}")
            last = y
    return "".join(path) + "H100"
