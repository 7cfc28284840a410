"""What came of a game, a motion, a change or a deal. Every page takes its labels from here."""

import datetime
import re
from dataclasses import dataclass, replace
from typing import Literal, Self

from statutebook import events as ev
from statutebook.record import Change, DealHistory, Division, Entry, Motion, Record, Rule, Tally
from statutebook.text.sameness import same_wording

_LENGTH_LIMIT = re.compile(
    r"\b(turn|round|session|time)s?[ _-](limit|cap)|\bmax\w*[ _-](turn|round)s", re.IGNORECASE
)


@dataclass(frozen=True, slots=True)
class GameOutcome:
    code: Literal[
        "won",
        "no-winner",
        "full-length",
        "halted",
        "in-play",
        "recorded-until",
        "broken-off",
        "no-log",
        "unreadable",
    ]
    """A partial record, such as an import, cannot tell whether play goes on: it is only "recorded-until"."""
    winners: tuple[str, ...] = ()
    reason: str | None = None
    is_halt: bool = False
    """The log closes with a halt, so play could still resume."""
    as_of: datetime.date | None = None
    """The last date in the log of a game that has no end on record."""


def game_outcome(record: Record) -> GameOutcome:
    game, ending = record.game, record.ending
    if game.log is None:
        return GameOutcome("no-log")
    if ending is None:
        if game.conventions.records_end and not game.unfinished:
            return GameOutcome("broken-off")
        return GameOutcome("recorded-until" if record.unrecorded else "in-play", as_of=last_date(record))
    if record.winners:
        return GameOutcome("won", tuple(record.winners), ending.reason)
    is_halt = not isinstance(ending, ev.End)
    if _LENGTH_LIMIT.search(ending.reason or ""):
        return GameOutcome("full-length", reason=ending.reason, is_halt=is_halt)
    return GameOutcome("halted" if is_halt else "no-winner", reason=ending.reason, is_halt=is_halt)


def last_date(record: Record) -> datetime.date | None:
    return max((event.date for event in record.game.events if event.date), default=None)


@dataclass(frozen=True, slots=True)
class ChangeStatus:
    code: Change | Literal["starting", "restored", "struck-out", "merged", "tidied"]
    on_appeal: bool = False
    """It is a reversal that an appeal ordered."""
    overturned: bool = False
    """It was itself reversed later."""
    editorial: bool = False
    """It only rearranged or restyled the law."""

    @property
    def as_made(self) -> Self:
        return replace(self, overturned=False)


def change_status(entry: Entry) -> ChangeStatus:
    if entry.change == "reverted":
        code: Literal["restored", "struck-out"] = "restored" if entry.state.in_force else "struck-out"
        return ChangeStatus(code, entry.cause == "appeal", entry.overturned)
    if entry.merged_into:
        return ChangeStatus("merged", overturned=entry.overturned)
    return ChangeStatus(
        entry.change if entry.cause else "starting", False, entry.overturned, entry.is_editorial
    )


MotionCode = Literal[
    "carried",
    "no-effect",
    "overturned",
    "undone",
    "partly-undone",
    "defeated",
    "not-chosen",
    "tied",
    "withdrawn",
    "vetoed",
    "out-of-order",
    "deleted",
    "closed",
    "undecided",
]


@dataclass(frozen=True, slots=True)
class MotionStatus:
    code: MotionCode
    """An overturned motion lost an appeal. An undone one did not, yet its changes were reversed."""


def motion_status(motion: Motion) -> MotionStatus:
    outcome = motion.outcome
    if outcome == "out of order":
        return MotionStatus("out-of-order")
    if outcome == "not chosen":
        return MotionStatus("not-chosen")
    if outcome != "carried":
        return MotionStatus(outcome)
    if motion.had_no_effect:
        return MotionStatus("no-effect")
    undone = {entry.overturned for entry in motion.changes if entry.change not in ("unchanged", "reverted")}
    if True in undone:
        return MotionStatus("partly-undone" if False in undone else "undone")
    return MotionStatus("carried")


@dataclass(frozen=True, slots=True)
class Purpose:
    """What a motion is to do, as in "moves to …". The rules that it names are left to follow."""

    code: str


def motion_purpose(motion: Motion) -> Purpose:
    return Purpose(motion.kind)


@dataclass(frozen=True, slots=True)
class VoteCount:
    tally: Tally
    weighted: bool

    @property
    def closeness(self) -> float:
        """From 0 where one side had every vote, to 1 for a tie."""
        sides = self.tally.ayes, self.tally.nays
        return float(min(sides) / max(sides)) if all(sides) else 0


def vote_count(division: Division) -> VoteCount | None:
    """A tally without ballots is by weight if the vote had a table of weights."""
    if division.tally is None:
        return None
    return VoteCount(division.tally, division.is_weighted if division.votes else bool(division.weights))


@dataclass(frozen=True, slots=True)
class VoteShare:
    """What a motion got in a choice among several."""

    votes: ev.Number
    of: ev.Number
    weighted: bool


def motion_count(motion: Motion) -> VoteCount | VoteShare | None:
    if motion.choice:
        share = motion.share
        return VoteShare(*share, motion.choice.is_weighted) if share else None
    return vote_count(motion.division) if motion.division else None


@dataclass(frozen=True, slots=True)
class Rewordings:
    """How often a rule's words changed in a way that stood."""

    amendments: int
    reenactments: int
    """Those in new words."""
    overturned: int
    """Amendments that did not stand."""

    @property
    def count(self) -> int:
        return self.amendments + self.reenactments


def rewordings(rule: Rule) -> Rewordings:
    reenactments = sum(
        entry.change == "reenacted"
        and entry.is_adoption
        and entry.previous is not None
        and not same_wording(entry.state.text, entry.previous.state.text)
        for entry in rule.history
    )
    overturned = sum(entry.change == "amended" and entry.overturned for entry in rule.history)
    return Rewordings(rule.amendments, reenactments, overturned)


@dataclass(frozen=True, slots=True)
class DealStatus:
    code: Literal["public", "sealed", "partly-disclosed", "disclosed"]


def deal_status(deal: DealHistory) -> DealStatus:
    """A disclosure that gives terms of its own makes only those public."""
    if not deal.event.sealed:
        return DealStatus("public")
    if any(isinstance(each.event, ev.Disclose) and each.event.terms is None for each in deal.disclosures):
        return DealStatus("disclosed")
    return DealStatus("partly-disclosed" if deal.disclosures else "sealed")


@dataclass(frozen=True, slots=True)
class NoEffect:
    """Why a carried motion or a recorded change left the law as it was."""

    code: Literal[
        "refused",
        "no-such-rule",
        "not-in-force",
        "recorded-twice",
        "same-wording",
        "already-out-of-force",
        "already-mutable",
        "already-immutable",
        "already-so",
        "unexplained",
    ]
    rule: str | None = None
    """The rule that was missing, or the one on which a refusal rests."""
    reason: str | None = None
    """A refusal's own words."""


def why_no_effect(motion: Motion) -> NoEffect | None:
    if not motion.had_no_effect:
        return None
    for placed in motion.placed_events:
        if isinstance(refusal := placed.event, ev.Refusal) and refusal.of == "change":
            return NoEffect("refused", refusal.authority, refusal.reason)
    if motion.changes:
        return why_unchanged(motion.changes[0])
    for number, target in motion.targets.items():
        if motion.kind != "enact" and (target is None or not target.state.in_force):
            return NoEffect("no-such-rule" if target is None else "not-in-force", number)
    return NoEffect("unexplained")


def why_unchanged(entry: Entry) -> NoEffect:
    event, previous = entry.placed.event, entry.previous
    if isinstance(event, ev.Amend):
        is_repeat = previous is not None and entry.motion is not None and previous.motion is entry.motion
        return NoEffect("recorded-twice" if is_repeat else "same-wording")
    if isinstance(event, ev.Repeal | ev.Expire):
        return NoEffect("already-out-of-force")
    if isinstance(event, ev.Transmute):
        return NoEffect("already-mutable" if entry.state.mutable else "already-immutable")
    return NoEffect("already-so")
