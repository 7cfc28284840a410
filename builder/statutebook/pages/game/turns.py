"""A turn's page: everything that happened in it, in order."""

from typing import NamedTuple

from statutebook import events as ev
from statutebook.analysis.moments import Moment
from statutebook.analysis.statuses import MotionStatus, Purpose, motion_purpose, motion_status
from statutebook.pages.game.context import GameContext
from statutebook.pages.game.describing import Dated, Describer, EventMark, EventSource, dated, mark_of
from statutebook.pages.game.proceedings import Passage, Proceedings
from statutebook.pages.views import Href, Link, PageView
from statutebook.record import PlacedEvent, Turn


class Neighbour(NamedTuple):
    when: Moment
    href: Href


class MotionSummary(NamedTuple):
    """For the page's description."""

    by: str | None
    title: str | None
    purpose: Purpose
    rules: tuple[str, ...]
    status: MotionStatus


class TurnView(NamedTuple):
    when: Moment
    title: str | None
    player: Link | None
    date: Dated
    is_editorial: bool
    source: EventSource | None
    opening: EventMark
    motions: tuple[MotionSummary, ...]
    before: Neighbour | None
    after: Neighbour | None
    law_after: Href | None
    what_changed: Href | None
    on_the_floor: Href
    in_the_transcript: Href | None
    attempts: tuple[tuple[Passage, ...], ...]
    """More than one where the turn broke off and began again."""


def turn_page(game: GameContext, index: int, floor: str, transcript: str | None) -> PageView:
    """`floor` and `transcript` are the parts of those pages in which the turn begins."""
    turns = game.record.turns
    turn, page = turns[index], Describer(game, f"turns/{turns[index].number}")
    number, to, before = turn.number, page.to, turns[index - 1].number if index else 0
    opening = next((each for each in turn.attempts[0] if _only_opens(each, turn)), None)
    page.opening = opening.event if opening and isinstance(opening.event, ev.NewTurn) else None
    events = [each for each in turn.placed_events if not _only_opens(each, turn)]
    proceedings = Proceedings(page, events)
    has_law = "law" in game.tabs
    changed_law = has_law and number and any(each.entry for each in events)
    view = TurnView(
        when=game.moment(number),
        title=turn_title(game, turn),
        player=page.player(turn.player) if turn.player else None,
        date=dated(turn),
        is_editorial=turn.is_editorial,
        source=page.source(opening.event) if opening else None,
        opening=mark_of(opening)
        if opening and (opening.labels or page.source(opening.event))
        else EventMark(),
        motions=tuple(
            MotionSummary(
                motion.by,
                motion.event.title,
                motion_purpose(motion),
                tuple(motion.targets),
                motion_status(motion),
            )
            for each in events
            if (motion := each.motion) and motion.placed is each
        ),
        before=_neighbour(page, index - 1),
        after=_neighbour(page, index + 1),
        law_after=to.in_game("law", f"?at={number}") if has_law else None,
        what_changed=to.in_game("law", f"?from={before}&to={number}") if changed_law else None,
        on_the_floor=to.in_game(floor, f"#t{number}"),
        in_the_transcript=to.in_game(transcript, f"#t{number}") if transcript else None,
        attempts=tuple(proceedings.passages(attempt) for attempt in turn.attempts),
    )
    return page.page("game/turn", view)


def turn_title(game: GameContext, turn: Turn) -> str | None:
    """None where it would only repeat the turn's name."""
    return None if turn.title == game.templates.words.say(game.moment(turn.number)) else turn.title


def _only_opens(placed: PlacedEvent, turn: Turn) -> bool:
    """The page's own heading says all that the event does."""
    event = placed.event
    if not (isinstance(event, ev.NewTurn) and placed.opens_turn):
        return False
    return placed is turn.attempts[0][0] or not (
        event.source or event.recorded_by or event.title != turn.title
    )


def _neighbour(page: Describer, index: int) -> Neighbour | None:
    turns = page.record.turns
    if not 0 <= index < len(turns):
        return None
    return Neighbour(page.game.moment(turns[index].number), page.to.turn(turns[index].number))
