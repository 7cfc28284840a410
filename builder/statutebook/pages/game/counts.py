"""Elections and choices among motions, round by round."""

from collections.abc import Mapping
from typing import NamedTuple

from statutebook import events as ev
from statutebook.events import Number
from statutebook.pages.game.business import Happening, happening
from statutebook.pages.game.debate import Saying, saying
from statutebook.pages.game.describing import Describer, EventMark, EventSource, mark_of
from statutebook.pages.game.motions import MotionLine, motion_line
from statutebook.pages.naming import MotionLink
from statutebook.record import ChoiceCount, ElectionCount, PlacedEvent, Round


class CandidateRow(NamedTuple):
    candidate: str | MotionLine
    votes: Number
    voters: tuple[str, ...]
    is_eliminated: bool
    is_chosen: bool
    is_tied: bool


class RoundView(NamedTuple):
    rows: tuple[CandidateRow, ...]
    tie_break: str | None


class ElectionView(NamedTuple):
    mark: EventMark
    happening: Happening
    candidates: tuple[str, ...]
    weighted_by: str | None
    rounds: tuple[RoundView, ...]
    source: EventSource | None
    kind: str = "election"


class ChoiceView(NamedTuple):
    mark: EventMark
    title: str | None
    winner: MotionLine | None
    ballots: tuple[tuple[Saying, MotionLink], ...]
    is_weighted: bool
    weighted_by: str | None
    rounds: tuple[RoundView, ...]
    source: EventSource | None
    kind: str = "choice"


def election_view(page: Describer, election: ElectionCount) -> ElectionView:
    placed, event = election.placed, election.event
    assert isinstance(event, ev.Election)
    names = {
        name: page.record.called(name, placed)
        for each in election.rounds
        for name in (*each.tally, *each.eliminated)
    }
    return ElectionView(
        mark=mark_of(placed),
        happening=happening(page, placed),
        candidates=event.candidates,
        weighted_by=event.weighted_by,
        rounds=tuple(_round(page, election, each, {}, names) for each in election.rounds),
        source=page.source_in_turn(placed),
    )


def choice_view(page: Describer, choice: ChoiceCount, listed: set[PlacedEvent]) -> ChoiceView:
    """`listed` are the ballots that have no other place on the page than this."""
    rivals = {id_: motion_line(page, motion) for id_, motion in choice.motions.items()}
    # In the first round every motion has a row, even one that nobody voted for.
    rounds = (
        _round(page, choice, each, {} if index else dict.fromkeys(rivals, 0), rivals)
        for index, each in enumerate(choice.rounds)
        if each.tally or each.eliminated
    )
    return ChoiceView(
        mark=mark_of(choice.placed),
        title=choice.event.title,
        winner=rivals.get(choice.winner or ""),
        ballots=tuple(
            (saying(page, vote.placed), page.motion(motion))
            for vote, motion in choice.votes[0]
            if vote.placed in listed
        ),
        is_weighted=choice.is_weighted,
        weighted_by=choice.event.weighted_by,
        rounds=tuple(rounds),
        source=page.source_in_turn(choice.placed),
    )


def _round(
    page: Describer,
    count: ElectionCount,
    counted: Round,
    others: dict[str, Number],
    shown: Mapping[str, str | MotionLine],
) -> RoundView:
    tally, is_last = others | counted.tally, counted is count.rounds[-1]
    rows = (
        CandidateRow(
            candidate=shown[name],
            votes=tally.get(name, 0),
            voters=tuple(
                page.record.called(voter, count.placed)
                for voter, vote in counted.votes.items()
                if vote == name
            ),
            is_eliminated=name in counted.eliminated,
            is_chosen=is_last and name == count.winner,
            is_tied=is_last and not count.winner and name in counted.leaders,
        )
        for name in dict.fromkeys([*sorted(tally, key=lambda name: -tally[name]), *counted.eliminated])
    )
    return RoundView(tuple(rows), counted.event.tie_break)
