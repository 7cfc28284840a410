"""One measure for several groups, each as a point within its interval."""

import math
from collections.abc import Mapping
from typing import NamedTuple

from statutebook.analysis.across.comparing import ENOUGH_GAMES, Estimate
from statutebook.pages.charts.axes import Tick, round_step, spread

_MOST_DOTS = 40


class IntervalRow(NamedTuple):
    group: str
    value: str
    interval: tuple[str, str] | None
    games: int
    counted: int
    is_rough: bool
    at: float
    span: tuple[float, float] | None
    dots: tuple[float, ...]
    """The places of single games."""


class IntervalChart(NamedTuple):
    measure: str
    ticks: tuple[Tick, ...]
    rows: tuple[IntervalRow, ...]
    without: tuple[str, ...]
    """The groups for which there is nothing to count."""


def interval_chart(measure: str, estimates: Mapping[str, Estimate | None], is_share: bool) -> IntervalChart:
    known = {group: each for group, each in estimates.items() if each}
    greatest = max(each.by_game[-1] for each in known.values())
    step = 0.25 if is_share and not 0 < greatest < 0.5 else round_step(1.5 * greatest)
    steps = max(math.ceil(greatest / step), 1)

    def place(value: float) -> float:
        return round(100 * value / (step * steps), 1)

    def figure(value: float) -> str:
        return (
            f"{value:.0%}" if is_share else f"{value:,.{0 if greatest >= 30 else 1 if greatest >= 3 else 2}f}"
        )

    rows = (
        IntervalRow(
            group=group,
            value=figure(each.value),
            interval=each.interval and (figure(each.interval[0]), figure(each.interval[1])),
            games=len(each.by_game),
            counted=round(each.counted),
            is_rough=len(each.by_game) < ENOUGH_GAMES,
            at=place(each.value),
            span=each.interval and (place(each.interval[0]), place(each.interval[1])),
            dots=tuple(spread(sorted(set(map(place, each.by_game))), min(_MOST_DOTS, 800 // len(known)))),
        )
        for group, each in known.items()
    )
    values = (index * step for index in range(steps + 1))
    ticks = (Tick(f"{value:.0%}" if is_share else f"{value:g}", place(value)) for value in values)
    return IntervalChart(
        measure, tuple(ticks), tuple(rows), tuple(each for each in estimates if each not in known)
    )
