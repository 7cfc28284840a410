"""Events of elections and offices, and of choices among motions, which are counted as elections are."""

from typing import Literal

from statutebook.events.base import Event, Model, MotionEvent
from statutebook.events.values import Count, Name, Names, Text, Weight


class ElectionRound(Model):
    votes: dict[Name, Name] | None = None
    """Each voter's candidate."""
    tally: dict[Name, Weight] | None = None
    """Each candidate's total. Derived from `votes` if left out."""
    eliminated: Names = ()
    tie_break: Text | None = None
    """How a tie in this round was settled."""


class Election(MotionEvent):
    """An election over one or more rounds, to an office or for a prize."""

    type: Literal["election"] = "election"
    office: Name | None = None
    """The winner takes this office from whoever holds it."""
    title: Text | None = None
    candidates: Names = ()
    rounds: tuple[ElectionRound, ...] = ()
    weights: dict[Name, Weight] | None = None
    weighted_by: Name | None = None
    winner: Name | None = None
    """By default, whoever alone leads the last round."""
    until: Count | None = None
    """The turn at whose start the term ends."""


class Choice(Event):
    """Several motions compete, and at most one is carried. In its rounds the candidates are the motions' ids."""

    type: Literal["choice"] = "choice"
    title: Text | None = None
    motions: Names = ()
    """By default, all that are open."""
    rounds: tuple[ElectionRound, ...] = ()
    """Ayes that were cast on the motions are the votes of the first round. A round with other votes follows it."""
    weights: dict[Name, Weight] | None = None
    weighted_by: Name | None = None
    winner: Name | None = None
    """By default, the motion that alone leads the last round. After a tie there is none."""


class Appoint(MotionEvent):
    """A player takes an office without an election."""

    type: Literal["appoint"] = "appoint"
    office: Name
    player: Name
    reason: Text | None = None
    until: Count | None = None
    """The turn at whose start the term ends."""


class Vacate(MotionEvent):
    """The holder of an office gives it up, or is removed by impeachment."""

    type: Literal["vacate", "impeach"]
    office: Name
    reason: Text | None = None
