"""One docket from several. What they say of one proposal is merged, and each disagreement is reported."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Any

from statutebook import events as ev
from statutebook.importers.proposals.counting import DISAGREEMENTS, disagree, score_of, tally_of
from statutebook.importers.proposals.docket import DISMISSALS, Dated, Docket, Proposal, day_of, time_of
from statutebook.importers.proposals.linking import number_key
from statutebook.importers.spellings import spelling_key
from statutebook.text.tokens import words

_DISMISSED = {event: outcome for outcome, event in DISMISSALS.items()}
_OF_A_MOTION = ("by", "coauthors", "seconders", "pull_request")
_OF_ITS_WORDS = ("title", "text", "rationale", "url", "edits")
_OF_A_CASE = ("by", "caller", "called", "question", "verdict", "text", "rules", "arguments", "date", "url")


def combined(dockets: Sequence[Docket]) -> Docket:
    """The earlier docket stands where two disagree."""
    whole, kept = Docket(), _Kept()
    for docket in dockets:
        for title, lines in docket.notices.items():
            whole.notices.setdefault(title, []).extend(lines)
        # A source that uses a number twice means two proposals.
        carried_first = sorted(docket.proposals, key=lambda each: not each.is_carried)
        merged = {each for each in carried_first if _is_merged(each, kept, whole)}
        fresh = [each for each in docket.proposals if each not in merged]
        kept.add(fresh)
        whole.proposals += fresh
        whole.read += docket.read
        whole.named = docket.named | whole.named
    whole.others = _cases([each for docket in dockets for each in docket.others], whole)
    telling = [each for each in dockets if each.proposals]
    whole.has_outcomes = all(each.has_outcomes for each in telling) or all(
        each.decision for each in whole.proposals
    )
    for trait in ("has_defeats", "tells_of_proposals", "is_empty_list", "counts_reactions"):
        setattr(whole, trait, any(getattr(each, trait) for each in dockets))
    return whole


class _Kept:
    """The proposals so far, by each sign that another source could mean the same one."""

    def __init__(self) -> None:
        self.by_sign: dict[tuple[str, object], list[Proposal]] = {}
        self.ids: dict[str, Proposal] = {}

    def add(self, proposals: Sequence[Proposal]) -> None:
        # Where ids clash, the game's own numbers come first, and of those the one that carried.
        for proposal in sorted(proposals, key=lambda each: (not each.is_numbered, not each.is_carried)):
            rival = self.ids.get(number_key(proposal.id))
            if rival and proposal.is_numbered and not proposal.other_id and not rival.is_numbered:
                self._rename(rival)
            elif rival and (proposal.other_id or not proposal.is_numbered):
                self._rename(proposal)
            self.ids[number_key(proposal.id)] = proposal
        for proposal in proposals:
            for sign in _signs(proposal):
                self.by_sign.setdefault(sign, []).append(proposal)

    def same_as(self, other: Proposal) -> Proposal | None:
        near = (each for sign in _signs(other) for each in self.by_sign.get(sign, ()))
        same = [each for each in dict.fromkeys(near) if _is_same(each, other)]
        # Of those that have had one number, the likeliest is the one that fared alike.
        return max(same[::-1], key=lambda each: outcome_of(each) == outcome_of(other), default=None)

    def _rename(self, proposal: Proposal) -> None:
        id_ = proposal.other_id or f"unnumbered {len(self.ids) + 1}"
        proposal.motion, proposal.is_numbered = proposal.motion.model_copy(update={"id": id_}), False
        self.ids[number_key(id_)] = proposal


def _signs(proposal: Proposal) -> Iterator[tuple[str, object]]:
    motion = proposal.motion
    signs = {
        "number": number_key(proposal.id),
        "pull request": motion.pull_request,
        "commit": (proposal.commit or "")[:7],
        "title": tuple(words(motion.title or "")),
    }
    return ((name, value) for name, value in signs.items() if value)


def _is_same(one: Proposal, other: Proposal) -> bool:
    ours, theirs = one.motion, other.motion
    if ours.pull_request and theirs.pull_request:
        return ours.pull_request == theirs.pull_request
    if one.commit and other.commit:
        return other.commit.startswith(one.commit) or one.commit.startswith(other.commit)
    same_number = number_key(one.id) == number_key(other.id)
    if one.is_numbered and other.is_numbered:
        return same_number
    same_title = bool(ours.title) and words(ours.title or "") == words(theirs.title or "")
    # A pull request's own number, or a row's position, may match a proposal's number by chance.
    if same_number and (one.is_numbered or other.is_numbered):
        return same_title or (bool(ours.by) and ours.by == theirs.by)
    days = day_of(one.made), day_of(other.made)
    is_timely = days[0] is None or days[1] is None or abs((days[0] - days[1]).days) <= 7
    return same_title and is_timely and (ours.by == theirs.by or None in (ours.by, theirs.by))


def _is_merged(other: Proposal, kept: _Kept, docket: Docket) -> bool:
    if proposal := kept.same_as(other):
        merge_into(proposal, other, docket)
    return bool(proposal)


def merge_into(proposal: Proposal, other: Proposal, docket: Docket, compare_words: bool = True) -> None:
    """Gives the proposal what it lacks."""
    ours, theirs = proposal.motion, other.motion
    if ours.by and theirs.by and spelling_key(ours.by) != spelling_key(theirs.by):
        disagree(proposal, docket, "Its author", (ours.by, ours), (theirs.by, theirs))
    days = [each.date for each in (ours, theirs) if each.date and not (each.date_note or each.pull_request)]
    if len(days) == 2 and abs((days[0] - days[1]).days) > 1:
        disagree(proposal, docket, "Its date", (ours.date, ours), (theirs.date, theirs))
    for name in ("title", "text") if compare_words else ():
        if all(both := [words(getattr(each, name) or "") for each in (ours, theirs)]) and both[0] != both[1]:
            docket.notice(DISAGREEMENTS, f"proposal {proposal.id}: its {name} is another in {theirs.source}")
    is_deleted = outcome_of(proposal) == "deleted"
    _fill(proposal, other, _OF_A_MOTION if is_deleted else _OF_A_MOTION + _OF_ITS_WORDS)
    _decide(proposal, other, docket)
    if outcome_of(proposal) == "deleted" and not is_deleted:
        proposal.motion = proposal.motion.model_copy(update=dict.fromkeys(_OF_ITS_WORDS) | {"edits": ()})
        proposal.sequel = [each for each in proposal.sequel if each is proposal.decision]
    elif not is_deleted:
        ballots = list(_ballots_to_add(proposal, other, docket))
        _add(proposal, [*(each for each in other.sequel if _is_talk(each, proposal)), *ballots])


def _fill(proposal: Proposal, other: Proposal, fields: Iterable[str]) -> None:
    ours, theirs = proposal.motion, other.motion
    lacking: dict[str, Any] = {name: getattr(theirs, name) for name in fields if not getattr(ours, name)}
    if other.made and (not proposal.made or (ours.date_note and not theirs.date_note)):
        proposal.made, lacking = other.made, lacking | {"date": theirs.date, "date_note": theirs.date_note}
    if other.is_numbered and not proposal.is_numbered:
        proposal.is_numbered, lacking = True, lacking | {"id": other.id}
    if lacking.get("text") and theirs.source and ours.source != theirs.source:
        lacking["source"] = "; ".join(filter(None, (theirs.source, ours.source)))
    proposal.motion = ours.model_copy(update=lacking)
    proposal.is_hearsay &= other.is_hearsay
    proposal.commit, proposal.rules = proposal.commit or other.commit, proposal.rules or other.rules


def _is_talk(step: Dated, proposal: Proposal) -> bool:
    return isinstance(step.event, ev.Speech) or (
        isinstance(step.event, ev.Note) and step not in proposal.sequel
    )


def _ballots_to_add(proposal: Proposal, other: Proposal, docket: Docket) -> Iterator[Dated]:
    """Votes in posts are all kept, since which of them count is settled later."""
    listed = {each.by.casefold(): each for each in proposal.ballots if not each.from_comment}
    for step in list(other.sequel):
        if isinstance(ballot := step.event, ev.Ballot):
            ours = None if ballot.from_comment else listed.get(ballot.by.casefold())
            if not ours:
                yield step
            elif ours.choice != ballot.choice:
                disagree(
                    proposal, docket, f"{ballot.by}’s vote", (ours.choice, ours), (ballot.choice, ballot)
                )


def _add(proposal: Proposal, steps: list[Dated]) -> None:
    """What was said after the decision stays after it."""
    decision = proposal.decision
    end = proposal.sequel.index(decision) if decision else len(proposal.sequel)
    closed = time_of(decision.moment) if decision and decision.moment else None
    before, after = proposal.sequel[:end], proposal.sequel[end:]
    for step in steps:
        if not (closed and step.moment and time_of(step.moment) > closed):
            before.append(step)
        else:
            after.append(step)
    proposal.sequel = [*_in_order(before), *after[:1], *_in_order(after[1:])]


def _in_order(steps: list[Dated]) -> list[Dated]:
    """A reaction has no time, and comes first so that a written vote outweighs it."""
    return sorted(steps, key=lambda step: time_of(step.moment).timestamp() if step.moment else 0)


def _decide(proposal: Proposal, other: Proposal, docket: Docket) -> None:
    ours, theirs = proposal.decision, other.decision
    if not theirs:
        return
    # To be closed with no decision on record says nothing against a decision.
    if not ours or (outcome_of(proposal) == "closed" != outcome_of(other)):
        steps, proposal.sequel = [each for each in proposal.sequel if each is not ours], [theirs]
        _add(proposal, steps)
    elif outcome_of(proposal) != outcome_of(other):
        if outcome_of(other) != "closed":
            disagree(
                proposal,
                docket,
                "Its outcome",
                (outcome_of(proposal), ours.event),
                (outcome_of(other), theirs.event),
            )
    else:
        update: dict[str, Any] = {}
        if isinstance(ours.event, ev.Result) and isinstance(theirs.event, ev.Result):
            stated, also = tally_of(ours.event), tally_of(theirs.event)
            if any(stated[side] != also[side] for side in stated.keys() & also.keys()):
                disagree(
                    proposal,
                    docket,
                    "Its tally",
                    (score_of(ours.event), ours.event),
                    (score_of(theirs.event), theirs.event),
                )
            elif also.keys() - stated.keys():
                update = also | {"source": theirs.event.source}
        when = ours
        if theirs.moment and (not ours.moment or (ours.event.date_note and not theirs.event.date_note)):
            when, update = theirs, update | {"date": theirs.event.date, "date_note": theirs.event.date_note}
        proposal.sequel[proposal.sequel.index(ours)] = replace(
            when, event=ours.event.model_copy(update=update)
        )


def outcome_of(proposal: Proposal) -> str | None:
    event = proposal.decision and proposal.decision.event
    return event.outcome if isinstance(event, ev.Result) else _DISMISSED.get(event.type) if event else None


def _cases(steps: Iterable[Dated], docket: Docket) -> list[Dated]:
    """Judgements are one if they have one number."""
    cases: dict[object, Dated] = {}
    for step in steps:
        theirs = step.event
        if not isinstance(theirs, ev.Judgement):
            cases[len(cases)] = step
            continue
        key = number_key(theirs.id.split()[-1]) if theirs.id else theirs.source or len(cases)
        if (first := cases.setdefault(key, step)) is step:
            continue
        ours = first.event
        assert isinstance(ours, ev.Judgement)
        for name, what in (("by", "judge"), ("caller", "caller"), ("verdict", "verdict")):
            one, other = getattr(ours, name), getattr(theirs, name)
            if one and other and one.casefold() != other.casefold():
                docket.notice(
                    DISAGREEMENTS,
                    f"{ours.id}: its {what} is {one} in {ours.source}, and {other} in {theirs.source}",
                )
        lacking = {name: getattr(theirs, name) for name in _OF_A_CASE if not getattr(ours, name)}
        if lacking.get("verdict") or lacking.get("text"):
            lacking["status"] = None
        if lacking.get("date"):
            lacking["date_note"] = theirs.date_note
        moment = step.moment if lacking.get("date") else first.moment or step.moment
        cases[key] = Dated(ours.model_copy(update=lacking), moment)
    return list(cases.values())
