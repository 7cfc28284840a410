"""A page for each proposal, and their list, in a game whose motions do not fit in their turns."""

from collections.abc import Iterator
from typing import NamedTuple

from statutebook.analysis.statuses import MotionStatus, motion_status
from statutebook.pages.game.context import GameContext
from statutebook.pages.game.describing import Describer
from statutebook.pages.game.motion_words import MOTION_WORDS
from statutebook.pages.game.motions import MotionLine, MotionView, motion_line, motion_view
from statutebook.pages.game.numbered import Numbered
from statutebook.pages.game.proceedings import Passage, Proceedings
from statutebook.pages.naming import MotionLink
from statutebook.pages.parts import ListPart, list_parts
from statutebook.pages.views import Href, Link, PageView
from statutebook.record import Motion
from statutebook.text.order import natural_key


class ProposalView(NamedTuple):
    line: MotionLine
    motion: MotionView
    by: Link | None
    turn: Href
    division: Href | None
    pull_request: str | None
    """Its number, if the proposal has another."""
    has_open_comments: bool
    """Some ballots that no division counts were read from comments."""
    lacks_ballots: bool
    passages: tuple[Passage, ...]
    before: MotionLink | None
    after: MotionLink | None


class MotionFilters(NamedTuple):
    statuses: tuple[MotionStatus, ...]
    movers: tuple[str, ...]


class ProposalListView(NamedTuple):
    total: int
    carried: int
    has_only_carried: bool
    """The record has lost those that were defeated."""
    parts: tuple[ListPart, ...]
    filters: MotionFilters
    words: Href
    lines: tuple[MotionLine, ...]


def proposal_page(game: GameContext, motions: Numbered[Motion], motion: Motion) -> PageView:
    page = Describer(game, game.page_names[motion])
    before, after = motions.neighbours(motion)
    events = [each for each in motion.placed_events if each is not motion.placed]
    view = ProposalView(
        line=motion_line(page, motion),
        motion=motion_view(page, motion)._replace(decided=None, source=page.source(motion.event)),
        by=page.player(motion.by) if motion.by else None,
        turn=page.to.turn(motion.turn, f"#m{motion.index}"),
        division=Href(f"#{motion.decision.anchor}") if motion.decision else None,
        pull_request=None if motion.event.pull_request == motion.id else motion.event.pull_request,
        has_open_comments=any(vote.from_comment for vote in motion.uncounted_votes),
        lacks_ballots=not motion.votes and "ballots" in game.record.unrecorded,
        passages=Proceedings(page, events, motion).passages(events),
        before=page.motion(before) if before else None,
        after=page.motion(after) if after else None,
    )
    return page.page("game/proposal", view)


def proposal_lists(game: GameContext, numbered: Numbered[Motion]) -> Iterator[PageView]:
    record, motions = game.record, game.record.motions
    for name, part in numbered.parts.items():
        page = Describer(game, name)
        view = ProposalListView(
            total=len(motions),
            carried=sum(motion.outcome == "carried" for motion in motions),
            has_only_carried="defeats" in record.unrecorded,
            parts=list_parts(page.to, numbered.spans),
            filters=motion_filters(motions),
            words=page.to.download(MOTION_WORDS),
            lines=tuple(motion_line(page, motion) for motion in part),
        )
        yield page.page("game/proposals", view)


def motion_filters(motions: list[Motion]) -> MotionFilters:
    statuses = sorted(set(map(motion_status, motions)), key=lambda status: status.code)
    movers = sorted({motion.by for motion in motions if motion.by}, key=natural_key)
    return MotionFilters(tuple(statuses), tuple(movers))
