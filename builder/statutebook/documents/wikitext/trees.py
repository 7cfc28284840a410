"""Changes to the blocks that the HTML reader gives."""

import re
from collections.abc import Callable, Iterable
from dataclasses import replace

from statutebook.documents.model import Block, Code, Heading, List, Paragraph, Quote, Span, Table, Text
from statutebook.documents.wikitext.marks import WRAP

Leaf = Heading | Paragraph | Code


def changed(blocks: Iterable[Block], change: Callable[[Leaf, bool], Iterable[Block]]) -> tuple[Block, ...]:
    """Replaces each block that holds words, at any depth. `change` is told whether the block is in a table."""

    def within(blocks: Iterable[Block], is_in_table: bool) -> tuple[Block, ...]:
        found: list[Block] = []
        for block in blocks:
            match block:
                case Heading() | Paragraph() | Code():
                    found += change(block, is_in_table)
                case Quote():
                    found.append(Quote(within(block.blocks, is_in_table)))
                case List():
                    items = (replace(item, blocks=within(item.blocks, is_in_table)) for item in block.items)
                    found.append(List(tuple(items)))
                case Table():
                    rows = (
                        tuple(replace(cell, blocks=within(cell.blocks, True)) for cell in row)
                        for row in block.rows
                    )
                    found.append(replace(block, rows=tuple(rows)))
                case _:
                    found.append(block)
        return tuple(found)

    return within(blocks, False)


def unwrapped(blocks: Iterable[Block]) -> tuple[Block, ...]:
    """Gives paragraphs their author's lines again, since a number that begins a line may begin a clause."""
    return changed(blocks, _unwrapped)


def _unwrapped(block: Leaf, is_in_table: bool) -> list[Block]:
    if isinstance(block, Code):
        return [replace(block, text=block.text.replace(WRAP, ""))]
    if isinstance(block, Heading):
        return [replace(block, text=_run_on(block.text))]
    if is_in_table or len(block.lines) > 1:
        return [Paragraph(tuple(map(_run_on, block.lines)))]
    lines: list[list[Span]] = [[]]
    for span in block.lines[0].spans:
        first, *others = span.text.split(WRAP)
        lines[-1].append(span._replace(text=first))
        lines += [[span._replace(text=text)] for text in others]
    texts = tuple(text for text in map(Text.of, lines) if text.spans)
    return [Paragraph(texts, is_wrapped=len(texts) > 1)] if texts else []


def _run_on(text: Text) -> Text:
    return Text.of(span._replace(text=re.sub(f"{WRAP} ?", "", span.text)) for span in text.spans)
