"""Which proposal made each rule change, where the sources or the settings say so."""

import datetime
import re
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from statutebook import events as ev
from statutebook.importers.proposals.docket import Docket, Proposal, time_of
from statutebook.importers.proposals.placing import Chronology
from statutebook.importers.settings import Settings
from statutebook.problems import BadInput, quoted
from statutebook.text.tokens import words

_PREFIX = re.compile(r"(?i)^(?:proposal|proposition|prop|motion|no|p)?[ .#-]*0*(?=\d)")
_SHORTEST_COMMIT = 7
_QUOTED = re.compile(r"(?:[\"“«]|(?<!\w)['‘]|\[\[)(.+?)(?:[\"”»]|['’](?!\w)|\]\])")
_UNDOING = re.compile(r"(?i)\b(?:revert|und[oi]|repeal|fail|reject|typo|fix)")
_SAME_DAY = datetime.timedelta(days=1)
_LATEST_ENTRY = datetime.timedelta(days=45)


class Attribution(NamedTuple):
    proposal: Proposal
    is_inferred: bool = False


Attributions = dict[int, Attribution]
"""By the index of a rule change in the history."""


def number_key(number: str) -> str:
    """The same for "#12", "P012" and "Proposal 12"."""
    return _PREFIX.sub("", number).casefold()


def rule_changes(history: Sequence[ev.Event]) -> dict[int, ev.RuleChange]:
    return {index: event for index, event in enumerate(history) if isinstance(event, ev.RuleChange)}


def stated_links(
    changes: Mapping[int, ev.RuleChange], docket: Docket, chronology: Chronology
) -> tuple[Attributions, dict[int, str]]:
    """The links, and what speaks against each proposal that a change names in vain."""
    # Of those that have had one number, a change means the one that carried.
    carried_last = sorted(docket.proposals, key=lambda each: each.is_carried)
    by_number = {number_key(each.id): each for each in carried_last if each.is_numbered}
    by_title: dict[tuple[str, ...], list[Proposal]] = {}
    for proposal in (
        each for each in docket.proposals if each.motion.title and _may_have_effect(each, docket)
    ):
        by_title.setdefault(tuple(words(proposal.motion.title or "")), []).append(proposal)
    by_commit: dict[str, list[Proposal]] = {}
    for proposal in docket.proposals:
        if proposal.commit and _may_have_effect(proposal, docket):
            by_commit.setdefault(proposal.commit[:_SHORTEST_COMMIT], []).append(proposal)
    links: Attributions = {}
    doubts = {}
    for index, change in changes.items():
        source = change.source or ""
        applied = by_commit.get(source[:_SHORTEST_COMMIT], [])
        named = by_number.get(number_key(change.proposal or ""))
        # A commit that applied several proposals does not say which change is whose.
        if len(applied) == 1 and source.startswith(applied[0].commit or ""):
            links[index] = Attribution(applied[0])
        elif named and (objection := _objection(named, chronology.times[index], docket)):
            doubts[index] = objection
        elif named:
            links[index] = Attribution(named)
        elif titled := _by_quoted_title(change, by_title, chronology.times[index]):
            links[index] = Attribution(titled)
    return links, doubts


def _by_quoted_title(
    change: ev.RuleChange, by_title: Mapping[tuple[str, ...], list[Proposal]], changed: datetime.datetime
) -> Proposal | None:
    """A summary such as 'Enacted "Later tea"' names one proposal, unless it undoes it or quotes several."""
    summary = change.reason or ""
    named = [each for title in _QUOTED.findall(summary) for each in by_title.get(tuple(words(title)), ())]
    timely = [
        each
        for each in named
        if not each.made or changed.year == 1 or time_of(each.made) - changed < _SAME_DAY
    ]
    return (
        timely[0]
        if len(timely) == 1 and not change.proposal and not _UNDOING.search(_QUOTED.sub("", summary))
        else None
    )


def _objection(proposal: Proposal, changed: datetime.datetime, docket: Docket) -> str | None:
    """A game that begins again uses its numbers again."""
    if proposal.made and changed.year > 1 and time_of(proposal.made) - changed > _LATEST_ENTRY:
        return "which is dated long after this change"
    return (
        None
        if _may_have_effect(proposal, docket)
        else "which the record of proposals does not show as carried"
    )


def _may_have_effect(proposal: Proposal, docket: Docket) -> bool:
    return proposal.is_carried or not (proposal.decision or docket.has_outcomes)


class Rulings:
    """The links that game.yml confirms or forbids."""

    def __init__(self, settings: Settings, docket: Docket, changes: Mapping[int, ev.RuleChange]) -> None:
        self.settings, self.docket, self.changes = settings, docket, changes
        self.proposals = {
            number_key(each.id): each for each in sorted(docket.proposals, key=lambda each: each.is_carried)
        }
        self.forbidden = {
            (index, proposal)
            for proposal, target in self._each("forbid")
            for index in self._changes("forbid", proposal, target)
        }

    def confirm(self, links: Attributions, chronology: Chronology) -> None:
        """A commit stands for all its changes. A rule stands for those that are linked, or else its next."""
        for proposal, target in self._each("confirm"):
            if not _may_have_effect(proposal, self.docket):
                raise self._refuse("confirm", proposal.id, f"proposal {quoted(proposal.id)} did not carry")
            indexes = self._changes("confirm", proposal, target)
            if self.changes[indexes[0]].rule == target or _is_new_number(self.changes[indexes[0]], target):
                linked = [index for index in indexes if index in links and links[index].proposal is proposal]
                indexes = linked or self._next_revision(indexes, proposal, chronology)
            links.update(dict.fromkeys(indexes, Attribution(proposal)))

    def _next_revision(self, indexes: list[int], proposal: Proposal, chronology: Chronology) -> list[int]:
        made = proposal.made
        later = [index for index in indexes if not made or chronology.is_since(index, made)]
        if not later or (not made and len({self.changes[index].source for index in later}) > 1):
            what = f"no single change to that rule follows proposal {quoted(proposal.id)}"
            raise self._refuse("confirm", proposal.id, what)
        return [index for index in later if self.changes[index].source == self.changes[later[0]].source]

    def _each(self, ruling: str) -> Iterator[tuple[Proposal, str]]:
        for number, targets in getattr(self.settings.options.links, ruling).items():
            if (proposal := self.proposals.get(number_key(number))) is None:
                raise self._refuse(ruling, number, f"there is no proposal {quoted(number)}")
            yield from ((proposal, target) for target in targets)

    def _changes(self, ruling: str, proposal: Proposal, target: str) -> list[int]:
        indexes = [
            index
            for index, change in self.changes.items()
            if target == change.rule
            or _is_new_number(change, target)
            or (len(target) >= _SHORTEST_COMMIT and (change.source or "").startswith(target))
        ]
        if not indexes:
            raise self._refuse(ruling, proposal.id, f"no change is to a rule or in a commit {quoted(target)}")
        return indexes

    def _refuse(self, ruling: str, number: str, what: str) -> BadInput:
        mend = "write a proposal's number, then the rules or commits, as in 12: [109, 303f6ac]"
        return BadInput(self.settings.problem(("links", ruling, number), what, mend))


def _is_new_number(change: ev.RuleChange, number: str) -> bool:
    return isinstance(change, ev.Renumber) and change.to == number


def credited(change: ev.RuleChange, link: Attribution) -> ev.RuleChange:
    """The motion now says who and what was behind the change."""
    if link.is_inferred:
        return change.model_copy(update={"motion": link.proposal.id, "link_inferred": True})
    motion = link.proposal.motion
    superseded = {"proposal": None, "proposal_title": None, "by": None if motion.by else change.by}
    is_repeated = change.reason in (motion.title, f"Co-authored by {', '.join(motion.coauthors)}")
    return change.model_copy(
        update=superseded | {"motion": motion.id} | ({"reason": None} if is_repeated else {})
    )
