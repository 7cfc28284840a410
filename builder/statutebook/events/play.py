"""Events of the course of play: its start and end, turns, and who is at the table."""

from typing import Annotated, Literal

from pydantic import AfterValidator

from statutebook.events.base import Event, Model, MotionEvent
from statutebook.events.changes import StartingRule
from statutebook.events.values import Amount, Count, Date, Name, Names, Text

FORMAT = 1
NO_AWARDS, REASONING, TOOL = "no awards", "reasoning", "tool"
"""Kinds of note."""

Unrecorded = Literal["ballots", "outcomes", "defeats", "debate", "links", "roster"]


def _readable(version: int) -> int:
    if version != FORMAT:
        raise ValueError(f"this release reads format {FORMAT} and not {version}, upgrade Statutebook")
    return version


class Conventions(Model):
    """What the engine that wrote a log promises of it. The audit holds a game only to its own."""

    first_proposal: Count | None = None
    """Proposals are numbered in sequence from here."""
    largest_award: Count | None = None
    """No single event moves a score by more."""
    declares_awards: bool = False
    """Each motion that changes the law is followed by an award, a refusal, or a note of kind "no awards"."""
    cites_thresholds: bool = False
    """Each threshold names the rule that sets it."""
    records_end: bool = False
    """A finished log closes with an end or a halt."""


class Start(Event):
    """The table and the law as play begins. If present, it is the first event."""

    type: Literal["start"] = "start"
    format: Annotated[int, AfterValidator(_readable)] = FORMAT
    players: Names = ()
    officials: Names = ()
    """People who speak, judge or veto but hold no seat."""
    offices: Names = ()
    """Needed only for two offices so alike that one would be taken for a misspelling."""
    rules: tuple[StartingRule, ...] = ()
    ordered: bool = False
    """The rules stand as they are listed, and not by number. Any 'parent' or 'before' implies it."""
    cited_by_position: bool = False
    """Players cite the fourth rule under the fifth as "5.4", whatever its number."""
    scores: dict[Name, Amount] | None = None
    seed: Name | None = None
    """The dice are successive `random.Random(seed).randint(1, sides)` in Python."""
    unrecorded: tuple[Unrecorded, ...] = ()
    """What the record never held, or held only in part, so that nothing is concluded from its absence."""
    survivors_before: Date | None = None
    """Before this date, the record has only those rules that were still in force on it."""
    conventions: Conventions | None = None


class NewTurn(Event):
    """A turn or session begins. The same number again begins a second attempt at it."""

    type: Literal["turn", "session"] = "turn"
    number: Count | None = None
    """By default, one more than the last."""
    player: Name | None = None
    title: Text | None = None


class Seat(Event):
    """A player joins, leaves or forfeits."""

    type: Literal["join", "leave", "forfeit"]
    player: Name
    reason: Text | None = None


class Rename(Event):
    """A player changes name and keeps their record."""

    type: Literal["rename"] = "rename"
    player: Name
    to: Name


class Absence(MotionEvent):
    """A player fails to act when called on."""

    type: Literal["absence"] = "absence"
    player: Name
    phase: Name | None = None
    """What they were called on to do, such as "vote"."""
    reason: Text | None = None
    consecutive: Count | None = None


class Note(MotionEvent):
    """Anything that no other event fits."""

    type: Literal["note"] = "note"
    text: Text
    title: Text | None = None
    by: Name | None = None
    kind: Name | None = None
    """A word for programs. A model's "reasoning", and a call of a "tool", are shown as what they are."""
    verbatim: bool = False
    """Show the text as it is, in a fixed-width face."""
    private: bool = False
    """Only its author could see it."""

    @property
    def working(self) -> str | None:
        """Its kind, if that is reasoning or a call of a tool."""
        kind = (self.kind or "").lower()
        return kind if kind in (REASONING, TOOL) else None

    @property
    def is_verbatim(self) -> bool:
        return self.verbatim or self.working == TOOL

    @property
    def is_private(self) -> bool:
        return self.private


class Withheld(Event):
    """Stands in a published log for a private speech or note, so that sequence numbers still run on."""

    type: Literal["withheld"] = "withheld"


class Pause(Event):
    """Play halts or resumes, or the record has a gap."""

    type: Literal["halt", "resume", "gap"]
    reason: Text | None = None


class End(Event):
    """The game is over."""

    type: Literal["end"] = "end"
    winners: Names = ()
    reason: Text | None = None
