"""The list of a game's labelled events."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from statutebook.analysis.moments import Moment
from statutebook.pages.game.context import GameContext
from statutebook.pages.game.describing import Describer, opening_words
from statutebook.pages.game.transcript import Transcript
from statutebook.pages.parts import ROW_WEIGHT, ListPart, PartSpan, list_parts, named_parts, split
from statutebook.pages.views import Href, PageView
from statutebook.text.order import natural_key

_GIST_LENGTH = 160


class LabelRow(NamedTuple):
    label: str
    by: str | None
    comment: str | None
    anchor: str
    href: Href
    when: Moment
    type: str
    player: str | None
    gist: str | None


class LabelsView(NamedTuple):
    total: int
    labels: tuple[str, ...]
    labellers: tuple[str, ...]
    players: tuple[str, ...]
    parts: tuple[ListPart, ...]
    rows: tuple[LabelRow, ...]


def label_pages(game: GameContext, transcript: Transcript) -> Iterator[PageView]:
    record, to = game.record, game.links("labels")
    rows = [
        LabelRow(
            label=label.label,
            by=label.by,
            comment=label.comment,
            anchor=label.event,
            href=to.in_game(transcript.page_of_event[placed], f"#{placed.anchor}"),
            when=game.moment(placed.turn),
            type=placed.event.type,
            player=record.actor(placed),
            gist=opening_words(placed.words, _GIST_LENGTH),
        )
        for placed in record.placed_events
        for label in placed.labels
    ]
    if not rows:
        return
    parts = named_parts(
        split(rows, lambda row: 2 * (ROW_WEIGHT + len(row.comment or ""))), "labels", "labels"
    )
    spans = [PartSpan(name, part[0].when, part[-1].when) for name, part in parts.items()]
    choices = [_in_order(getattr(row, field) for row in rows) for field in ("label", "by", "player")]
    for name, part in parts.items():
        page = Describer(game, name)
        view = LabelsView(
            len(rows), choices[0], choices[1], choices[2], list_parts(page.to, spans), tuple(part)
        )
        yield page.page("game/labels", view)


def _in_order(values: Iterable[str | None]) -> tuple[str, ...]:
    return tuple(sorted(sorted(set(filter(None, values))), key=natural_key))
