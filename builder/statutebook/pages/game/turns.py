"""A turn's page: everything that happened in it, in order."""

from collections.abc import Iterator
from dataclasses import dataclass

from statutebook import events as ev
from statutebook.analysis.outcomes import purpose
from statutebook.pages.game import voices
from statutebook.pages.game.view import GameView
from statutebook.pages.page import Page
from statutebook.record import Division, Item, Motion, Turn


@dataclass(slots=True)
class Passage:
    kind: str
    """Names the macro that shows it."""
    items: list[Item]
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
            voices=voices,
            attempts=[_passages(attempt, turn) for attempt in turn.attempts],
            before=turns[index - 1] if index else None,
            after=turns[index + 1] if index + 1 < len(turns) else None,
            changed_law=any(item.entry for item in turn.items),
        )


def _description(g: GameView, turn: Turn) -> str:
    motions = [item.motion for item in turn.items if item.motion and item.motion.item is item]
    summaries = [
        f"{motion.by or 'A motion'}: {motion.event.title or ' '.join([purpose(motion), *motion.targets])}, "
        f"{motion.outcome}."
        for motion in motions
    ]
    return " ".join(summaries) or turn.title or f"{g.turn_title(turn.number)} of {g.game.title}."


def _passages(items: list[Item], turn: Turn) -> list[Passage]:
    passages: list[Passage] = []
    current: Motion | None = None
    last_heading: str | None = None
    for item in items:
        kind = _kind(item, turn)
        if kind is None:
            continue
        passage = Passage(kind, [item])
        if item.motion and item.motion is not current:
            current, last_heading = item.motion, None
            passage.resumes = None if kind == "motion" else current
        heading = _heading(item, kind, current is not None, last_heading)
        if heading != last_heading:
            passage.heading = last_heading = heading
        if heading == _OTHER:
            current = None
        if passages and kind == passages[-1].kind == "said" and not (passage.heading or passage.resumes):
            passages[-1].items.append(item)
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


def _kind(item: Item, turn: Turn) -> str | None:
    event = item.event
    if isinstance(event, ev.NewTurn) and item.opens_turn:
        return "note" if event.source or event.recorded_by or event.title != turn.title else None
    if isinstance(event, ev.Ballot | ev.AppealBallot):
        return None if _is_shown_in_division(item) else "said"
    return "change" if item.entry else _KINDS.get(type(event), "note")


def _is_shown_in_division(item: Item) -> bool:
    divisions: list[Division | None] = [item.appeal.division] if item.appeal else []
    if item.motion and not item.appeal:
        divisions += item.motion.divisions
    return any(each and each.item.turn == item.turn and each.item.order > item.order for each in divisions)


def _heading(item: Item, kind: str, under_motion: bool, last: str | None) -> str | None:
    event = item.event
    if isinstance(event, ev.Speech):
        return f"Debate, round {event.round}" if event.round else "Debate"
    if item.appeal:
        return "The appeal"
    if isinstance(event, ev.Result):
        return "The division"
    if kind in ("motion", "election"):
        return None
    if item.motion or isinstance(event, ev.Award | ev.Transfer | ev.Roll | ev.Scores | ev.Note | ev.Absence):
        return "What followed" if last == "The division" else last
    return _OTHER if under_motion or last else None
