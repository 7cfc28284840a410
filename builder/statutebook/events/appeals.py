"""Events of an appeal against a verdict."""

from typing import Annotated, Literal

from statutebook.events.base import Event, MotionEvent
from statutebook.events.threshold import ThresholdOrPhrase
from statutebook.events.values import Name, Names, Text, Weight, one_of

AppealChoice = Annotated[
    Literal["overturn", "uphold", "abstain", "absent"], one_of("overturn", "uphold", "abstain", "absent")
]


class Challenge(MotionEvent):
    """A player disputes a verdict. Further challengers join the appeal that is open."""

    type: Literal["appeal"] = "appeal"
    by: Name
    reason: Text | None = None


class AppealBallot(Event):
    """One player's vote on the open appeal."""

    type: Literal["appeal_ballot"] = "appeal_ballot"
    by: Name
    choice: AppealChoice
    weight: Weight | None = None
    reason: Text | None = None


class AppealResult(Event):
    """The open appeal is decided. `revert` events record what that undoes."""

    type: Literal["appeal_result"] = "appeal_result"
    outcome: Annotated[Literal["overturned", "upheld"], one_of("overturned", "upheld")] | None = None
    """What became of the verdict."""
    votes: dict[Name, AppealChoice] | None = None
    overturn: Weight | None = None
    uphold: Weight | None = None
    threshold: ThresholdOrPhrase | None = None
    challengers: Names = ()


class SetAside(MotionEvent):
    """A ruling is struck out after an appeal."""

    type: Literal["set_aside"] = "set_aside"
    text: Text | None = None
    """The ruling's words."""
    rules: Names = ()
    """The rules restored as a result."""
