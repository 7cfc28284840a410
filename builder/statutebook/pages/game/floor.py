"""The floor: one line for each motion, and for other business of note."""

from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from statutebook import events as ev
from statutebook.analysis.words import plural
from statutebook.pages.game.view import GameView
from statutebook.pages.page import Page
from statutebook.record import Motion, PlacedEvent, Turn
from statutebook.text.redline import redline

_NOTABLE = (ev.Election, ev.Judgement, ev.Appoint, ev.Vacate, ev.Seat, ev.End, ev.Pause)


class Line(NamedTuple):
    turn: Turn
    kind: str
    """"motion", "changes" (made with no motion in the log), "business", or "quiet" for a turn with none."""
    placed_events: list[PlacedEvent]


def floor_page(g: GameView) -> Page:
    record = g.record
    lines = [
        line
        for turn in record.turns
        for line in list(_lines(turn)) or [Line(turn, "quiet", list(turn.placed_events))]
    ]
    return g.page(
        "floor",
        "The floor",
        f"{plural(len(record.motions), 'motion')} in {plural(record.last_turn, g.period)}, one line each.",
        "floor",
        lines=lines,
        gist=_gist,
        outcomes=sorted({motion.outcome for motion in record.motions}),
        movers=sorted({motion.by for motion in record.motions if motion.by}),
    )


def _gist(motion: Motion) -> str:
    """What tells the motion from others: failing a title or rationale, the words that it would add or strike."""
    if stated := motion.event.title or motion.event.rationale:
        return stated
    target = next(filter(None, motion.targets.values()), None)
    if motion.kind != "amend" or not (target and target.state.text and motion.text):
        return motion.text or ""
    runs = [run for block in redline(target.state.text, motion.text) for cell in block.cells for run in cell]
    added, struck = (
        " … ".join(run.text.strip() for run in runs if run.mark == mark) for mark in ("ins", "del")
    )
    return f"“{added}”" if added else f"striking “{struck}”" if struck else ""


def _lines(turn: Turn) -> Iterator[Line]:
    for (kind, _), group in groupby(turn.placed_events, _grouping):
        if kind:
            yield Line(turn, kind, list(group))


def _grouping(placed: PlacedEvent) -> tuple[str | None, object]:
    if isinstance(placed.event, ev.Move):
        return "motion", placed
    if placed.entry and not placed.motion:
        return "changes", (placed.entry.proposal, placed.entry.by)
    if isinstance(placed.event, _NOTABLE) or (placed.event.type == "session" and not placed.opens_turn):
        return "business", type(placed.event) if isinstance(placed.event, ev.Judgement) else placed
    return None, None
