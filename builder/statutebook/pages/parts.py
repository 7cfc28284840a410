"""Splitting a list that is too long for one page."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple, TypeVar

from statutebook.pages.links import GameLinks
from statutebook.pages.views import Href

PAGE_WEIGHT = 300_000
"""Roughly how many bytes of a list one page takes."""
ROW_WEIGHT = 500

Item = TypeVar("Item")


class ListPart(NamedTuple):
    href: Href
    first: object
    """With `last`, what the part spans: dates, moments or names."""
    last: object
    is_current: bool


def split(items: Iterable[Item], weight: Callable[[Item], int]) -> list[list[Item]]:
    """Each part is filled before the next begins, so adding to the end of a list changes its last part alone."""
    parts: list[list[Item]] = [[]]
    filled = 0
    for item in items:
        if parts[-1] and filled + weight(item) > PAGE_WEIGHT:
            parts.append([])
            filled = 0
        parts[-1].append(item)
        filled += weight(item)
    return parts


def part_name(first: str, stem: str, index: int) -> str:
    """The first part has the list's own address."""
    return f"{stem}-{index + 1}" if index else first


def list_parts(to: GameLinks, spans: Sequence[tuple[str, object, object]]) -> tuple[ListPart, ...]:
    """From each part's page and what it spans. A list that fits one page has no parts."""
    parts = (
        ListPart(to.in_game(name), first, last, to.path == f"{to.game}/{name}") for name, first, last in spans
    )
    return tuple(parts) if len(spans) > 1 else ()
