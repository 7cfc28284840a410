"""Players and models over all their games."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from statutebook.analysis.across.summary import GameSummary
from statutebook.analysis.standings import Standing
from statutebook.text.order import natural_key


@dataclass(slots=True)
class Career:
    name: str
    seats: list[tuple[GameSummary, Standing]] = field(default_factory=list)

    @property
    def games(self) -> int:
        return len({game.id for game, _ in self.seats})

    @property
    def firsts(self) -> int:
        return sum(came_first(game, standing) for game, standing in self.seats)

    @property
    def cases_judged(self) -> int:
        return sum(game.cases_judged.get(standing.name, 0) for game, standing in self.seats)

    @property
    def dissent(self) -> float | None:
        sided = self.total("aye") + self.total("nay")
        return self.total("dissents") / sided if sided else None

    def total(self, figure: str) -> int:
        return sum(getattr(standing, figure) for _, standing in self.seats)


def came_first(game: GameSummary, standing: Standing) -> bool:
    """With the highest score. A tie counts only above zero, and only ahead of somebody."""
    if standing.rank != 1 or game.standings[-1].rank == 1:
        return False
    return game.standings[1].rank != 1 or (standing.score or 0) > 0


def careers(games: Sequence[GameSummary], name_of: Callable[[Standing], str | None]) -> list[Career]:
    found: dict[str, Career] = {}
    for game in games:
        for standing in game.standings:
            if name := name_of(standing):
                found.setdefault(name, Career(name)).seats.append((game, standing))
    return sorted(found.values(), key=lambda career: (natural_key(career.name), career.name))
