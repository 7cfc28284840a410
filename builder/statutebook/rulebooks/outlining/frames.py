"""A document may stand inside something that only sets it out: a block of code, a quotation or a table."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain, takewhile
from typing import TypeGuard

from statutebook.documents.formats import typed_document
from statutebook.documents.lines import lines_of, shown_text
from statutebook.documents.model import (
    Block,
    Cell,
    Code,
    Document,
    Heading,
    Paragraph,
    Quote,
    Span,
    Table,
    Text,
)
from statutebook.rulebooks.captions import heading_caption
from statutebook.rulebooks.levels.cutting import worded_levels
from statutebook.rulebooks.levels.labels import label_of
from statutebook.rulebooks.outlining.openings import numbered_opening
from statutebook.rulebooks.outlining.rows import rule_rows
from statutebook.rulebooks.vocabulary import NUMBERING_WORDS

_PROSE = ("", "markdown", "md", "text", "txt")


def unframed(document: Document) -> Document:
    return _unfenced(_unquoted(_untabled(document)))


def _unquoted(document: Document) -> Document:
    """Quotations that open with headings and hold most of a document are only there to indent its parts."""
    quotes = list(filter(_is_a_quoted_part, document.blocks))
    if not quotes or _length(quotes) * 2 <= _length(document.blocks):
        return document
    inner = (each.blocks if _is_a_quoted_part(each) else [each] for each in document.blocks)
    return replace(document, blocks=tuple(chain.from_iterable(inner)))


def _is_a_quoted_part(block: Block) -> TypeGuard[Quote]:
    return isinstance(block, Quote) and bool(block.blocks) and isinstance(block.blocks[0], Heading)


def _unfenced(document: Document) -> Document:
    """A document may be pasted inside a block of code, or each of its chapters in one, to keep its line breaks."""
    listings = [block for block in document.blocks if isinstance(block, Code)]
    if not listings or any(each.language.strip() not in _PROSE for each in listings):
        return document
    outside = lines_of(block for block in document.blocks if not isinstance(block, Code))
    if len(shown_text(outside)) * 4 >= sum(len(each.text) for each in listings):
        return document
    inner = {each: typed_document(each.text, is_markdown=True) for each in listings}
    lines = lines_of(block for each in inner.values() for block in each.blocks)
    before = lines_of(takewhile(lambda block: not isinstance(block, Code), document.blocks))
    # What stands under a rule's own heading is its text, unless the articles of a chapter go on through the blocks.
    is_in_rule = re.search(r"\d", shown_text(before)) or any(
        line.heading and line.heading.level > 1 for line in before
    )
    if listings[1:] or is_in_rule:
        holds_rules = bool(listings[1:] and worded_levels(lines)) and not any(
            heading_caption(line.shown).names_a_rule for line in outside
        )
    else:
        holds_rules = sum(bool(line.heading or numbered_opening(line, NUMBERING_WORDS)) for line in lines) > 1
    if not holds_rules:
        return document
    blocks = (
        each
        for block in document.blocks
        for each in (inner[block].blocks if isinstance(block, Code) else [block])
    )
    hidden = (each for pasted in inner.values() for each in pasted.hidden)
    return replace(document, blocks=tuple(blocks), hidden=(*document.hidden, *hidden))


def _untabled(document: Document) -> Document:
    """Tables that hold most of a document, and have no header to say what their columns are, may be its layout."""
    tables = [each for each in document.blocks if isinstance(each, Table) and not each.has_header]
    if not tables or _length(tables) * 2 <= _length(document.blocks):
        return document
    return replace(document, blocks=tuple(_without_layout(document.blocks)))


def _without_layout(blocks: Iterable[Block]) -> Iterator[Block]:
    for block in blocks:
        if isinstance(block, Table) and _is_layout(block):
            for row in block.rows:
                # A cell with no words may hold a picture, which the account must still list.
                wordless = [cell.blocks for cell in row if not _length(cell.blocks)]
                yield from _without_layout(each for cell in (*_filled(row), *wordless) for each in cell)
        else:
            yield block


def _is_layout(table: Table) -> bool:
    """No row has two texts side by side. A table that has a rule in every row is read as such."""
    lines = lines_of([table])
    if table.has_header or len(rule_rows(lines, is_called_rules=True)) == len(lines):
        return False
    return all(len(_filled(row)) < 2 for row in table.rows)


def _filled(row: Sequence[Cell]) -> list[tuple[Block, ...]]:
    """What its cells hold. A number in a cell of its own is joined to the text beside it."""
    match [cell.blocks for cell in row if _length(cell.blocks)]:
        case [(Paragraph((number,)),), (Paragraph((first, *lines)) as text, *blocks)] if _is_a_label(number):
            joined = Text.of((*number.spans, Span(" "), *first.spans))
            return [(replace(text, lines=(joined, *lines)), *blocks)]
        case cells:
            return cells


def _is_a_label(text: Text) -> bool:
    label = label_of(text.shown)
    return bool(label and label.end == len(text.shown))


def _length(blocks: Iterable[Block]) -> int:
    return len(shown_text(lines_of(blocks)).strip())
