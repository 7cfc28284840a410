"""The structure of a text: paragraphs, clauses, headings and tables. No word or label is lost."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import islice
from typing import Literal

from markdown_it import MarkdownIt
from markdown_it.token import Token

from statutebook.text.clauses import Label, Outline, label_of
from statutebook.text.emphasis import BOLD, CODE, ITALIC, Span, emphasise
from statutebook.text.tokens import Word, tokenize

LABEL, GAP, CAPTION = "l", "g", "t"
"""Styles of a clause's label, the dash after it, and a caption such as "Sessions:"."""
CELL_END, BLOCK_END = Word("\t", ""), Word("\n", "")

Kind = Literal[
    "paragraph", "byline", "title", "heading", "clause", "bullet", "quote", "code", "header row", "row"
]

_BLOCKS = MarkdownIt("zero").enable(["fence", "table", "heading", "lheading"])
_MARKDOWN_BLOCK = re.compile(r"^ *+(?:#|```|~~~|[-=|: ]{3,}+$)", re.MULTILINE)
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f]")
_PARAGRAPH_BREAK = re.compile(r"\n\s*\n")
_BYLINE = re.compile(r"(?:Introduced|Proposed|Written) by [^.]{1,60}\.?")
_TITLE = re.compile(r"Rule [0-9][\w.]* ?[-–—:] [^.]{1,80}")
_CAPTION = re.compile(r"[A-Z][\w’'-]*(?: [\w’'-]+){0,6}:(?= \S)")
_COLUMNS = re.compile(r"\S {4,}\S|[\\/|_=]{3}")
_LEADS_ON = re.compile(r"[:;.!?,]\W*(?:and|or)?\s*$")


@dataclass(frozen=True)
class Block:
    kind: Kind
    cells: tuple[tuple[Span, ...], ...]
    """One, except in a table's row."""
    depth: int = 0
    path: tuple[str, ...] = ()
    """The clause that it is in, such as ("6", "d", "1")."""
    anchor: str | None = None

    @cached_property
    def words(self) -> list[Word]:
        """With a marker at the end of each cell, and of the block."""
        words: list[Word] = []
        for cell in self.cells:
            for span in cell:
                _add_words(words, span)
            words.append(CELL_END)
        words[-1] = BLOCK_END
        return words


def _add_words(words: list[Word], span: Span) -> None:
    if span.text.isspace() and words and words[-1].text:
        words[-1] = words[-1]._replace(text=words[-1].text + span.text)
    elif span.style == LABEL:
        words.append(Word(span.text, span.text, LABEL))
    elif span.style and set(span.style) <= {BOLD, ITALIC, CODE}:
        # A change of emphasis alone must show in a diff too.
        words += (word._replace(key=f"{word.key}\0{span.style}") for word in tokenize(*span))
    else:
        words += tokenize(*span)


@lru_cache(maxsize=1024)
def lay_out(text: str, *, reflow: bool = True) -> tuple[Block, ...]:
    """With `reflow`, single line breaks are taken for hard wrapping; without, each line stands alone."""
    clean = _CONTROL.sub(" ", text.replace("\r\n", "\n").replace("\r", "\n")).expandtabs(4)
    return tuple(_Layout(clean, reflow).blocks())


def words_of(text: str) -> list[Word]:
    return [word for block in lay_out(text) for word in block.words]


@lru_cache(maxsize=1024)
def clauses_of(text: str) -> dict[str, tuple[tuple[Span, ...], ...]]:
    """By anchor, the opening paragraph of each clause."""
    return {block.anchor: block.cells for block in lay_out(text) if block.anchor}


def clause_anchor(path: Sequence[str]) -> str:
    return "-".join(("c", *path))


class _Layout:
    def __init__(self, text: str, reflow: bool) -> None:
        self.text = text
        self.reflow = reflow
        self.lines = text.split("\n")
        self.outline = Outline()
        self.anchors: dict[str, int] = {}
        self.depth_of_prose = 0

    @cached_property
    def first_labels(self) -> list[Label]:
        return list(islice(filter(None, map(label_of, self.lines)), 300))

    def blocks(self) -> Iterator[Block]:
        tokens = _BLOCKS.parse(self.text) if _MARKDOWN_BLOCK.search(self.text) else []
        done = 0
        for index, token in enumerate(tokens):
            if token.map and token.type in ("fence", "heading_open", "table_open"):
                start, end = token.map
                if blocks := _markdown_blocks(tokens, index, "".join(self.lines[start:end])):
                    yield from self._prose(self.lines[done:start])
                    yield from blocks
                    done = end
                    if token.type == "heading_open":
                        self.outline, self.depth_of_prose = Outline(), 0
        yield from self._prose(self.lines[done:])

    def _prose(self, lines: list[str]) -> Iterator[Block]:
        for paragraph in _PARAGRAPH_BREAK.split("\n".join(lines)):
            rows = [row for row in paragraph.split("\n") if row.strip()]
            if sum(bool(_COLUMNS.search(row)) and not label_of(row) for row in rows) >= max(2, len(rows) / 2):
                yield Block("code", ((Span("\n".join(rows)),),), path=self.outline.path)
            elif rows and all(row.lstrip().startswith("> ") for row in rows):
                yield Block("quote", (emphasise(_joined([row.lstrip()[2:] for row in rows])),))
            else:
                yield from self._clauses(rows)

    def _clauses(self, rows: list[str]) -> Iterator[Block]:
        labels = [label_of(row) for row in rows]
        start, opening = 0, None
        for index, label in enumerate(labels):
            opens = label is not None and self._opens_clause(label, rows, labels, index)
            if index and (opens or self._stands_alone(rows[index - 1], opening, index - start)):
                yield self._block(rows[start:index], opening)
                start, opening = index, None
            if label and opens:
                opening = label
                self.outline.enter(label)
        if rows:
            yield self._block(rows[start:], opening)

    def _opens_clause(self, label: Label, rows: list[str], labels: list[Label | None], index: int) -> bool:
        """A hard wrap can put "(1)" or "202." at the start of a line, and a rule can open with a stray number."""
        if self.outline.continues(label):
            return True
        if index:
            has_sequel = any(later and later.follows(label) for later in labels[index + 1 : index + 40])
            is_led_to = bool(_LEADS_ON.search(rows[index - 1].rstrip()[-20:]))
            return (label.is_first and (has_sequel or is_led_to)) or (
                is_led_to and (has_sequel or label.is_article)
            )
        if (
            label.text[-1] == "."
            and "." not in label.name
            and not label.is_article
            and not self.outline.levels
        ):
            others = self.first_labels
            is_title = _is_title(_joined(rows)[len(label.text) :])
            return any(other.follows(label) or (is_title and other != label) for other in others)
        return True

    def _stands_alone(self, row: str, opening: Label | None, rows_so_far: int) -> bool:
        if not self.reflow or row.endswith("  "):
            return True
        is_article_title = (
            opening is not None and opening.is_article and len(row) < 50 and _is_title(row[12:])
        )
        return rows_so_far == 1 and (is_article_title or (bool(_TITLE.fullmatch(row)) and len(row) < 50))

    def _block(self, rows: list[str], label: Label | None) -> Block:
        text = _joined(rows)
        if label is None:
            return self._paragraph(text, indented=rows[0].startswith("  "))
        body = text[len(label.text) :].lstrip()
        gap = " "
        if label.gap.strip():
            gap, body = f" {body[0]} ", body[1:].lstrip()
        depth, path = self.outline.depth, self.outline.path
        is_heading = _is_title(body) and (label.is_article or (depth == 1 and gap != " "))
        self.depth_of_prose = depth if is_heading or label.is_article else depth - 1
        spans = (Span(label.text, LABEL), Span(gap, GAP if gap != " " else ""), *_captioned(body))
        if not label.name:
            # A dash or a plus may be a sign, so it stays as typed.
            marker = Span(label.text.replace("*", "•"), LABEL)
            return Block("bullet", ((marker, Span(" "), *emphasise(text[1:].lstrip())),), depth, path)
        anchor = clause_anchor(path)
        self.anchors[anchor] = seen = self.anchors.get(anchor, 0) + 1
        kind: Kind = "heading" if is_heading else "paragraph" if label.is_article else "clause"
        return Block(kind, (spans,), depth, path, anchor if seen == 1 else f"{anchor}_{seen}")

    def _paragraph(self, text: str, indented: bool) -> Block:
        if indented:
            return Block("paragraph", (emphasise(text),), self.outline.depth, self.outline.path)
        self.outline.close_bullets()
        kind: Kind = (
            "byline" if _BYLINE.fullmatch(text) else "title" if _TITLE.fullmatch(text) else "paragraph"
        )
        path = self.outline.path
        return Block(
            kind,
            (emphasise(text),),
            self.depth_of_prose,
            path[: len(path) - (self.outline.depth > self.depth_of_prose)],
        )


def _joined(rows: Sequence[str]) -> str:
    return " ".join(row.strip() for row in rows)


def _is_title(words: str) -> bool:
    return len(words) < 70 and not _LEADS_ON.search(words)


def _captioned(body: str) -> tuple[Span, ...]:
    caption = _CAPTION.match(body)
    return (Span(caption[0], CAPTION), *emphasise(body[caption.end() :])) if caption else emphasise(body)


def _markdown_blocks(tokens: list[Token], index: int, source: str) -> list[Block]:
    """The fence, heading or table at `index`, or nothing if Markdown would drop some of its words."""
    token = tokens[index]
    if token.type == "fence":
        caption = [Block("byline", ((Span(token.info.strip()),),))] if token.info.strip() else []
        return [*caption, Block("code", ((Span(token.content.rstrip()),),))] if token.content.strip() else []
    if token.type == "heading_open":
        # "# of votes needed" is no heading.
        title = _joined(tokens[index + 1].content.split("\n"))
        return [Block("heading", (emphasise(title),))] if title and not title[0].islower() else []
    rows: list[list[str]] = []
    while (token := tokens[index := index + 1]).type != "table_close":
        if token.type == "tr_open":
            rows.append([])
        elif token.type == "inline":
            rows[-1].append(token.content)
    if sum(map(str.isalnum, source)) != sum(map(str.isalnum, "".join(map("".join, rows)))):
        return []
    return [
        Block("row" if number else "header row", tuple(map(emphasise, row)))
        for number, row in enumerate(rows)
    ]
