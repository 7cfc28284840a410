"""What the columns of a table, or the fields of a list of entries, hold. Only values are asked, and no names."""

from collections.abc import Mapping, Sequence
from typing import TypeVar

from statutebook.rulebooks.captions import Caption, heading_caption, with_mark
from statutebook.rulebooks.habits import most
from statutebook.rulebooks.outlining.headings import reads_as_title

Name = TypeVar("Name")
Columns = Mapping[Name, Sequence[str]]
"""In their order, each with a value for every rule."""


def number_column(columns: Columns[Name]) -> Name | None:
    """The first column, if it gives each rule a number of its own."""
    name, values = next(iter(columns.items()), (None, ()))
    captions = map(heading_caption, values)
    return (
        name if _are_distinct(values) and all(each.number and not each.title for each in captions) else None
    )


def text_column(columns: Columns[Name]) -> Name | None:
    """The longest, if it holds sentences."""
    longest = max(columns, key=lambda name: sum(map(len, columns[name])), default=None)
    values = columns[longest] if longest is not None else ()
    return longest if most(each.rstrip().endswith((".", "。")) for each in values) else None


def title_column(columns: Columns[Name], number: Name | None, text: Name) -> Name | None:
    """The first between the number and the text that calls each rule something else."""
    names = list(columns)
    between = names[names.index(number) + 1 : names.index(text)] if number is not None else ()
    return next((name for name in between if _are_titles(columns[name])), None)


def _are_titles(values: Sequence[str]) -> bool:
    written = list(filter(None, values))
    are_words = all(each[0].isalpha() and reads_as_title(each) for each in written)
    are_marks = any(with_mark(Caption(), each) for each in written)
    return most(values) and are_words and _are_distinct(written) and not are_marks


def _are_distinct(values: Sequence[str]) -> bool:
    return len(set(values)) == len(values)
