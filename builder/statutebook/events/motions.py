"""Events of the floor: motions, debate, votes and rulings."""

from typing import Annotated, Literal

from pydantic import BeforeValidator

from statutebook.events.base import Event, Model, MotionEvent
from statutebook.events.changes import Wording
from statutebook.events.threshold import ThresholdOrPhrase
from statutebook.events.values import Count, Name, Names, Recipients, Text, WebAddress, Weight, one_of

_AYES = dict.fromkeys(("yes", "y", "yea", "for", "true"), "aye")
_NAYS = dict.fromkeys(("no", "n", "against", "false"), "nay")
_OUTCOMES = dict.fromkeys(("passed", "adopted"), "carried") | dict.fromkeys(
    ("failed", "rejected"), "defeated"
)
_KINDS = {"add": "enact", "new": "enact", "amendment": "amend"}

Choice = Annotated[
    Literal["aye", "nay", "abstain"],
    one_of("aye", "nay", "abstain", synonyms=_AYES | _NAYS | {"present": "abstain"}),
]
Outcome = Annotated[Literal["carried", "defeated"], one_of("carried", "defeated", synonyms=_OUTCOMES)]


def _fold_kind(kind: object) -> object:
    return _KINDS.get(kind.strip().lower(), kind.lower()) if isinstance(kind, str) else kind


class VoteTerms(Model):
    """How a vote is counted. A result's terms replace its motion's."""

    threshold: ThresholdOrPhrase | None = None
    adoption_index: Weight | None = None
    """In place of a threshold: the ayes must outweigh the nays, and be at least this many times as heavy."""
    quorum: Count | None = None
    """How many players must vote or abstain."""
    weights: dict[Name, Weight] | None = None
    weighted_by: Name | None = None
    """A currency whose balances are the weights."""
    weighted: bool | None = None
    """False counts every ballot as one, whatever weights are given."""


class ProposedEdit(Model):
    """What a motion would do to one rule, against the law that its author had before them."""

    rule: Name
    to: Name | None = None
    """The number that it would take, if that is another."""
    title: Text | None = None
    before: Text | None = None
    """Left out for a new rule."""
    after: Text | None = None
    """Left out for a repeal."""


class Move(Event, Wording, VoteTerms):
    """A motion is put before the players."""

    type: Literal["motion"] = "motion"
    id: Name | None = None
    """The proposal number, or any label by which later events name the motion."""
    by: Name | None = None
    kind: Annotated[Name, BeforeValidator(_fold_kind)] | None = None
    """enact, amend, repeal, transmute, or a word of the game's own."""
    rules: Names = ()
    """The rules that it would change."""
    title: Text | None = None
    rationale: Text | None = None
    coauthors: Names = ()
    seconders: Names = ()
    law: Name | None = None
    """The kind of law that it would make, such as "edict"."""
    prose: bool = False
    """The text and title are the proposal's own, as in "Amend rule 5 by…", and not those of a rule."""
    pull_request: Name | None = None
    """The number of the pull request that it was."""
    url: WebAddress | None = None
    """Where it can be read at its source."""
    edits: tuple[ProposedEdit, ...] = ()


class Second(MotionEvent):
    """A player seconds a motion."""

    type: Literal["second"] = "second"
    by: Name


class Dismiss(MotionEvent):
    """A motion is withdrawn, vetoed, ruled out of order, deleted, or closed with no decision on record."""

    type: Literal["withdraw", "veto", "out_of_order", "delete", "close"]
    by: Name | None = None
    reason: Text | None = None


class Speech(MotionEvent):
    """Something said in debate."""

    type: Literal["speech"] = "speech"
    by: Name
    text: Text
    round: Count | None = None
    to: Recipients = ()
    """Those who alone could see it. This makes the speech private."""

    @property
    def is_private(self) -> bool:
        return bool(self.to)


class Ballot(MotionEvent):
    """One player's vote on a motion."""

    type: Literal["ballot"] = "ballot"
    by: Name
    choice: Choice
    weight: Weight | None = None
    reason: Text | None = None
    from_comment: bool = False
    """It was read from a review, or from a comment such as "+1"."""


class Result(MotionEvent, VoteTerms):
    """The vote on a motion closes. What is left out is derived from the ballots and the threshold."""

    type: Literal["result"] = "result"
    outcome: Outcome | None = None
    votes: dict[Name, Choice] | None = None
    """Ballots in short: each voter's choice."""
    ayes: Weight | None = None
    nays: Weight | None = None
    abstentions: Weight | None = None
    inquorate: bool = False
    """Too few voted. The motion is defeated unless it is put again."""
    url: WebAddress | None = None
    """Where the result was announced."""


class Ruling(MotionEvent):
    """The judge states what follows from a motion."""

    type: Literal["ruling"] = "ruling"
    text: Text
    by: Name | None = None
    outcome: Outcome | None = None
    """The outcome as the judge understood it."""
    next_player: Name | None = None


class Refusal(MotionEvent):
    """A consequence was not applied, for instance because it would break a cap."""

    type: Literal["refusal"] = "refusal"
    kind: Name
    """A few words by which refusals are counted, such as "rule cap"."""
    of: Annotated[Literal["change", "award", "enforcement"], one_of("change", "award", "enforcement")] = (
        "change"
    )
    """What was refused: a rule change, an award, or to enforce a rule."""
    reason: Text
    authority: Name | None = None
    details: tuple[Text, ...] = ()
