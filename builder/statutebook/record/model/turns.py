"""Events in their places, and the turns that they fall in."""

import datetime
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from statutebook import events as ev

if TYPE_CHECKING:
    from statutebook.record.model.arrangement import IntroductionChange
    from statutebook.record.model.motions import Appeal, Case, ChoiceCount, Motion
    from statutebook.record.model.offices import ElectionCount, Term
    from statutebook.record.model.players import DealHistory, Movement
    from statutebook.record.model.rules import Entry


@dataclass(eq=False, repr=False, slots=True)
class PlacedEvent:
    """One event in its place, with what the replay made of it."""

    order: int
    """The event's index in the game. An implied event shares the index of its trigger."""
    turn: int
    place: str
    event: ev.Event
    anchor: str | None = None
    """What pages and labels know it by: "e12" for a public event, and "p3" for a private one.

    Each kind is counted by itself, so that publishing private talk moves no other anchor."""
    implied: bool = False
    """The log has no such event: it follows from an earlier one, as an edict's lapse does."""
    opens_turn: bool = False
    motion: "Motion | None" = None
    appeal: "Appeal | None" = None
    case: "Case | None" = None
    entry: "Entry | None" = None
    introduction: "IntroductionChange | None" = None
    election: "ElectionCount | None" = None
    choice: "ChoiceCount | None" = None
    term: "Term | None" = None
    deal: "DealHistory | None" = None
    movements: "tuple[Movement, ...]" = ()
    labels: tuple[ev.Label, ...] = ()

    @property
    def words(self) -> str | None:
        """The event's main text, whatever its type."""
        fields = vars(self.event)
        return (
            self.entry.state.text
            if self.entry
            else fields.get("text") or fields.get("reason") or fields.get("title")
        )

    def __repr__(self) -> str:
        return f"<{self.event.type} at {self.place}>"


@dataclass(eq=False, slots=True)
class Turn:
    number: int
    player: str | None = None
    title: str | None = None
    date: datetime.date | None = None
    date_note: str | None = None
    attempts: list[list[PlacedEvent]] = field(default_factory=lambda: [[]])
    """More than one where the turn broke off and began again."""

    @property
    def placed_events(self) -> Iterator[PlacedEvent]:
        for attempt in self.attempts:
            yield from attempt

    @property
    def is_editorial(self) -> bool:
        """The statute was rearranged or restyled in it, and the law did not change."""
        marks = [
            change.is_editorial if (change := placed.entry or placed.introduction) else True
            for placed in self.placed_events
            if placed.entry or isinstance(placed.event, ev.Relabel | ev.Introduction)
        ]
        return self.number > 0 and bool(marks) and all(marks)
