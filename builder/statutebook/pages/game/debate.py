"""Lists of speeches and ballots. They are most of a site's rows, and a template is too slow for them."""

from collections.abc import Callable, Iterable

from markupsafe import Markup

from statutebook import events as ev
from statutebook.events import Number, format_number
from statutebook.pages.escaping import html_text
from statutebook.pages.game.view import GameView
from statutebook.record import Division, PlacedEvent

Provenance = Callable[[GameView, PlacedEvent], str]
"""The template macro that says where an event comes from."""


def said(g: GameView, placed_events: Iterable[PlacedEvent], provenance: Provenance) -> Markup:
    """Speeches, challenges, and ballots that no division in this turn lists."""
    rows = []
    for placed in placed_events:
        event = placed.event
        if isinstance(event, ev.Speech):
            words = (
                str(g.speech(event.text, placed.order))
                if event.text
                else '<p class="remark">Says nothing.</p>'
            )
        elif isinstance(event, ev.Challenge):
            opens = (
                f' id="a{placed.appeal.index}"' if placed.appeal and placed.appeal.placed is placed else ""
            )
            words = f'<span class="choice"{opens}>challenges</span> {_reason(g, event.reason, placed)}'
        else:
            assert isinstance(event, ev.Ballot | ev.AppealBallot)
            words = _choice(event.choice, event.weight) + _reason(g, event.reason, placed)
        rows.append(
            _row(placed, event.by, f"{words}{provenance(g, placed)}" if event.has_provenance else words)
        )
    return Markup(f'<ul class="said">{"".join(rows)}</ul>')


def votes(g: GameView, division: Division, provenance: Provenance, *, anchors: bool = False) -> Markup:
    rows = []
    is_weighted = division.is_weighted
    for vote in division.votes:
        placed = vote.placed
        is_own_event = placed is not division.placed
        words = _choice(vote.choice, vote.weight if is_weighted else None) + _reason(g, vote.reason, placed)
        if is_own_event and placed.event.has_provenance:
            words = f"{words}{provenance(g, placed)}"
        is_anchored = anchors and is_own_event and placed.turn == division.placed.turn
        rows.append(_row(placed if is_anchored else None, g.record.called(vote.by, placed), words))
    return Markup(f'<ul class="said votes">{"".join(rows)}</ul>')


def _row(anchor: PlacedEvent | None, name: str, words: str) -> str:
    opening = f'<li id="e{anchor.order}">' if anchor else "<li>"
    return f"{opening}<b>{html_text(name)}</b><div>{words}</div></li>\n"


def _choice(choice: str, weight: Number | None) -> str:
    label = "no vote" if choice == "absent" else choice
    times = "" if weight is None else f" ×{format_number(weight)}"
    return f'<span class="choice {choice}">{label}{times}</span> '


def _reason(g: GameView, reason: str | None, placed: PlacedEvent) -> str:
    # A plain str, since adding to Markup would escape the other side.
    return str(g.speech(reason, placed.order)) if reason else ""
