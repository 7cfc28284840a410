"""Elections and terms of office."""

from dataclasses import dataclass
from typing import Literal

from statutebook import events as ev
from statutebook.events import Number
from statutebook.record.model.turns import PlacedEvent

TermEnding = Literal["impeached", "vacated", "expired", "left", "renewed", "succeeded"]


@dataclass(frozen=True, slots=True)
class Round:
    event: ev.ElectionRound
    votes: dict[str, str]
    tally: dict[str, Number]
    """As stated, else as counted."""
    counted: dict[str, Number] | None
    eliminated: tuple[str, ...]

    @property
    def leaders(self) -> list[str]:
        tally = {name: total for name, total in self.tally.items() if name not in self.eliminated}
        most = max(tally.values(), default=0)
        return [name for name, total in tally.items() if total == most]


@dataclass(eq=False, slots=True)
class ElectionCount:
    placed: PlacedEvent
    event: ev.Election | ev.Choice
    candidates: list[str]
    """Those that the log lists."""
    rounds: list[Round]
    winner: str | None
    seats: dict[str, Number]


@dataclass(eq=False, slots=True)
class Term:
    office: str
    holder: str
    began: PlacedEvent
    until: int | None
    ended: PlacedEvent | None = None
    ending: TermEnding | None = None
