"""Motions, appeals, the votes on them, and cases."""

from dataclasses import dataclass, field
from typing import Literal

from statutebook import events as ev
from statutebook.events import Number
from statutebook.events.meta import MetaValues
from statutebook.record.model.offices import ElectionCount
from statutebook.record.model.rules import Entry, Rule
from statutebook.record.model.turns import PlacedEvent

MotionOutcome = Literal[
    "carried",
    "defeated",
    "not chosen",
    "tied",
    "overturned",
    "withdrawn",
    "vetoed",
    "out of order",
    "deleted",
    "closed",
    "undecided",
]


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

    @property
    def meta(self) -> MetaValues:
        """The fields of a result are not those of each vote that it lists."""
        return self.placed.event.meta or {} if isinstance(self.placed.event, ev.Ballot) else {}

    @property
    def from_comment(self) -> bool:
        return isinstance(self.placed.event, ev.Ballot) and self.placed.event.from_comment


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
    adoption_index: Number | None = None
    """Where the vote had one, `threshold` follows from it."""
    inquorate: bool = False

    @property
    def is_weighted(self) -> bool:
        return any(vote.weight != 1 for vote in self.votes)


@dataclass(eq=False, slots=True)
class ChoiceCount(ElectionCount):
    """A choice among motions. Its candidates are their ids."""

    index: int
    """Counted from 1 over the game."""
    motions: "dict[str, Motion]"
    votes: "list[list[tuple[Vote, Motion]]]"
    """For each round, its ballots with the motion that each was for. A voter's last one counts."""
    was_run_off: bool = False
    """A later choice settled its tie."""

    @property
    def is_weighted(self) -> bool:
        return any(vote.weight != 1 for votes in self.votes for vote, _ in votes)

    def outcome_of(self, motion: "Motion") -> MotionOutcome:
        if self.winner:
            return "carried" if motion.id == self.winner else "not chosen"
        return "tied" if motion.id in self.rounds[-1].leaders and not self.was_run_off else "not chosen"

    def share_of(self, motion: "Motion") -> tuple[Number, Number] | None:
        """Returns its votes and all the votes, in the last round in which it stood."""
        stood = next((each for each in self.rounds if motion.id in each.eliminated), self.rounds[-1])
        return (stood.tally.get(motion.id or "", 0), sum(stood.tally.values())) if stood.tally else None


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
    coauthors: list[str]
    placed_events: list[PlacedEvent] = field(default_factory=list)
    votes: list[Vote] = field(default_factory=list)
    divisions: list[Division] = field(default_factory=list)
    """More than one where the motion was put again."""
    dismissal: ev.Dismiss | None = None
    changes: list[Entry] = field(default_factory=list)
    appeals: "list[Appeal]" = field(default_factory=list)
    choice: ChoiceCount | None = None
    """The choice among motions that decided it, unless a division came after that."""
    counted_votes: int = 0
    """How many of its votes a division or a choice has counted."""

    @property
    def id(self) -> str | None:
        return self.event.id

    @property
    def turn(self) -> int:
        return self.placed.turn

    @property
    def division(self) -> Division | None:
        """The one that decided it."""
        return self.divisions[-1] if self.divisions and not self.choice else None

    @property
    def decision(self) -> PlacedEvent | None:
        """The result or the choice that decided it."""
        count = self.choice or self.division
        return count.placed if count else None

    @property
    def share(self) -> tuple[Number, Number] | None:
        """Its votes and all the votes, where a choice decided it."""
        return self.choice.share_of(self) if self.choice else None

    @property
    def uncounted_votes(self) -> list[Vote]:
        return self.votes[self.counted_votes :]

    @property
    def outcome(self) -> MotionOutcome:
        if self.dismissal:
            return _DISMISSED[self.dismissal.type]
        if self.choice and (outcome := self.choice.outcome_of(self)) != "carried":
            return outcome
        carried = self.division.carried if self.division else bool(self.choice or self.changes) or None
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
    "delete": "deleted",
    "close": "closed",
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


@dataclass(eq=False, slots=True)
class Case:
    """A judgement, with its people by their last names and the rules that it concerns."""

    index: int
    """Counted from 1 over the game."""
    placed: PlacedEvent
    event: ev.Judgement
    judge: str | None
    caller: str | None
    rules: dict[Rule, str | None] = field(default_factory=dict)
    """Those that the log lists, each with what was held for it."""

    @property
    def id(self) -> str | None:
        return self.event.id

    @property
    def turn(self) -> int:
        return self.placed.turn
