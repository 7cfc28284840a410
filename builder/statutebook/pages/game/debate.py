"""Speeches, ballots and divisions."""

from typing import NamedTuple

from statutebook import events as ev
from statutebook.analysis.statuses import VoteCount, vote_count
from statutebook.events import Number
from statutebook.pages.game.describing import Describer, EventMark, EventSource, mark_of
from statutebook.pages.lawtext import SetText
from statutebook.pages.naming import RuleLink
from statutebook.pages.views import Href
from statutebook.record import Appeal, Division, PlacedEvent, Vote


class Saying(NamedTuple):
    """A speech, a ballot or a challenge."""

    name: str
    text: SetText | None
    mark: EventMark = EventMark()
    choice: str | None = None
    """Of a ballot, or "challenge"."""
    weight: Number | None = None
    source: EventSource | None = None
    seen_by: tuple[str, ...] = ()
    """Those to whom a private speech was addressed."""
    opens_appeal: int | None = None
    voter: Href | None = None
    """The page of the player who cast a ballot."""


class VoteTermsView(NamedTuple):
    threshold: ev.Threshold | None
    rule: RuleLink | None
    adoption_index: Number | None
    quorum: int | None


class DivisionView(NamedTuple):
    mark: EventMark
    votes: tuple[Saying, ...]
    remarks: tuple[Saying, ...] | None
    """The few votes that came with words, a source or a label, if all can otherwise be listed by choice."""
    from_comments: bool
    read_in: tuple[str, ...]
    carried: bool
    is_appeal: bool
    is_inquorate: bool
    counted: VoteCount | None
    terms: VoteTermsView | None
    report: str | None
    """The address at which the result was announced."""
    source: EventSource | None
    kind: str = "division"


def saying(page: Describer, placed: PlacedEvent) -> Saying:
    event, order, source, mark = placed.event, placed.order, page.source_in_turn(placed), mark_of(placed)
    if isinstance(event, ev.Speech):
        return Saying(event.by, _words(page, event.text, order), mark, None, None, source, event.to)
    if isinstance(event, ev.Challenge):
        opens = placed.appeal.index if placed.appeal and placed.appeal.placed is placed else None
        return Saying(event.by, _words(page, event.reason, order), mark, "challenge", None, source, (), opens)
    assert isinstance(event, ev.Ballot | ev.AppealBallot)
    text, voter = _words(page, event.reason, order), page.player(event.by).href
    return Saying(event.by, text, mark, event.choice, event.weight, source, voter=voter)


def appeal_sayings(page: Describer, appeal: Appeal) -> tuple[Saying, ...]:
    """For a page other than the appeal's own."""
    order, division = appeal.placed.order, appeal.division
    challenges = [
        Saying(each.by, _words(page, each.reason, order), choice="challenge") for each in appeal.challenges
    ]
    votes = (
        [_vote(page, vote, division, division.is_weighted, anchored=False) for vote in division.votes]
        if division
        else []
    )
    return (*challenges, *votes)


def division_view(page: Describer, division: Division, listed: set[PlacedEvent] | None) -> DivisionView:
    """`listed` are the ballots that have no other place than this. With None, the votes are left out."""
    placed, is_weighted = division.placed, division.is_weighted
    votes = (
        []
        if listed is None
        else [
            _vote(page, vote, division, is_weighted, anchored=vote.placed in listed)
            for vote in division.votes
        ]
    )
    # Where a source is only a place in a file, one line says it for all the ballots.
    places = [
        each.source.name
        for each in votes
        if each.source
        and each.source.name
        and not any((each.source.date, each.source.recorded_by, each.source.url))
    ]
    votes = [
        each._replace(source=None) if each.source and each.source.name in places else each for each in votes
    ]
    remarks = tuple(
        vote._replace(mark=vote.mark._replace(anchor=None))
        for vote in votes
        if vote.text or vote.source or vote.mark.labels
    )
    return DivisionView(
        mark=mark_of(placed),
        votes=tuple(votes),
        remarks=remarks if 3 * len(remarks) <= len(votes) else None,
        from_comments=any(vote.from_comment for vote in division.votes),
        read_in=tuple(dict.fromkeys(places)),
        carried=division.carried,
        is_appeal=placed.appeal is not None,
        is_inquorate=division.inquorate,
        counted=vote_count(division),
        terms=vote_terms(page, division, placed),
        report=placed.event.url if isinstance(placed.event, ev.Result) else None,
        source=page.source_in_turn(placed),
    )


def vote_terms(page: Describer, terms: Division | ev.Move, placed: PlacedEvent) -> VoteTermsView | None:
    threshold = terms.threshold
    if not (threshold or terms.quorum or terms.adoption_index):
        return None
    rule = page.cited(threshold.rule, placed) if threshold and threshold.rule else None
    return VoteTermsView(threshold, rule, terms.adoption_index, terms.quorum)


def _vote(page: Describer, vote: Vote, division: Division, is_weighted: bool, *, anchored: bool) -> Saying:
    placed = vote.placed
    return Saying(
        page.record.called(vote.by, placed),
        _words(page, vote.reason, placed.order),
        mark_of(placed) if anchored else EventMark(),
        vote.choice,
        vote.weight if is_weighted else None,
        None if placed is division.placed else page.source_in_turn(placed),
        voter=page.player(vote.by).href,
    )


def _words(page: Describer, text: str | None, order: int) -> SetText | None:
    return page.texts.speech(text, order) if text else None
