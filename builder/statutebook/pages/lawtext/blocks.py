"""Setting blocks as Markdown: paragraphs, lists, quotations, tables and code."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Any

from statutebook.pages.escaping import html_text, prose_line
from statutebook.pages.lawtext.lines import LineSetter, preformatted
from statutebook.text.blocks import CAPTION, DASH, LABEL, Block
from statutebook.text.clauses import DEEPEST
from statutebook.text.inline import BOLD, TextSpan
from statutebook.text.scripts import direction_of, is_latin

INDENT = "    "
"""Python-Markdown nests lists by four spaces, and CommonMark accepts that."""

_UNSAFE_IN_FENCE = re.compile(r"[`{]|8<|~~~|\n\s*\n\s*\n|</?(?:div|details|section)")


def wrapper(attributes: str, markdown: str, tag: str = "div") -> str:
    return f"<{tag} {attributes} markdown>\n\n{markdown}\n\n</{tag}>"


class BlockSetter:
    def __init__(
        self, lines: LineSetter, words: Any, language: str, *, anchors: bool = False, heading_level: int = 0
    ) -> None:
        """Without a `heading_level`, headings are only bold, and so stay out of the page's own outline."""
        self.lines = lines
        self.words = words
        self.language = language
        self.anchors = anchors
        self.heading_level = heading_level

    def markdown(self, blocks: Sequence[Block]) -> str:
        parts = []
        for attributes, run in self._by_script(blocks):
            markdown = "\n\n".join(self._quotations(run, 0))
            parts.append(wrapper(attributes, markdown) if attributes else markdown)
        return "\n\n".join(parts)

    def _by_script(self, blocks: Sequence[Block]) -> Iterator[tuple[str, list[Block]]]:
        """Runs of blocks, each with its `lang` and `dir`. A list, a table or a quotation is never split."""
        units: list[list[Block]] = []
        for block in blocks:
            if units and _unit(block) and _unit(block) == _unit(units[-1][-1]):
                units[-1].append(block)
            else:
                units.append([block])
        for attributes, run in groupby(units, self._script_attributes):
            yield attributes, [block for unit in run for block in unit]

    def _script_attributes(self, unit: list[Block]) -> str:
        language = "" if self.language == "en" else f'lang="{html_text(self.language)}"'
        if all(span.text.isascii() for block in unit for cell in block.cells for span in cell):
            return language
        text = " ".join(block.text for block in unit)
        if is_latin(text):
            return language
        # An empty `lang` says that the language is not known, which is truer than English.
        return (language or 'lang=""') + ' dir="rtl"' * (direction_of(text) == "rtl")

    def _quotations(self, blocks: Sequence[Block], level: int) -> Iterator[str]:
        for is_deeper, group in groupby(blocks, lambda block: block.quoted > level and block.kind != "code"):
            if is_deeper:
                inner = "\n\n".join(self._quotations(list(group), level + 1))
                yield "\n".join(f"> {line}".rstrip() for line in inner.split("\n"))
            else:
                yield from self._flow(list(group))

    def _flow(self, blocks: list[Block]) -> Iterator[str]:
        depths: list[int] = []
        """Those of the list items that are open."""
        for (kind, mark, depth), group in groupby(blocks, _grouping):
            run = list(group)
            while depths and (
                depths[-1] > depth or (kind == "item" and (depths[-1] == depth or len(depths) == DEEPEST))
            ):
                depths.pop()
            if kind == "item":
                yield from (f"{INDENT * len(depths)}- {self._line(block)}" for block in run)
                depths.append(depth)
            elif kind == "table":
                yield from self._tables(run)
            elif kind in ("code", "break"):
                yield from (self._code(block) if kind == "code" else "***" for block in run)
            elif mark and len(run) > 1:
                # Paragraphs that went or came together are one change, and a tag cannot span Markdown's own.
                lines = " <br><br>".join(self._line(block) for block in run)
                yield INDENT * len(depths) + lines.replace(f"</{mark}> <br><br><{mark}>", " <br><br>")
            else:
                yield from (INDENT * len(depths) + line for block in run if (line := self._line(block)))

    def _line(self, block: Block) -> str:
        spans = [span for cell in block.cells for span in cell]
        is_heading = block.kind == "heading"
        if is_heading and self.heading_level and not block.depth:
            return f"{'#' * self.heading_level} {_heading(self.lines.line(spans, links=False))}"
        links = block.kind not in ("title", "heading") and block.status != "moved away"
        line = self.lines.line(
            [_bold(span) for span in spans] if is_heading else spans, block.path, links=links
        )
        if self.anchors and block.anchor:
            line = line.replace("<b>", f'<b id="{block.anchor}">', 1)
        if block.kind in ("title", "byline"):
            line = f'<span class="{block.kind}">{line}</span>'
        return prose_line(self._with_move(block, line))

    def _with_move(self, block: Block, line: str) -> str:
        if block.status == "moved away":
            line = f'<span class="moved-away">{line}</span>'
        return f"{line} {self._move_note(block)}" if block.status.startswith("moved") else line

    def _move_note(self, block: Block) -> str:
        note = self.words.moved_away() if block.status == "moved away" else self.words.moved_here()
        return f'<span class="move-note">{note}</span>'

    def _code(self, block: Block) -> str:
        if block.status == "same" and not _UNSAFE_IN_FENCE.search(block.text):
            return f"```\n{block.text}\n```"
        code = preformatted(block.cells[0])
        return f"{code}\n\n{self._move_note(block)}" if block.status.startswith("moved") else code

    def _tables(self, rows: list[Block]) -> Iterator[str]:
        """A table that lost or gained its heading in a redline is headed by its first row."""
        starts = [
            index for index, row in enumerate(rows) if not index or row.kind != rows[index - 1].kind == "row"
        ]
        for start, stop in zip(starts, [*starts[1:], len(rows)], strict=True):
            width = max(len(row.cells) for row in rows[start:stop])
            head, *body = (self._row(row, width) for row in rows[start:stop])
            yield "\n".join((head, "|" + " --- |" * width, *body))

    def _row(self, row: Block, width: int) -> str:
        cells = [self.lines.line(cell) for cell in row.cells]
        cells[-1] = self._with_move(row, cells[-1])
        return f"| {' | '.join(cells + [''] * (width - len(cells)))} |"


def _unit(block: Block) -> str:
    return "quotation" if block.quoted else "list" if block.depth else "table" * block.kind.endswith("row")


def _grouping(block: Block) -> tuple[str, str, int]:
    """What it is set as, "del" or "ins" if it is a paragraph that went or came whole, and its depth."""
    if block.kind.endswith("row"):
        return "table", "", 0
    if block.kind in ("code", "break"):
        return block.kind, "", 0
    if block.is_item:
        return "item", "", block.depth
    marks = {span.mark for cell in block.cells for span in cell} if block.status == "changed" else ()
    return "paragraph", "del" if marks == {"del"} else "ins" if marks == {"ins"} else "", block.depth


def _bold(span: TextSpan) -> TextSpan:
    return (
        span
        if span.style in (LABEL, DASH)
        else span._replace(style="".join(sorted({*span.style.replace(CAPTION, ""), BOLD})))
    )


def _heading(line: str) -> str:
    """Markdown drops a "#" at the end."""
    return f"{line[:-1]}&#35;" if line.endswith("#") else line
