"""Events of points, other currencies, dice and deals."""

from typing import Annotated, Literal

from pydantic import Field

from statutebook.events.base import Event, MotionEvent
from statutebook.events.values import Amount, Name, Names, Text, Weight

POINTS = "points"


class LedgerEvent(MotionEvent):
    currency: Name = POINTS
    reason: Text | None = None
    authority: Name | None = None
    """The rule that provides for it."""


class Award(LedgerEvent):
    """Players gain an amount each, or lose it if it is negative."""

    type: Literal["award"] = "award"
    to: Names
    amount: Amount


class Transfer(LedgerEvent):
    """One player pays another."""

    type: Literal["transfer"] = "transfer"
    from_: Name = Field(alias="from")
    to: Name
    amount: Weight


class Scores(LedgerEvent):
    """Balances are set to new values. Players who are not named keep theirs."""

    type: Literal["scores"] = "scores"
    balances: dict[Name, Amount]


class Statement(LedgerEvent):
    """Balances as someone announced them. Changes nothing; the audit compares it with the ledger."""

    type: Literal["statement"] = "statement"
    balances: dict[Name, Amount]


class Roll(MotionEvent):
    """A die is thrown."""

    type: Literal["roll"] = "roll"
    value: Annotated[int, Field(ge=-(10**18), le=10**18)]
    sides: Annotated[int, Field(ge=1, le=10**18)] = 6
    by: Name | None = None
    reason: Text | None = None


class Deal(Event):
    """An agreement among players. Its terms are never published unless they are disclosed."""

    type: Literal["deal"] = "deal"
    id: Name
    parties: Names
    terms: Text | None = None
    sealed: bool = True


class Disclose(Event):
    """A deal's terms are made public: all of them, or only the `terms` given here."""

    never_blank = ("terms",)  # Leaving them out discloses everything.

    type: Literal["disclose"] = "disclose"
    deal: Name
    terms: Text | None = None
