"""Players, what they hold, and the deals between them."""

from dataclasses import dataclass, field

from statutebook import events as ev
from statutebook.events import Number
from statutebook.events.meta import MetaValues
from statutebook.record.model.turns import PlacedEvent


@dataclass(frozen=True, slots=True)
class Movement:
    placed: PlacedEvent
    currency: str
    player: str
    delta: Number
    balance: Number


@dataclass(eq=False, slots=True)
class Ledger:
    currency: str
    opening: dict[str, Number] = field(default_factory=dict)
    balances: dict[str, Number] = field(default_factory=dict)
    movements: list[Movement] = field(default_factory=list)


@dataclass(eq=False, slots=True)
class Player:
    name: str
    former_names: list[str] = field(default_factory=list)
    model: str | None = None
    meta: MetaValues = field(default_factory=dict)
    joined: int = 0
    left: int | None = None
    forfeited: bool = False


@dataclass(eq=False, slots=True)
class DealHistory:
    placed: PlacedEvent
    event: ev.Deal
    disclosures: list[PlacedEvent] = field(default_factory=list)
