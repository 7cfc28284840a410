"""The record: a game's rules, turns, motions, ledgers and offices, linked to one another.

Outside the events themselves, a player goes by the last name that they took.
"""

import datetime
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import asdict, dataclass, field, replace
from functools import cached_property
from typing import Literal

from statutebook import events as ev
from statutebook.events import Number

Change = Literal[
    "enacted",
    "amended",
    "repealed",
    "transmuted",
    "reverted",
    "unchanged",
    "renumbered",
    "retitled",
    "reclassified",
    "reenacted",
    "expired",
]
MotionOutcome = Literal[
    "carried", "defeated", "overturned", "withdrawn", "vetoed", "out of order", "undecided"
]
_BY_DATE = {"month": "%B %Y", "year": "%Y"}


@dataclass(eq=False, slots=True)
class PlacedEvent:
    """One event in its place, with what the replay made of it."""

    order: int
    """The event's index in the game. An implied event shares the index of its trigger."""
    turn: int
    place: str
    event: ev.Event
    implied: bool = False
    """The log has no such event: it follows from an earlier one, as an edict's lapse does."""
    opens_turn: bool = False
    motion: "Motion | None" = None
    appeal: "Appeal | None" = None
    entry: "Entry | None" = None
    election: "Election | None" = None
    term: "Term | None" = None
    deal: "Deal | None" = None
    movements: "tuple[Movement, ...]" = ()
    rules: "tuple[Rule, ...]" = ()
    """The rules that a judgement concerns."""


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


@dataclass(frozen=True, slots=True)
class RuleState:
    number: str
    text: str | None
    """The last wording, for a rule out of force. None where it is not known."""
    in_force: bool = True
    mutable: bool | None = None
    title: str | None = None
    section: str | None = None
    power: Number | None = None
    law: str | None = None


@dataclass(eq=False, slots=True)
class Entry:
    """One step in a rule's history."""

    rule: "Rule"
    index: int
    """Counted from 1, oldest first."""
    change: Change
    state: RuleState
    """The rule after the change."""
    placed: PlacedEvent
    cause: ev.Cause | None
    """None for a starting rule."""
    by: str | None = None
    proposal: str | None = None
    undoes: "tuple[Entry, ...]" = ()
    undone_by: "Entry | None" = None

    @property
    def turn(self) -> int:
        return self.placed.turn

    @property
    def motion(self) -> "Motion | None":
        return self.placed.motion

    @property
    def previous(self) -> "Entry | None":
        return self.rule.history[self.index - 2] if self.index > 1 else None

    @property
    def overturned(self) -> bool:
        return self.undone_by is not None

    @property
    def restores(self) -> "Entry | None":
        """For a reversal that brings back the wording from before the entries undone, that wording's entry."""
        before = self.undoes[0].previous if self.undoes else None
        return before if before and before.state.text == self.state.text else None

    @property
    def is_adoption(self) -> bool:
        """A change made in play that had an effect and was not undone."""
        return self.cause is not None and self.change not in ("reverted", "unchanged") and not self.overturned


def undo(undone: tuple[Entry, ...], current: RuleState) -> RuleState:
    """Take back what `undone` changed and keep what has changed since. A text reworded since becomes unknown."""
    if (before := undone[0].previous) is None:
        return replace(current, in_force=False)
    old, new = asdict(before.state), asdict(undone[-1].state)
    taken_back = {name: value for name, value in old.items() if value != new[name]}
    if "text" in taken_back and current.text != new["text"]:
        taken_back["text"] = None
    return replace(current, **taken_back)


@dataclass(eq=False, slots=True)
class Rule:
    history: list[Entry] = field(default_factory=list)
    judgements: list[PlacedEvent] = field(default_factory=list)

    @property
    def state(self) -> RuleState:
        return self.history[-1].state

    @property
    def number(self) -> str:
        return self.state.number

    @property
    def former_numbers(self) -> list[str]:
        numbers = dict.fromkeys(entry.state.number for entry in self.history)
        return [number for number in numbers if number != self.number]

    @property
    def is_starting(self) -> bool:
        return self.history[0].cause is None

    @property
    def amendments(self) -> int:
        """How many changed the wording and stood."""
        return sum(entry.change == "amended" and entry.is_adoption for entry in self.history)

    @property
    def removal(self) -> Entry | None:
        """The entry that took it out of force, if it is."""
        last_in_force = max(entry.index for entry in self.history if entry.state.in_force)
        return None if self.state.in_force else self.history[last_in_force]

    def after_event(self, order: int) -> Entry | None:
        count = bisect_right(self.history, order, key=lambda entry: entry.placed.order)
        return self.history[count - 1] if count else None


@dataclass(eq=False, slots=True)
class Vote:
    by: str
    choice: str
    placed: PlacedEvent
    reason: str | None = None
    stated_weight: Number | None = None
    """The weight on the ballot itself."""
    weight: Number = 1
    """The weight that counts."""


@dataclass(frozen=True, slots=True)
class Tally:
    """On an appeal, the ayes are the votes to overturn."""

    ayes: Number
    nays: Number
    abstentions: Number = 0


@dataclass(eq=False, slots=True)
class Division:
    """The closing of a vote, on a motion or an appeal."""

    placed: PlacedEvent
    carried: bool
    tally: Tally | None
    """As the log states it, else as counted. None where there is neither."""
    counted: Tally | None
    """From each voter's last ballot. None where there are no ballots."""
    votes: list[Vote]
    threshold: ev.Threshold | None
    quorum: int | None
    seats: dict[str, Number]
    """Everyone seated at the close, with the weight that their vote would have."""
    weights: dict[str, Number] | None
    """The table of weights, where the vote had one."""
    follows: bool | None
    """Whether the tally carries under the threshold and quorum. None where that cannot be told."""

    @property
    def is_weighted(self) -> bool:
        return any(vote.weight != 1 for vote in self.votes)


@dataclass(eq=False, slots=True)
class Motion:
    index: int
    """Counted from 1 over the game."""
    placed: PlacedEvent
    event: ev.Move
    by: str | None
    kind: str
    text: str | None
    """The whole text moved, with any "replace this with that" applied."""
    targets: dict[str, Entry | None]
    """Each rule number named, and that rule's latest entry when the motion was moved."""
    seconders: list[str]
    placed_events: list[PlacedEvent] = field(default_factory=list)
    votes: list[Vote] = field(default_factory=list)
    divisions: list[Division] = field(default_factory=list)
    """More than one where the motion was put again."""
    dismissal: ev.Dismiss | None = None
    changes: list[Entry] = field(default_factory=list)
    appeals: "list[Appeal]" = field(default_factory=list)

    @property
    def id(self) -> str | None:
        return self.event.id

    @property
    def turn(self) -> int:
        return self.placed.turn

    @property
    def division(self) -> Division | None:
        return self.divisions[-1] if self.divisions else None

    @property
    def uncounted_votes(self) -> list[Vote]:
        """Those cast since the last division."""
        return self.votes[sum(len(division.votes) for division in self.divisions) :]

    @property
    def outcome(self) -> MotionOutcome:
        if self.dismissal:
            return _DISMISSED[self.dismissal.type]
        carried = self.division.carried if self.division else bool(self.changes) or None
        if carried is None:
            return "undecided"
        if not carried:
            return "defeated"
        return "overturned" if any(appeal.overturned for appeal in self.appeals) else "carried"

    @property
    def had_no_effect(self) -> bool:
        """It was carried in order to change the law, and the law did not change."""
        return (
            self.outcome in ("carried", "overturned")
            and self.kind in LAWMAKING
            and all(entry.change == "unchanged" for entry in self.changes)
        )


LAWMAKING = ("enact", "amend", "repeal", "transmute", "reenact", "renumber", "retitle")
_DISMISSED: dict[str, MotionOutcome] = {
    "withdraw": "withdrawn",
    "veto": "vetoed",
    "out_of_order": "out of order",
}


@dataclass(eq=False, slots=True)
class Appeal:
    index: int
    placed: PlacedEvent
    motion: Motion | None
    challengers: list[str] = field(default_factory=list)
    challenges: list[ev.Challenge] = field(default_factory=list)
    votes: list[Vote] = field(default_factory=list)
    division: Division | None = None
    reversals: list[Entry] = field(default_factory=list)

    @property
    def turn(self) -> int:
        return self.placed.turn

    @property
    def overturned(self) -> bool:
        return self.division is not None and self.division.carried

    @property
    def outcome(self) -> str:
        return "undecided" if self.division is None else "overturned" if self.overturned else "upheld"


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
    joined: int = 0
    left: int | None = None
    forfeited: bool = False


@dataclass(frozen=True, slots=True)
class Round:
    event: ev.ElectionRound
    votes: dict[str, str]
    tally: dict[str, Number]
    """As stated, else as counted."""
    counted: dict[str, Number] | None
    eliminated: tuple[str, ...]


@dataclass(eq=False, slots=True)
class Election:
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
    ending: str | None = None
    """In a few words, such as "impeached"."""


@dataclass(eq=False, slots=True)
class Deal:
    placed: PlacedEvent
    event: ev.Deal
    disclosures: list[PlacedEvent] = field(default_factory=list)


@dataclass(eq=False)
class Record:
    game: ev.Game
    period: str = "turn"
    start: ev.Start | None = None
    players: dict[str, Player] = field(default_factory=dict)
    names: dict[str, str] = field(default_factory=dict)
    """Each former name, and the name that its bearer took last."""
    renamings: list[tuple[int, str]] = field(default_factory=list)
    """The index of each renaming event, and the name given up."""
    turns: list[Turn] = field(default_factory=list)
    """Turn 0 is here only if something besides the start happened before the first turn."""
    placed_events: list[PlacedEvent] = field(default_factory=list)
    rules: list[Rule] = field(default_factory=list)
    entries: list[Entry] = field(default_factory=list)
    """Every rule's history, in the order of events."""
    motions: list[Motion] = field(default_factory=list)
    appeals: list[Appeal] = field(default_factory=list)
    ledgers: dict[str, Ledger] = field(default_factory=dict)
    elections: list[Election] = field(default_factory=list)
    terms: list[Term] = field(default_factory=list)
    deals: list[Deal] = field(default_factory=list)
    ending: ev.End | ev.Pause | None = None
    """The end, or a halt that play never resumed from. None where the log just stops."""

    def name(self, written: str) -> str:
        return self.names.get(written, written)

    def called(self, name: str, placed: PlacedEvent) -> str:
        """The name that a player went by at the time of `placed`."""
        if not self.renamings:
            return name
        later = (each for each in self.renamings if each[0] > placed.order and self.name(each[1]) == name)
        return next(later, (0, name))[1]

    @property
    def last_turn(self) -> int:
        return self.turns[-1].number if self.turns else 0

    @property
    def scores(self) -> dict[str, Number]:
        return self.ledgers[ev.POINTS].balances if ev.POINTS in self.ledgers else {}

    @property
    def winners(self) -> list[str]:
        return [self.name(name) for name in self.ending.winners] if isinstance(self.ending, ev.End) else []

    def turn_name(self, number: int) -> str:
        """Nobody knows a month or a year by its count from the start, so those go by their dates."""
        if not number:
            return "the opening"
        date = self.turn_dates.get(number)
        if date and self.period in _BY_DATE:
            return date.strftime(_BY_DATE[self.period])
        return f"{self.period} {number}"

    @cached_property
    def has_sessions(self) -> bool:
        return any(event.type == "session" for event in self.game.events)

    @cached_property
    def turn_dates(self) -> dict[int, datetime.date | None]:
        return {turn.number: turn.date for turn in self.turns}

    def rule_numbered(self, number: str, order: int) -> Entry | None:
        """What `number` meant just after an event: the rule in force with it, else the last to have it."""
        holders = (
            entry
            for rule, since in self._holders.get(number, {}).items()
            if since <= order and (entry := rule.after_event(order))
        )
        return max(
            holders,
            key=lambda entry: (entry.state.in_force and entry.state.number == number, entry.placed.order),
            default=None,
        )

    @cached_property
    def _holders(self) -> dict[str, dict[Rule, int]]:
        holders: dict[str, dict[Rule, int]] = {}
        for entry in self.entries:
            holders.setdefault(entry.state.number, {}).setdefault(entry.rule, entry.placed.order)
        return holders
