"""Boxes as the blocks of a document."""

import re
from typing import NamedTuple

from statutebook.documents.html.boxes import Box
from statutebook.documents.html.defaults import HEADINGS
from statutebook.documents.html.inline import Lines, link_of, stand_in
from statutebook.documents.html.lists import DEEPEST, Entry, take_label, with_lists
from statutebook.documents.html.tables import table_of
from statutebook.documents.lines import lines_of, shown_text
from statutebook.documents.model import (
    Block,
    Code,
    Divider,
    Heading,
    Paragraph,
    Quote,
    Span,
    Text,
    Unreadable,
)
from statutebook.text.inline import BOLD, ITALIC, LOWERED, RAISED, STRUCK, UNDERLINED
from statutebook.text.tokens import words

_PREFORMATTED = ("pre", "listing", "xmp", "plaintext")
_LONGEST_HEADING = 300
_MADE_UP_NAME = re.compile(r"_|OLE_LINK|(?:h|id|kix)\.|id[mp]?\d|d\d+e\d|x\d+-\d|SECTION\d{4}|user-content-")
"""How Word, Google Docs, DocBook, LaTeX's converters and GitHub begin the names that they give."""


class _Context(NamedTuple):
    notes: dict[Box, tuple[Block, ...]]
    """The footnotes that have been read, since one may be cited many times."""
    link: str = ""
    muted: str = ""
    """The letters of the styles that mean nothing here, such as BOLD in a heading."""
    depth: int = 0
    has_anchors: bool = False


def blocks_of(box: Box, has_anchors: bool = False) -> list[Block]:
    return _blocks(box, _Context({}, has_anchors=has_anchors))


def _blocks(box: Box, context: _Context) -> list[Block]:
    if context.depth > DEEPEST:
        raise Unreadable(f"is nested too deeply at {box.place}")
    flow = _Flow()
    flow.add_children(box, context._replace(depth=context.depth + 1))
    flow.end_paragraph()
    return with_lists(flow.parts)


class _Flow:
    def __init__(self) -> None:
        self.parts: list[Block | Entry] = []
        self.lines = Lines()

    def end_paragraph(self) -> None:
        if texts := self.lines.texts():
            self.parts.append(Paragraph(tuple(texts)))
        self.lines = Lines()

    def add_children(self, box: Box, context: _Context) -> None:
        """It calls only itself for a plain element, since old pages leave hundreds of them open."""
        if box.tag == "a" and (link := link_of(box)):
            context = context._replace(link=link, muted=context.muted + UNDERLINED)
        letters = "".join(letter for letter in box.style.letters if letter not in context.muted)
        for child in box.children:
            if isinstance(child, str):
                self.lines.add_text(Span(child, letters, context.link), box.style.white_space)
                continue
            if child.style.is_block:
                self.end_paragraph()
            if not self._add_whole(child, context):
                self.add_children(child, context)
            if child.style.is_block:
                self.end_paragraph()
            elif child.style.has_gap_after:
                self.lines.add_text(Span(" ", letters, context.link), "normal")

    def _add_whole(self, box: Box, context: _Context) -> bool:
        """Adds a box that is more than the words in it, and says whether it was one."""
        if box.note:
            if box.note not in context.notes:
                context.notes[box.note] = tuple(_blocks(box.note, _Context({}, depth=context.depth)))
            self.lines.add(Span("", note=context.notes[box.note]))
        elif box.tag == "br":
            self.lines.add_break()
        elif (spans := stand_in(box)) is not None:
            struck = STRUCK if STRUCK in box.style.marks else ""
            for span in spans:
                self.lines.add(span._replace(style="".join(sorted(span.style + struck)), link=context.link))
        elif (parts := _parts(box, context)) is not None:
            self.end_paragraph()
            self.parts += parts
        else:
            return False
        return True


def _parts(box: Box, context: _Context) -> list[Block | Entry] | None:
    if box.tag in HEADINGS:
        return [*_heading(box, context)]
    if (label := take_label(box)) is not None:
        blocks = _blocks(box, context)
        return [Entry(box, label, blocks)] if blocks or label not in ("", "-") else []
    if box.tag == "hr":
        return [Divider()] if box.style.is_seen else []
    if box.tag == "blockquote":
        return [Quote(tuple(blocks))] if (blocks := _blocks(box, context)) else []
    if box.tag == "table":
        return [*_table(box, context)]
    if box.tag in _PREFORMATTED and not any(each.tag in (*HEADINGS, "table") for each in box.boxes()):
        return [*_preformatted(box, context)]
    return None


def _heading(box: Box, context: _Context) -> list[Block]:
    """A heading that its author left open holds the blocks after it too."""
    muted = BOLD + ITALIC * box.style.is_italic + UNDERLINED * (UNDERLINED in box.style.marks)
    if box.label:
        box.children.insert(0, f"{box.label} " if any(map(str.isalnum, box.label)) else "")
    blocks = _blocks(box, context._replace(muted=context.muted + muted))
    count = next((at for at, block in enumerate(blocks) if not isinstance(block, Paragraph)), len(blocks))
    if (
        any(each.tag == "p" for each in box.inner)
        or len(shown_text(lines_of(blocks[:count]))) > _LONGEST_HEADING
    ):
        count = min(count, 1)
    lines = [line.text for line in lines_of(blocks[:count]) if line.text.spans]
    text = Text.of(span for line in lines for span in (*line.spans, Span(" ")))
    anchor = _anchor(box, text) if context.has_anchors else None
    heading = [Heading(int(box.tag[1]), text, anchor)] if text.spans else []
    return [*heading, *blocks[count:]]


def _anchor(heading: Box, text: Text) -> str | None:
    """A name that only repeats the heading changes with it, so it is a program's."""
    for box in heading.boxes():
        name = (box.element.attr("name") or "").strip() if box.tag == "a" else ""
        spelt = re.sub(r"[\W_]", "", name).casefold()
        if spelt and not _MADE_UP_NAME.match(name) and spelt != "".join(words(text.shown)).casefold():
            return name
    return None


def _table(box: Box, context: _Context) -> list[Block]:
    def read(cell: Box) -> list[Block]:
        return _blocks(cell, context._replace(muted=context.muted + BOLD * (cell.tag == "th")))

    captions = [block for each in box.inner if each.tag == "caption" for block in read(each)]
    table = table_of(box, read)
    return [*captions, table] if any(cell.blocks for row in table.rows for cell in row) else captions


def _preformatted(box: Box, context: _Context) -> list[Block]:
    """Code has no styles, so words that would mean something else without theirs are kept as lines."""
    flow = _Flow()
    flow.add_children(box, context._replace(depth=context.depth + 1))
    rows = flow.lines.rows
    spans = [span for row in rows for span in row]
    if flow.parts or any(
        each.note or each.unread or set(each.style) & {STRUCK, RAISED, LOWERED} for each in spans
    ):
        flow.end_paragraph()
        return with_lists(flow.parts)
    text = (
        "\n".join("".join(span.text for span in row) for row in rows).replace("\xa0", " ").replace("\xad", "")
    )
    classes = " ".join(each.element.attr("class") or "" for each in (box, *box.inner[:1]))
    language = re.search(r"\blang(?:uage)?-([\w+#-]+)", classes)
    return [Code(text.strip("\n").rstrip() + "\n", language[1] if language else "")] if text.strip() else []
