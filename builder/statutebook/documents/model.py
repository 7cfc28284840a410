"""The typed tree that every format is read into. It holds what a reader of the document sees, and nothing else."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple
from unicodedata import is_normalized, normalize

from statutebook.text.tokens import words

Fetch = Callable[[str], bytes | None]
"""Gives another file of the same revision by its path from the source's top, or None if there is no such file."""

NOTE_MARK = "\ufffc"
"""Stands in a typed line wherever it cites a footnote."""


class Unreadable(Exception):
    """A document that cannot be trusted. The message is a sentence that lacks only the file's name."""


class Blank(Unreadable):
    """A document that has no rules in it, as a first draft may not."""


class WordsLost(Unreadable):
    """A document that shows words which could not be read, so that its rules cannot be known."""


class ToolMissing(Exception):
    """A program that this format needs is missing or too old. The user can mend that, so it is never a gap."""

    def __init__(self, what: str, mend: str) -> None:
        super().__init__(what, mend)
        self.what, self.mend = what, mend


class Unread(NamedTuple):
    """Something that the document shows, and that its reader cannot turn into words."""

    what: str
    """A noun phrase, such as "a picture"."""
    place: str
    """Such as "line 12"."""
    holds_words: bool = False
    """A rule would say something else without it, so it must not be published as whole."""


class Hidden(NamedTuple):
    """A passage that the document holds and does not show. Only its size is kept, so that it cannot leak."""

    what: str
    """A plural noun, such as "comments"."""
    word_count: int

    @classmethod
    def of(cls, what: str, text: str) -> "Hidden":
        return cls(what, len(words(text)))


class Span(NamedTuple):
    text: str
    """As it is shown, with no markup and no line break."""
    style: str = ""
    """The letters of `text.inline` that apply, such as BOLD and STRUCK, in sorted order."""
    link: str = ""
    note: "tuple[Block, ...]" = ()
    """The footnote that is cited here. Such a span has no text, since the note's number shifts."""
    unread: Unread | None = None


class _Text(NamedTuple):
    spans: tuple[Span, ...] = ()
    typed: str | None = None
    """The author's own spelling of it, if that is Markdown which a log can keep as it is."""
    indent: int = 0
    """How much further in it begins than its paragraph. It is negative for a line that begins further out."""


def _composed(span: Span) -> Span:
    """An accent that was saved apart from its letter would end a word."""
    return span if is_normalized("NFC", span.text) else span._replace(text=normalize("NFC", span.text))


class Text(_Text):
    """The words of one line."""

    @classmethod
    def of(cls, spans: Iterable[Span]) -> "Text":
        """Joins neighbours of one style, and trims the ends."""
        joined: list[Span] = []
        for span in spans:
            last = joined[-1] if joined else None
            if span.note or span.unread:
                joined.append(span)
            elif last and last[1:] == span[1:]:
                joined[-1] = last._replace(text=last.text + span.text)
            elif span.text:
                joined.append(span)
        for end, strip in ((0, str.lstrip), (-1, str.rstrip)):
            while joined and joined[end].text != (text := strip(joined[end].text)):
                joined[end] = joined[end]._replace(text=text)
                if not (text or joined[end].unread):
                    del joined[end]
        return cls(tuple(map(_composed, joined)))

    @cached_property
    def shown(self) -> str:
        return "".join([span.text for span in self.spans])


@dataclass(frozen=True, slots=True)
class Heading:
    level: int
    """From 1 to 6. Where a format has a title above its headings, that is 1 and they begin at 2."""
    text: Text
    """With any number that a word processor or a browser puts before it."""
    anchor: str | None = None
    """The name by which links lead to it, if the source gives one."""
    may_be_made_up: bool = False
    """Its anchor is of the kind that a converter makes of every heading's words."""
    label: str = ""
    """The number that a typesetter works out for it. It shifts with its place, so it is no part of the text."""


@dataclass(frozen=True, slots=True)
class Paragraph:
    lines: tuple[Text, ...]
    is_wrapped: bool = False
    """Its lines are only as the author wrapped them. Otherwise a reader sees each break."""


@dataclass(frozen=True, slots=True)
class Item:
    label: str
    """As it is shown, such as "(a)" or "101.". A bullet of any shape is "-"."""
    blocks: "tuple[Block, ...]"


@dataclass(frozen=True, slots=True)
class List:
    items: tuple[Item, ...]


@dataclass(frozen=True, slots=True)
class Cell:
    blocks: "tuple[Block, ...]"
    rows: int = 1
    columns: int = 1


@dataclass(frozen=True, slots=True)
class Table:
    rows: tuple[tuple[Cell, ...], ...]
    """As in HTML, a cell that spans several rows is listed only in the first."""
    has_header: bool = True
    typed: tuple[str, ...] | None = None
    """The author's own spelling of each row, as for a text. That of a header has the line under it too."""


@dataclass(frozen=True, slots=True)
class Code:
    text: str
    language: str = ""
    fence: str = "```"


@dataclass(frozen=True, slots=True)
class Quote:
    blocks: "tuple[Block, ...]"


@dataclass(frozen=True, slots=True)
class Divider:
    typed: str = "---"


@dataclass(frozen=True, slots=True)
class Joined:
    """Stands between two blocks, or ends an item, where the author typed no blank line before what follows."""


Block = Heading | Paragraph | List | Table | Code | Quote | Divider | Joined


class Aside(NamedTuple):
    """Words that are shown around the document and are no part of it, such as a page's footer."""

    name: str
    text: str


@dataclass(frozen=True, slots=True)
class Document:
    blocks: tuple[Block, ...]
    fields: dict[str, str] = field(default_factory=dict)
    """What it states of itself, such as its title and date, by names in lower case."""
    hidden: tuple[Hidden, ...] = ()
    asides: tuple[Aside, ...] = ()
    shows_positions: bool = False
    """Its readers see each heading's position as a number, as a wiki's contents give it."""
    unread: tuple[Unread, ...] = ()
    """What could not be read and stands at no one place in its text, such as a missing style sheet."""
