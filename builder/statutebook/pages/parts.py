"""Splitting a list that is too long for one page."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple, TypeVar

from statutebook.pages.links import GameLinks, Links
from statutebook.pages.views import Href

PAGE_WEIGHT = 300_000
"""Roughly how many bytes of a list one page takes."""
ROW_WEIGHT = 500

Item = TypeVar("Item")


class ListPart(NamedTuple):
    href: Href
    first: object
    """With `last`, what the part spans: dates, moments or names. None where its group says all."""
    last: object
    is_current: bool
    group: str | None = None
    """Which of a page's several lists it belongs to."""


class PartSpan(NamedTuple):
    name: str
    """Of the part's page in its game."""
    first: object
    last: object
    group: str | None = None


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


def named_parts(parts: list[list[Item]], own_name: str, stem: str) -> dict[str, list[Item]]:
    """The last part has the list's own address, so that a living game opens on its latest business."""
    return {
        own_name if part is parts[-1] else f"{stem}-{number}": part for number, part in enumerate(parts, 1)
    }


def list_parts(to: GameLinks, spans: Sequence[PartSpan]) -> tuple[ListPart, ...]:
    """A list that fits one page has no parts."""
    parts = (
        ListPart(to.in_game(name), first, last, to.path == f"{to.game}/{name}", group)
        for name, first, last, group in spans
    )
    return tuple(parts) if len(spans) > 1 else ()


def part_path(path: str, index: int) -> str:
    """For a list among the pages of players or rules, none of which has two hyphens together."""
    return f"{path}--{index + 1}" if index else path


def counted_parts(
    to: Links, parts: Sequence[Sequence[Item]]
) -> Iterator[tuple[str, tuple[Item, ...], tuple[ListPart, ...]]]:
    """Each part's path, its items, and its way to all parts, which go by their items' count from 1.

    The parts share a folder, so the links of the first serve them all.
    """
    paths = [part_path(to.path, index) for index in range(len(parts))]
    ends = list(accumulate(map(len, parts)))
    for path, items in zip(paths, parts, strict=True):
        ways = tuple(
            ListPart(to.page(other), end - len(part) + 1, end, other == path)
            for other, part, end in zip(paths, parts, ends, strict=True)
        )
        yield path, tuple(items), ways if ways[1:] else ()
