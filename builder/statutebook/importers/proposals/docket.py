"""What every reader of proposals hands to the merge."""

import datetime
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any

from pydantic import ValidationError

from statutebook import events as ev
from statutebook.events.play import Unrecorded

UNPUBLISHED = "Messages that are not published"
SIDES = {"ayes": "aye", "nays": "nay", "abstentions": "abstain"}
"""Each side of a tally, with the ballot that counts for it."""
SIDE_OF = {choice: side for side, choice in SIDES.items()}
DISMISSALS = {"withdrawn": "withdraw", "vetoed": "veto", "closed": "close", "deleted": "delete"}
Moment = datetime.date | datetime.datetime
"""A day, or an aware time where the source knows it."""
Times = Mapping[str, datetime.datetime]
"""The time of each revision that knows it, by id."""


class BadCell(Exception):
    def __init__(self, what: str, mend: str) -> None:
        super().__init__(what, mend)
        self.what, self.mend = what, mend


def web_address(text: str | None) -> str | None:
    """None for what cannot be linked to."""
    with suppress(ValidationError):
        return ev.Move(url=text).url
    return None


def day_of(moment: Moment | None) -> datetime.date | None:
    return moment.date() if isinstance(moment, datetime.datetime) else moment


def time_of(moment: Moment) -> datetime.datetime:
    """A day counts as its last instant, so that it follows all that is known to have happened on it."""
    if isinstance(moment, datetime.datetime):
        return moment
    return datetime.datetime.combine(moment, datetime.time.max, datetime.UTC)


@dataclass(frozen=True, slots=True)
class Dated:
    event: ev.Event
    moment: Moment | None
    """Where it belongs in the history. The event's own date may be vaguer."""
    earliest: Moment | None = None
    """If this is set, it is known only to have happened between then and `moment`."""


@dataclass(eq=False, slots=True)
class Proposal:
    motion: ev.Move
    made: Moment | None
    sequel: list[Dated] = field(default_factory=list)
    """Its discussion, ballots and results, in order."""
    commit: str | None = None
    """The revision that applied it, or the start of its id, where the source says."""
    rules: tuple[str, ...] = ()
    """The rules that the source lists it as being about."""
    is_numbered: bool = True
    """Its id is the game's own number for it, which the history of the rules may cite."""
    is_hearsay: bool = False
    """It is only a number that somebody seemed to vote on, and is left out unless another source knows it."""
    other_id: str | None = None
    """What it goes by if another proposal has its id, such as "PR 10"."""

    @property
    def id(self) -> str:
        assert self.motion.id
        return self.motion.id

    @property
    def decision(self) -> Dated | None:
        endings = (each for each in reversed(self.sequel) if isinstance(each.event, ev.Result | ev.Dismiss))
        return next(endings, None)

    @property
    def is_carried(self) -> bool:
        event = self.decision and self.decision.event
        return isinstance(event, ev.Result) and event.outcome == "carried"

    @property
    def has_debate(self) -> bool:
        notes = (each.event for each in self.sequel if isinstance(each.event, ev.Note))
        return self.has(ev.Speech) or any(note.kind == "debate" for note in notes)

    @property
    def ballots(self) -> list[ev.Ballot]:
        return [each.event for each in self.sequel if isinstance(each.event, ev.Ballot)]

    def drop(self, kind: type[ev.Event]) -> None:
        self.sequel = [each for each in self.sequel if not isinstance(each.event, kind)]

    def has(self, kind: type[ev.Event]) -> bool:
        return any(isinstance(each.event, kind) for each in self.sequel)

    def add(self, kind: type[ev.Event], moment: Moment | None, /, **fields: Any) -> None:
        self.sequel.append(Dated(kind(**{"date": day_of(moment)} | fields), moment))


def read_at(proposal: Proposal, place: str) -> Proposal:
    """Gives the proposal, and all that followed it, the place where it was read unless they have one."""
    where = {"source": place}
    proposal.motion = proposal.motion if proposal.motion.source else proposal.motion.model_copy(update=where)
    proposal.sequel = [
        each if each.event.source else replace(each, event=each.event.model_copy(update=where))
        for each in proposal.sequel
    ]
    return proposal


@dataclass(slots=True)
class Docket:
    proposals: list[Proposal] = field(default_factory=list)
    others: list[Dated] = field(default_factory=list)
    """Events that belong to no proposal, such as judgements."""
    has_outcomes: bool = True
    """A proposal without a decision is still open. Otherwise nobody knows what became of it."""
    has_defeats: bool = False
    tells_of_proposals: bool = False
    """It says more of them than the history of the rules does, so changes may be matched with their words."""
    is_empty_list: bool = False
    """It was plainly a list of proposals, with none in it as yet."""
    counts_reactions: bool = False
    """Some of its tallies are counts of thumbs."""
    read: list[ev.SourcePart] = field(default_factory=list)
    """For the account of the import."""
    named: dict[str, str] = field(default_factory=dict)
    """Numbers that were mentioned as proposals' and not read as any, each with the first place."""
    notices: dict[str, list[str]] = field(default_factory=dict)
    """Titled lists of what the user should check."""

    @property
    def unrecorded(self) -> tuple[Unrecorded, ...]:
        """What the sources never held. None of them says who was seated, or what every proposal did."""
        voted_on = [each for each in self.proposals if each.has(ev.Result)]
        lacks: dict[Unrecorded, bool] = {
            "ballots": not (self.proposals and all(each.has(ev.Ballot) for each in voted_on)),
            "outcomes": not self.has_outcomes,
            "defeats": not self.has_defeats,
            "debate": not any(each.has_debate for each in self.proposals),
            "links": True,
            "roster": True,
        }
        return tuple(kind for kind, is_lacking in lacks.items() if is_lacking)

    def notice(self, title: str, line: str) -> None:
        """A line may be given twice, and is shown once."""
        self.notices.setdefault(title, []).append(line)
