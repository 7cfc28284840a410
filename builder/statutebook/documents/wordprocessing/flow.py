"""A word processor keeps a flat run of paragraphs, which only look nested. This turns them into a tree."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import groupby
from typing import Literal

from statutebook.documents.model import (
    Block,
    Heading,
    Hidden,
    Item,
    Joined,
    List,
    Paragraph,
    Quote,
    Span,
    Text,
    Unread,
    Unreadable,
)
from statutebook.documents.wordprocessing.numbering import BULLET, DEEPEST_LEVEL, Label
from statutebook.documents.writing import is_on_a_disk
from statutebook.text.inline import BOLD, ITALIC, UNDERLINED

HIDDEN, DELETED, COMMENTS = "hidden passages", "tracked deletions", "comments"
Role = Literal["text", "title", "quotation", "contents"]

_PLAIN = str.maketrans(
    dict.fromkeys(map(chr, range(32)), "")
    | dict.fromkeys("\t\xa0\u2007\u202f\r\x85\u2028\u2029", " ")
    | dict.fromkeys("\xad\u200b\u2060\ufeff", "")
    | {"\u2011": "-"}
)
_NO_FILE = re.compile(r"(?i)#|(?!file:)[a-z][a-z0-9+.-]+:")
"""Any other link leads to a file on the author's disk, which these programs often save as a relative path."""
_SPACES = re.compile("  +")
_PAGE_NUMBER = re.compile(r"\t(\w+) *$")
_MOST_REPEATED = 200_000
_ROLES: dict[str, Role] = {
    "title": "title",
    **dict.fromkeys(("quote", "intense quote", "block text", "quotations"), "quotation"),
    **dict.fromkeys(
        (f"{name} {level}" for name in ("toc", "contents") for level in range(1, 10)), "contents"
    ),
}
_VISIBLE_STEP = 120
"""Indents that differ by fewer twips than this, about two millimetres, look the same."""


@dataclass(slots=True)
class Passage:
    """One paragraph. Its spans still hold tabs, and newlines for its line breaks."""

    spans: list[Span]
    label: Label = field(default_factory=Label)
    role: Role = "text"
    outline_level: int = 0
    """This is 1 for the highest headings, and 0 for a paragraph that is no heading."""
    indent: int = 0
    first_indent: int = 0
    """That of its first line, and so of its label. Both are in twips from the margin."""


class Progress:
    """How far the reading has come, and how much it has passed over."""

    def __init__(self) -> None:
        self._begun = self._asides = self._place = self._repeated = 0
        self._unshown: dict[tuple[int, str], list[str]] = {}

    def begin_paragraph(self) -> None:
        self._begun += 1
        self._place += not self._asides

    @property
    def place(self) -> str:
        return f"paragraph {max(self._place, 1)}"

    @contextmanager
    def aside(self) -> Iterator[None]:
        """What is read within this, such as a note, has the place of the paragraph that holds it."""
        self._asides += 1
        yield
        self._asides -= 1

    def repeat(self, size: int) -> None:
        """Allows for content that the file holds once and shows again, so that a small file cannot fill the memory."""
        self._repeated += size
        if self._repeated > _MOST_REPEATED:
            raise Unreadable(f"repeats too much of its content at {self.place}")

    def pass_over(self, what: str, text: str) -> None:
        """Pieces of one paragraph are counted together, since a word may be split among them."""
        self._unshown.setdefault((self._begun, what), []).append(text)

    def hidden(self) -> tuple[Hidden, ...]:
        counted = (Hidden.of(what, "".join(texts)) for (_, what), texts in self._unshown.items())
        return tuple(each for each in counted if each.word_count)

    def unread(self, what: str, holds_words: bool = False) -> Span:
        return Span("", unread=Unread(what, self.place, holds_words))

    def picture(self, description: str) -> Span:
        """Programs often describe a picture by the path that it came from."""
        words = "" if is_on_a_disk(description) else " ".join(description.split())
        return Span(words, unread=Unread("a picture", self.place))

    def doubt_about(self, label: Label) -> list[Span]:
        return [] if label.is_exact else [self.unread("a number in other numerals, given here in digits")]


def role_named(style: str) -> Role:
    """A file names its built-in styles in English, whatever the language in which the program shows them."""
    return _ROLES.get(style.lower(), "text")


def shows_something(spans: Iterable[Span]) -> bool:
    return any(span.text.strip() or span.note or span.unread for span in spans)


def without_common(styles: str, spans: Sequence[Span]) -> list[Span]:
    """Removes those of the styles that all the words have, since they then stress none of them."""
    common = set(styles).intersection(*(span.style for span in spans if span.text.strip()))
    return [span._replace(style="".join(sorted(set(span.style) - common))) for span in spans]


@dataclass(slots=True)
class _OpenItem:
    passage: Passage
    content: "list[Block | _OpenItem]"


def blocks_of(flow: Iterable[Passage | Block]) -> tuple[Block, ...]:
    top: list[Block | _OpenItem] = []
    opened: list[_OpenItem] = []
    for piece in flow:
        if not isinstance(piece, Passage):
            opened.clear()
            top.append(piece)
        elif not shows_something(piece.spans) and piece.label.text in ("", BULLET):
            continue
        elif piece.outline_level or piece.role == "title":
            opened.clear()
            top.append(_heading(piece))
        else:
            while opened and not (len(opened) <= DEEPEST_LEVEL and _is_under(piece, opened[-1].passage)):
                opened.pop()
            siblings, paragraph = opened[-1].content if opened else top, _paragraph(piece)
            if piece.label.text:
                opened.append(_OpenItem(piece, [paragraph]))
                siblings.append(opened[-1])
            else:
                siblings.append(Quote((paragraph,)) if piece.role == "quotation" else paragraph)
    return _closed(top, is_in_item=False)


def _is_under(passage: Passage, item: Passage) -> bool:
    """Within one list the levels decide. Otherwise the indents do, as they would for a reader."""
    own, other = passage.label, item.label
    if not own.text:
        start = min(passage.indent, passage.first_indent)
        return start >= item.first_indent + _VISIBLE_STEP and start > item.indent - _VISIBLE_STEP
    step = passage.first_indent - item.first_indent
    levels_decide = own.series == other.series and (own.depth != other.depth or own.text != BULLET)
    return own.depth > other.depth if levels_decide or abs(step) < _VISIBLE_STEP else step > 0


def _closed(content: Sequence[Block | _OpenItem], is_in_item: bool) -> tuple[Block, ...]:
    blocks: list[Block] = []
    for kind, run in groupby(content, type):
        members = list(run)
        if kind is _OpenItem:
            items = (
                Item(each.passage.label.text, (*_closed(each.content, is_in_item=True), Joined()))
                for each in members
                if isinstance(each, _OpenItem)
            )
            blocks += [Joined(), List(tuple(items))] if is_in_item else [List(tuple(items))]
        elif kind is Quote:
            blocks.append(Quote(tuple(b for each in members if isinstance(each, Quote) for b in each.blocks)))
        else:
            blocks += [each for each in members if not isinstance(each, _OpenItem)]
    return tuple(blocks)


def _heading(passage: Passage) -> Heading:
    """The title is above the highest headings."""
    label = "" if passage.label.text == BULLET else passage.label.text
    spans = without_common(BOLD + ITALIC + UNDERLINED, passage.spans)
    text = _text([Span(f"{label} "), *(span._replace(text=span.text.replace("\n", " ")) for span in spans)])
    return Heading(1 if passage.role == "title" else min(passage.outline_level + 1, 6), text)


def _paragraph(passage: Passage) -> Paragraph:
    lines: list[list[Span]] = [[]]
    for span in passage.spans:
        first, *others = span.text.split("\n")
        lines[-1].append(span._replace(text=first) if others else span)
        lines += [[span._replace(text=other)] for other in others]
    return Paragraph(tuple(map(_entry if passage.role == "contents" else _text, lines)))


def _entry(spans: Sequence[Span]) -> Text:
    """A line of a table of contents keeps the tab before its page number."""
    page = _PAGE_NUMBER.search("".join(span.text for span in spans))
    if not page:
        return _text(spans)
    last = max(index for index, span in enumerate(spans) if "\t" in span.text)
    title = _text([*spans[:last], spans[last]._replace(text=spans[last].text.rpartition("\t")[0])])
    return Text.of([*title.spans, Span(f"\t{page[1]}", link=spans[last].link)])


def _text(spans: Iterable[Span]) -> Text:
    """Spaces only set words apart here, so one is enough. Programs underline every link, so that is no stress."""
    plain: list[Span] = []
    for span in joined(spans):
        text = f" {span.text} " if span.unread and span.text else span.text
        text = _SPACES.sub(" ", text.translate(_PLAIN))
        text = text.lstrip(" ") if plain and plain[-1].text.endswith(" ") else text
        style = span.style.replace(UNDERLINED, "") if span.link else span.style
        link = span.link if _NO_FILE.match(span.link) else ""
        if text or span.note or span.unread:
            plain.append(span._replace(text=text, style=style, link=link))
    return Text.of(plain)


def joined(spans: Iterable[Span]) -> Iterator[Span]:
    """Joins neighbours of one style in a single step, however many there are."""
    for _, run in groupby(spans, lambda span: object() if span.note or span.unread else span[1:]):
        alike = list(run)
        yield alike[0]._replace(text="".join(span.text for span in alike))
