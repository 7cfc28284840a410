"""Players and models over all their games."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from statutebook.analysis.across.summary import GameSummary
from statutebook.analysis.seats import Seat
from statutebook.analysis.standings import Standing
from statutebook.text.order import natural_key

_SHARED = 1 / 3
"""Of the smaller of two casts."""


@dataclass(slots=True)
class Career:
    name: str
    seats: list[tuple[GameSummary, Standing]] = field(default_factory=list)
    is_model: bool = False

    @property
    def games(self) -> int:
        return len({game.id for game, _ in self.seats})

    @property
    def counted_seats(self) -> list[Seat]:
        """Each of its seats, with that seat's counts and its own fields."""
        return [seat for game, standing in self.seats for seat in game.seats if seat.name == standing.name]

    @property
    def wins(self) -> int:
        return sum(standing.won for _, standing in self._contested)

    @property
    def firsts(self) -> int:
        return sum(came_first(game, standing) for game, standing in self._contested)

    @property
    def _contested(self) -> list[tuple[GameSummary, Standing]]:
        """A model that holds every seat cannot lose."""
        return [
            (game, standing)
            for game, standing in self.seats
            if not self.is_model or any(each.model != self.name for each in game.standings)
        ]

    @property
    def cases_judged(self) -> int:
        return sum(game.cases_judged.get(standing.name, 0) for game, standing in self.seats)

    @property
    def dissent(self) -> float | None:
        """Of the ayes and nays in votes that decided something."""
        sided = sum(seat.counts.get("sided", 0) for seat in self.counted_seats)
        return self.total("dissents") / sided if sided else None

    def total(self, figure: str) -> int:
        return sum(getattr(standing, figure) for _, standing in self.seats)


def came_first(game: GameSummary, standing: Standing) -> bool:
    """With the highest score. A tie counts only above zero, and only ahead of somebody."""
    if standing.rank != 1 or game.standings[-1].rank == 1:
        return False
    return game.standings[1].rank != 1 or (standing.score or 0) > 0


def models(games: Sequence[GameSummary]) -> list[Career]:
    found: dict[str, Career] = {}
    for game in games:
        for standing in game.standings:
            if standing.model:
                found.setdefault(standing.model, Career(standing.model, is_model=True)).seats.append(
                    (game, standing)
                )
    return _in_order(found.values())


def players(games: Sequence[GameSummary]) -> list[Career]:
    """Seats are one player's if they have one name and one model, in games of one circle."""
    circles = _circles(games)
    found: dict[tuple[str, str | None, str], Career] = {}
    for game in games:
        for standing in game.standings:
            key = standing.name, standing.model, circles[game.origin]
            found.setdefault(key, Career(standing.name)).seats.append((game, standing))
    return _in_order(found.values())


def _circles(games: Sequence[GameSummary]) -> dict[str, str]:
    """Gives each origin the first of its circle. Two are of one circle if they share many of their names."""
    casts: dict[str, set[str]] = {}
    for game in games:
        casts.setdefault(game.origin, set()).update(standing.name for standing in game.standings)
    circles: dict[str, set[str]] = {}
    found = {}
    for origin, cast in casts.items():
        kindred = (
            first
            for first, names in circles.items()
            if len(names & cast) >= max(2, min(len(names), len(cast)) * _SHARED)
        )
        found[origin] = next(kindred, origin)
        circles.setdefault(found[origin], set()).update(cast)
    return found


def _in_order(careers: Iterable[Career]) -> list[Career]:
    return sorted(careers, key=lambda career: (natural_key(career.name), career.name, -career.games))
