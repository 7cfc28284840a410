"""Cutting a transcript into pages of a bounded size, without making them."""

import string
from collections.abc import Iterator
from typing import NamedTuple

from statutebook import events as ev
from statutebook.pages.parts import PAGE_WEIGHT, split
from statutebook.record import PlacedEvent, Record

_HEAVIEST = PAGE_WEIGHT // 3
_FRAME, _LABEL, _FIELDS, _REDLINE_FACTOR = 350, 3_500, 1_500, 3
_LETTERS = f"{string.ascii_letters} ".encode() + bytes(range(128, 256))
_ONLY_DIGITS = bytes(each if chr(each) in string.digits else ord(" ") for each in range(256))


class Piece(NamedTuple):
    """An event, or as much of its text as a page can take."""

    placed: PlacedEvent
    text: str | None
    weight: int
    is_continuation: bool = False
    is_too_long: bool = False
    """It cannot be cut, and is only linked to."""


def transcript_parts(record: Record) -> list[list[Piece]]:
    return split(
        (piece for placed in record.placed_events for piece in _pieces(placed)), lambda piece: piece.weight
    )


def is_verbatim(event: ev.Event) -> bool:
    return isinstance(event, ev.Note) and event.is_verbatim


def _pieces(placed: PlacedEvent) -> Iterator[Piece]:
    event = placed.event
    frame = _FRAME + _LABEL * len(placed.labels) + _FIELDS * bool(event.meta)
    if isinstance(event, ev.Speech | ev.Note | ev.Ballot | ev.AppealBallot | ev.Challenge):
        text = event.text if isinstance(event, ev.Speech | ev.Note) else event.reason or ""
        for index, (part, weight) in enumerate(_cut(text, is_verbatim(event))):
            yield Piece(placed, part, frame + weight, is_continuation=index > 0)
        return
    weight = _weight(event.model_dump_json(exclude_defaults=True, exclude={"meta", "date", "seq"}))
    weight += _REDLINE_FACTOR * sum(map(_weight, filter(None, _further_texts(placed))))
    yield Piece(placed, None, frame + (weight if weight <= _HEAVIEST else 0), is_too_long=weight > _HEAVIEST)


def _further_texts(placed: PlacedEvent) -> Iterator[str | None]:
    """Gives those that are shown with the event, and are not in it."""
    if entry := placed.entry:
        yield from (entry.state.text, entry.previous.state.text if entry.previous else None)
    elif (motion := placed.motion) and motion.placed is placed:
        yield from (each.state.text for each in motion.targets.values() if each)
        yield motion.text if motion.targets else None
        yield from (text for each in motion.event.edits for text in (each.before, each.after))
    elif placed.choice:
        yield from (
            (each.event.title or each.text or "")[:200].ljust(200) for each in placed.choice.motions.values()
        )
    elif placed.deal:
        yield placed.deal.event.terms


def _cut(text: str, is_plain: bool) -> Iterator[tuple[str, int]]:
    """Halves a text until each part is light enough, between paragraphs where it can."""
    if (weight := _weight(text, is_plain)) <= _HEAVIEST:
        yield text, weight
        return
    middle = len(text) // 2
    breaks = (text.rfind(mark, middle // 2, middle) for mark in ("\n\n", "\n", " "))
    at = next((each for each in breaks if each > 0), middle)
    yield from _cut(text[:at], is_plain)
    yield from _cut(text[at:], is_plain)


def _weight(text: str, is_plain: bool = False) -> int:
    """Returns more bytes than it is likely to take as HTML: any mark may become a tag, and any number a link."""
    encoded = text.encode()
    marks = encoded.translate(None, _LETTERS)
    numbers = 0 if is_plain else len(encoded.translate(_ONLY_DIGITS).split())
    return len(encoded) + len(marks) * (5 if is_plain else 12) + 90 * numbers
