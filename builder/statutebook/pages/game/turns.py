"""A turn's page: everything that happened in it, in order."""

from collections.abc import Iterator
from dataclasses import dataclass

from statutebook import events as ev
from statutebook.analysis.outcomes import purpose
from statutebook.pages.game import debate
from statutebook.pages.game.view import GameView
from statutebook.pages.page import Page
from statutebook.record import Division, Motion, PlacedEvent, Turn


@dataclass(slots=True)
class Passage:
    kind: str
    """Names the macro that shows it."""
    placed_events: list[PlacedEvent]
    heading: str | None = None
    resumes: Motion | None = None
    """A motion from earlier that this passage returns to."""


def turn_pages(g: GameView) -> Iterator[Page]:
    turns = g.record.turns
    for index, turn in enumerate(turns):
        yield g.page(
            f"turns/{turn.number}",
            g.turn_title(turn.number),
            _description(g, turn),
            "turn",
            turn=turn,
            debate=debate,
            attempts=[_passages(attempt, turn) for attempt in turn.attempts],
            before=turns[index - 1] if index else None,
            after=turns[index + 1] if index + 1 < len(turns) else None,
            changed_law=any(placed.entry for placed in turn.placed_events),
        )


def _description(g: GameView, turn: Turn) -> str:
    motions = [
        placed.motion for placed in turn.placed_events if placed.motion and placed.motion.placed is placed
    ]
    summaries = [
        f"{motion.by or 'A motion'}: {motion.event.title or ' '.join([purpose(motion), *motion.targets])}, "
        f"{motion.outcome}."
        for motion in motions
    ]
    return " ".join(summaries) or turn.title or f"{g.turn_title(turn.number)} of {g.game.title}."


def _passages(placed_events: list[PlacedEvent], turn: Turn) -> list[Passage]:
    passages: list[Passage] = []
    current: Motion | None = None
    last_heading: str | None = None
    for placed in placed_events:
        kind = _kind(placed, turn)
        if kind is None:
            continue
        passage = Passage(kind, [placed])
        if placed.motion and placed.motion is not current:
            current, last_heading = placed.motion, None
            passage.resumes = None if kind == "motion" else current
        heading = _heading(placed, kind, current is not None, last_heading)
        if heading != last_heading:
            passage.heading = last_heading = heading
        if heading == _OTHER:
            current = None
        if passages and kind == passages[-1].kind == "said" and not (passage.heading or passage.resumes):
            passages[-1].placed_events.append(placed)
        else:
            passages.append(passage)
    return passages


_OTHER = "Other business"
_KINDS: dict[type[ev.Event], str] = {
    ev.Move: "motion",
    ev.Speech: "said",
    ev.Challenge: "said",
    ev.Result: "division",
    ev.AppealResult: "division",
    ev.Election: "election",
}


def _kind(placed: PlacedEvent, turn: Turn) -> str | None:
    event = placed.event
    if isinstance(event, ev.NewTurn) and placed.opens_turn:
        return "note" if event.source or event.recorded_by or event.title != turn.title else None
    if isinstance(event, ev.Ballot | ev.AppealBallot):
        return None if _is_shown_in_division(placed) else "said"
    return "change" if placed.entry else _KINDS.get(type(event), "note")


def _is_shown_in_division(placed: PlacedEvent) -> bool:
    divisions: list[Division | None] = [placed.appeal.division] if placed.appeal else []
    if placed.motion and not placed.appeal:
        divisions += placed.motion.divisions
    return any(
        each and each.placed.turn == placed.turn and each.placed.order > placed.order for each in divisions
    )


def _heading(placed: PlacedEvent, kind: str, under_motion: bool, last: str | None) -> str | None:
    event = placed.event
    if isinstance(event, ev.Speech):
        return f"Debate, round {event.round}" if event.round else "Debate"
    if placed.appeal:
        return "The appeal"
    if isinstance(event, ev.Result):
        return "The division"
    if kind in ("motion", "election"):
        return None
    if placed.motion or isinstance(
        event, ev.Award | ev.Transfer | ev.Roll | ev.Scores | ev.Note | ev.Absence
    ):
        return "What followed" if last == "The division" else last
    return _OTHER if under_motion or last else None
