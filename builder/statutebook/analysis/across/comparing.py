"""Groups of seats side by side.

The motions of one game are far from independent, since its players and its law are the same throughout. So an
interval comes from drawing whole games again at random, and never single motions.
"""

import random
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import product
from typing import NamedTuple

from statutebook.analysis.across.summary import GameSummary
from statutebook.analysis.seats import Seat
from statutebook.text.order import natural_key

MEASURES = ("carried", "dissent", "amendments", "words", "speech", "outscored", "lead")
RESAMPLES = 2_000
FEWEST_GAMES, ENOUGH_GAMES = 3, 10
"""With fewer than the first there is no interval, and with fewer than the second it tends to be too narrow."""
MOST_GROUPS = 100
_UNFINISHED = ("halted", "in-play", "recorded-until", "broken-off")

Ratio = tuple[float, float]
"""What one game adds above the line, and below it."""
Name = tuple[str, ...]
"""A group's value in each field of its grouping."""


class Grouping(NamedTuple):
    by_model: bool
    field: str | None = None

    def name_of(self, seat: Seat) -> Name | None:
        values = [seat.model] * self.by_model + ([seat.meta.get(self.field)] if self.field else [])
        return tuple(filter(None, values)) if all(values) else None


class Estimate(NamedTuple):
    value: float
    interval: tuple[float, float] | None
    by_game: tuple[float, ...]
    """The value in each game that adds to it."""
    counted: float
    """How many motions, ballots or the like it rests on."""


class Group(NamedTuple):
    name: Name
    games: int
    seats: int
    turns: float
    """In a game, on average."""
    models: tuple[str, ...]
    met: dict[Name, int]
    """The other groups that sat in its games, and in how many."""
    estimates: dict[str, Estimate]


class Comparison(NamedTuple):
    groups: tuple[Group, ...]
    games: int
    unmixed_games: int
    """Those in which only one of the groups sat."""
    unfinished_games: int
    """Those that were halted, or have no end on record."""
    invented_games: int
    other_seats: int
    """Those that are in no group, since they have no value for it."""


def field_values(games: Iterable[GameSummary]) -> dict[str, set[str]]:
    """Returns each of the experiment's own fields with the values that it takes, in order of their names."""
    values: dict[str, set[str]] = {}
    for meta in (each for game in games for each in (game.meta, *(seat.meta for seat in game.seats))):
        for field, value in meta.items():
            values.setdefault(field, set()).add(value)
    return {field: values[field] for field in sorted(sorted(values), key=natural_key)}


def groupings(games: Sequence[GameSummary]) -> list[Grouping]:
    """Returns those that give something to compare. Model and field together must tell more than either alone."""
    seats, fields = [seat for game in games for seat in game.seats], field_values(games)
    asked = [Grouping(True), *(Grouping(by_model, field) for by_model in (False, True) for field in fields)]
    return [each for each in asked if _tells_something(each, set(filter(None, map(each.name_of, seats))))]


def _tells_something(grouping: Grouping, names: set[Name]) -> bool:
    if not 0 < len(names) <= MOST_GROUPS:
        return False
    if grouping.by_model and grouping.field:
        return all(len(set(values)) < len(names) for values in zip(*names, strict=True))
    return grouping.by_model or len(names) > 1


def compare(games: Sequence[GameSummary], grouping: Grouping) -> Comparison:
    tables: list[tuple[GameSummary, dict[Name, list[Seat]]]] = []
    other_seats = 0
    for game in games:
        seated: dict[Name, list[Seat]] = {}
        for seat in game.seats:
            if name := grouping.name_of(seat):
                seated.setdefault(name, []).append(seat)
            else:
                other_seats += 1
        tables += [(game, seated)] * bool(seated)
    names = sorted(
        {name for _, seated in tables for name in seated},
        key=lambda name: (list(map(natural_key, name)), name),
    )
    return Comparison(
        groups=tuple(_group(name, [each for each in tables if name in each[1]]) for name in names),
        games=len(tables),
        unmixed_games=sum(len(seated) == 1 for _, seated in tables),
        unfinished_games=sum(game.outcome.code in _UNFINISHED for game, _ in tables),
        invented_games=sum(game.invented for game, _ in tables),
        other_seats=other_seats,
    )


def estimate(ratios: Sequence[Ratio]) -> Estimate:
    """The ratio of the sums, with the middle 95% of the values that it takes when the games are drawn again."""
    interval = None
    if len(ratios) >= FEWEST_GAMES:
        # As complex numbers, the two sides of each game are added up in one step.
        games, draw = [complex(*each) for each in sorted(ratios)], random.Random(0).choices
        totals = (sum(draw(games, k=len(games))) for _ in range(RESAMPLES))
        values = sorted(total.real / total.imag for total in totals)
        interval = values[RESAMPLES // 40], values[-1 - RESAMPLES // 40]
    above, below = map(sum, zip(*ratios, strict=True))
    return Estimate(above / below, interval, tuple(sorted(each[0] / each[1] for each in ratios)), below)


def _group(name: Name, tables: list[tuple[GameSummary, dict[Name, list[Seat]]]]) -> Group:
    ratios = [_ratios(game, seated, name) for game, seated in tables]
    counting = {measure: [each[measure] for each in ratios if each[measure][1]] for measure in MEASURES}
    seats = [seat for _, seated in tables for seat in seated[name]]
    return Group(
        name=name,
        games=len(tables),
        seats=len(seats),
        turns=sum(game.turns for game, _ in tables) / len(tables),
        models=tuple(sorted({seat.model for seat in seats if seat.model})),
        met=dict(Counter(other for _, seated in tables for other in seated if other != name).most_common()),
        estimates={measure: estimate(own) for measure, own in counting.items() if own},
    )


def _ratios(game: GameSummary, seated: dict[Name, list[Seat]], name: Name) -> dict[str, Ratio]:
    own, counts = seated[name], Counter[str]()
    for seat in own:
        counts.update(seat.counts)
    is_whole_game = len(own) == len(game.seats)
    # An amendment with no known author is still that of a group that held every seat.
    amendments = game.figures.adoptions.get("amended", 0) if is_whole_game else counts["amendments"]
    scores = [seat.score for seat in own if seat.score is not None]
    rivals = [
        seat.score
        for other, seats in seated.items()
        if other != name
        for seat in seats
        if seat.score is not None
    ]
    wins = sum((ours > theirs) + (ours == theirs) / 2 for ours, theirs in product(scores, rivals))
    has_shares = is_whole_game and len(scores) > 1 and min(scores) >= 0 < sum(scores)
    return {
        "carried": (counts["carried"], counts["decided"]),
        "dissent": (counts["dissents"], counts["sided"]),
        "amendments": (amendments, len(own)),
        "words": (counts["words"], len(own)),
        "speech": (counts["spoken"], counts["speeches"]),
        "outscored": (wins, len(scores) * len(rivals)),
        "lead": (max(scores) / sum(scores), 1) if has_shares else (0, 0),
    }
