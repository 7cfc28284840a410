"""Players and models over all their games."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from statutebook.analysis.across.summary import GameSummary
from statutebook.analysis.standings import Seat
from statutebook.text.order import natural_key


@dataclass(slots=True)
class Career:
    name: str
    seats: list[tuple[GameSummary, Seat]] = field(default_factory=list)

    @property
    def games(self) -> int:
        return len({game.id for game, _ in self.seats})

    @property
    def firsts(self) -> int:
        """Seats that ended with the highest score, in games where the scores were not all equal."""
        return sum(seat.rank == 1 and game.seats[-1].rank != 1 for game, seat in self.seats)

    @property
    def dissent(self) -> float | None:
        sided = self.total("aye") + self.total("nay")
        return self.total("dissents") / sided if sided else None

    def total(self, figure: str) -> int:
        return sum(getattr(seat, figure) for _, seat in self.seats)


def careers(games: Sequence[GameSummary], name_of: Callable[[Seat], str | None]) -> list[Career]:
    found: dict[str, Career] = {}
    for game in games:
        for seat in game.seats:
            if name := name_of(seat):
                found.setdefault(name, Career(name)).seats.append((game, seat))
    return sorted(found.values(), key=lambda career: (natural_key(career.name), career.name))
