"""Splitting a list of like rows over pages of one size."""

from collections.abc import Iterator, Sequence
from typing import TypeVar

from statutebook.pages.links import Links
from statutebook.pages.parts import ListPart

T = TypeVar("T")


def part_path(path: str, index: int) -> str:
    """No player's or model's page has two hyphens together."""
    return f"{path}--{index + 1}" if index else path


def in_parts(
    to: Links, rows: Sequence[T], size: int
) -> Iterator[tuple[str, Sequence[T], tuple[ListPart, ...]]]:
    """Each part's path, its rows, and its way to all parts. They share a folder, so links from `to` serve all."""
    starts = range(0, len(rows) or 1, size)
    paths = [part_path(to.path, index) for index in range(len(starts))]
    for path, start in zip(paths, starts, strict=True):
        parts = tuple(
            ListPart(to.page(other), each + 1, min(each + size, len(rows)), other == path)
            for other, each in zip(paths, starts, strict=True)
        )
        yield path, rows[start : start + size], parts if parts[1:] else ()
