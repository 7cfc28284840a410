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


@dataclass(eq=False, slots=True)
class ElectionCount:
    placed: PlacedEvent
    event: ev.Election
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
