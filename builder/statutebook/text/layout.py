"""The structure of a text: paragraphs, clauses, quotations, headings and tables. No word or label is lost."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property, lru_cache
from itertools import islice

from statutebook.text.blocks import CAPTION, DASH, LABEL, Block, Kind, clause_anchor
from statutebook.text.clauses import DEEPEST, ClauseLabel, Nesting, label_of
from statutebook.text.inline import Genre, TextSpan, may_hold_markup, read_inline
from statutebook.text.markdown_blocks import (
    MAY_REPEAT_A_MARK,
    marked_out,
    with_items_counted,
    with_references_inline,
)
from statutebook.text.scripts import join_lines

LOOK_AHEAD = 40
"""How many lines are searched for the label that shows what an earlier one meant."""
LONGEST_SHARED = 2000
"""In characters. Shorter blocks are made once for all the wordings that have them."""

_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f]")
_BYLINE = re.compile(r"(?:Introduced|Proposed|Written) by [^.]{1,60}\.?")
_TITLE = re.compile(r"Rule [0-9][\w.]* ?[-–—:] [^.]{1,80}")
_CAPTION = re.compile(r"[A-Z][\w’'-]*(?: [\w’'-]+){0,6}:(?= \S)")
_DRAWN_LINE = re.compile(r"[-\\/|_=](?:(?<!-)[\\/|_=]{2}|(?<=-)-{4})")
_LEADS_ON = re.compile(r"[:;.!?,،؛。：；]\W*(?:and|or)?\s*$")
_QUOTE_MARK = re.compile(r" *>(?!=) ?")
_BULLET_BEFORE_LABEL = re.compile(r"^( *)[-*] +(?=\(\w{1,4}\) )", re.MULTILINE)
_SIGN = re.compile(r"[-+] +\d")


def lay_out(text: str, genre: Genre = "law") -> tuple[Block, ...]:
    """In law, single line breaks are taken for hard wrapping. Elsewhere they are kept, unless they look like it."""
    return _law_blocks(text) if genre == "law" else _blocks(text, genre)


@lru_cache(maxsize=128)
def _law_blocks(text: str) -> tuple[Block, ...]:
    return _blocks(text, "law")


def _blocks(text: str, genre: Genre) -> tuple[Block, ...]:
    text = _CONTROL.sub(" ", text.replace("\r\n", "\n").replace("\r", "\n")).expandtabs(4)
    if genre != "mail":
        text = with_references_inline(text)
    lines = (_BULLET_BEFORE_LABEL.sub(r"\1", text) if " (" in text and genre == "law" else text).split("\n")
    if genre == "law" and MAY_REPEAT_A_MARK.search(text):
        lines = with_items_counted(lines)
    return tuple(_Layout(lines, genre).blocks())


def is_plain_paragraph(text: str) -> bool:
    """Whether it is sure to be laid out as one paragraph with no markup. Most speeches are."""
    if not (text[:1].isalpha() and text.isprintable()) or label_of(text) or may_hold_markup(text):
        return False
    return len(text) > 100 or not (_BYLINE.fullmatch(text) or _TITLE.fullmatch(text))


def plain_text(text: str, genre: Genre = "law") -> str:
    """The words without their markup, with a line for each block."""
    if is_plain_paragraph(text):
        return text
    return "\n".join([block.text for block in lay_out(text, genre)])


@lru_cache(maxsize=512)
def clauses_of(text: str) -> dict[str, int]:
    """By anchor, a number that is equal for two clauses that open with the same paragraph."""
    return {block.anchor: hash(block.cells) for block in lay_out(text) if block.anchor}


class _Layout:
    def __init__(self, lines: list[str], genre: Genre) -> None:
        self.lines = lines
        self.genre = genre
        self.labels = list(map(label_of, lines))
        self.nesting = Nesting()
        self.anchors: dict[str, int] = {}
        self.depth_of_prose = 0
        self.quoted = 0

    @cached_property
    def first_labels(self) -> list[ClauseLabel]:
        return list(islice(filter(None, self.labels), 300))

    def blocks(self) -> Iterator[Block]:
        return self._region(0, len(self.lines))

    def _region(self, start: int, stop: int) -> Iterator[Block]:
        done = start
        for part in marked_out(self.lines[start:stop], self.genre):
            yield from self._prose(done, start + part.lines.start)
            yield from (replace(block, quoted=self.quoted) for block in part.blocks)
            done = start + part.lines.stop
            if part.blocks[0].kind == "heading":
                self.nesting, self.depth_of_prose = Nesting(), 0
        yield from self._prose(done, stop)

    def _prose(self, start: int, stop: int) -> Iterator[Block]:
        lines = self.lines
        while start < stop:
            end = start
            while (
                end < stop and lines[end].strip() and not (">" in lines[end] and self._is_quote(end, start))
            ):
                end += 1
            if end > start:
                yield from self._paragraph(start, end)
            elif lines[start].strip():
                end = self._unquote(start, stop)
                self.quoted += 1
                yield from self._region(start, end)
                self.quoted -= 1
            start = max(end, start + 1)

    def _is_quote(self, index: int, first: int) -> bool:
        """Within a paragraph, "> 5" is a comparison that a hard wrap has put at the start of a line."""
        mark = _QUOTE_MARK.match(self.lines[index])
        if mark is None or self.quoted >= DEEPEST:
            return False
        is_number = self.lines[index][mark.end() :][:1].isdigit()
        return not is_number or (mark[0].endswith(" ") and (index == first or self._leads_on(index - 1)))

    def _unquote(self, start: int, stop: int) -> int:
        """Take one mark off each line of the quotation, and return where it ends."""
        for index in range(start, stop):
            line = self.lines[index]
            if mark := _QUOTE_MARK.match(line):
                self.lines[index] = line[mark.end() :]
                self.labels[index] = label_of(self.lines[index])
            elif self.genre != "law" or self.labels[index] or not line.strip():
                return index
        return stop

    def _paragraph(self, start: int, stop: int) -> Iterator[Block]:
        if stop - start > 1 and self._is_in_columns(start, stop):
            code = TextSpan("\n".join(self.lines[start:stop]))
            yield Block("code", ((code,),), path=self.nesting.path, quoted=self.quoted)
            return
        is_wrapped = self.genre != "speech" or _looks_wrapped(self.lines[start:stop])
        first, opening = start, None
        for index in range(start, stop):
            label = self.labels[index]
            if label and not self._opens_clause(label, index, start):
                label = None
            if index > start and (label or self._ends_block(index - 1, first, opening, is_wrapped)):
                yield self._block(first, index, opening)
                first, opening = index, None
            if label:
                opening = label
                self.nesting = self.nesting.enter(label, self._upcoming(index))
        yield self._block(first, stop, opening)

    def _is_in_columns(self, start: int, stop: int) -> bool:
        rows = [
            line
            for line, label in zip(self.lines[start:stop], self.labels[start:stop], strict=True)
            if not label and ("    " in line.strip() or _DRAWN_LINE.search(line))
        ]
        return len(rows) >= max(2, (stop - start) / 2)

    def _upcoming(self, index: int) -> Iterator[ClauseLabel]:
        return filter(None, self.labels[index + 1 : index + LOOK_AHEAD])

    def _leads_on(self, index: int) -> bool:
        return bool(_LEADS_ON.search(self.lines[index].rstrip()[-20:]))

    def _opens_clause(self, label: ClauseLabel, index: int, first: int) -> bool:
        """A hard wrap can put "(1)" or "202." at the start of a line, and a rule can open with a stray number."""
        if self.nesting.continues(label):
            return True
        if label.may_be_a_word:
            return label.is_first and any(later.follows(label) for later in self._upcoming(index))
        if index > first:
            is_led_to = self._leads_on(index - 1)
            if self.nesting.resumes(label) and (is_led_to or len(self.lines[index - 1]) < 50):
                return True
            if label.is_first and (is_led_to or (self.labels[index - 1] and len(self.lines[index - 1]) < 50)):
                return True
            has_sequel = any(later.follows(label) for later in self._upcoming(index))
            return (has_sequel and (label.is_first or is_led_to)) or (is_led_to and label.is_article)
        if (
            label.text[-1] == "."
            and "." not in label.name
            and not label.is_article
            and not self.nesting.levels
        ):
            is_title = _is_title(self.lines[index].strip()[len(label.text) :])
            return any(other.follows(label) or (is_title and other != label) for other in self.first_labels)
        return True

    def _ends_block(self, index: int, first: int, opening: ClauseLabel | None, is_wrapped: bool) -> bool:
        row = self.lines[index]
        if self.genre != "law":
            following = self.lines[index + 1].split()[0]
            is_full = len(row) + len(following) >= 55
            is_open = row.rstrip().endswith(",") or not self._leads_on(index)
            runs_on = is_open and (following[0].islower() or (following[0].isdigit() and "," in row[-2:]))
            return not (is_wrapped and (is_full or (runs_on and len(row) > 25)))
        if row.endswith("  "):
            return True
        is_article_title = opening is not None and opening.is_article and _is_title(row[12:])
        return index == first and len(row) < 50 and (is_article_title or bool(_TITLE.fullmatch(row)))

    def _block(self, start: int, stop: int, label: ClauseLabel | None) -> Block:
        text = self.lines[start].strip() if stop == start + 1 else join_lines(self.lines[start:stop])
        make = _shared_block if self.genre == "law" and len(text) < LONGEST_SHARED else _made_block
        if label is None and not self.lines[start].startswith("  "):
            self.nesting = self.nesting.without_bullets()
        depth, path = (self.nesting.depth, self.nesting.path) if self.nesting.levels else (0, ())
        kind: Kind = "paragraph"
        anchor = None
        if label is None:
            if not self.lines[start].startswith("  ") and depth >= self.depth_of_prose:
                depth, path = self.depth_of_prose, path[: len(path) - (depth > self.depth_of_prose)]
        elif not label.name:
            kind, self.depth_of_prose = "bullet", min(self.depth_of_prose, depth - 1)
        else:
            is_titled = label.is_article or (depth == 1 and label.has_dash)
            is_heading = is_titled and _is_title(text[len(label.text) :].lstrip(" -–—"))
            kind = "heading" if is_heading else "paragraph" if label.is_article else "clause"
            self.depth_of_prose = depth if is_heading or label.is_article else depth - 1
            anchor = clause_anchor(path)
            self.anchors[anchor] = seen = self.anchors.get(anchor, 0) + 1
            anchor += f"_{seen}" if seen > 1 else ""
        return make(kind, text, label.text if label else "", self.genre, depth, path, anchor, self.quoted)


def _made_block(
    kind: Kind,
    text: str,
    label: str,
    genre: Genre,
    depth: int,
    path: tuple[str, ...],
    anchor: str | None,
    quoted: int,
) -> Block:
    body = text[len(label) :].lstrip()
    spans: tuple[TextSpan, ...] = ()
    if not label:
        kind = "byline" if _BYLINE.fullmatch(text) else "title" if _TITLE.fullmatch(text) else kind
    elif kind != "bullet" or _SIGN.match(text):  # In "- 5 points", the dash may be a sign.
        spans = (TextSpan(label, LABEL), TextSpan(" "))
        if kind != "bullet" and body[:2] in ("- ", "– ", "— ") and not _SIGN.match(body):
            spans, body = (*spans, TextSpan(body[0], DASH), TextSpan(" ")), body[2:].lstrip()
        if kind != "bullet" and (caption := _CAPTION.match(body)):
            spans, body = (*spans, TextSpan(caption[0], CAPTION)), body[caption.end() :]
    return Block(kind, (spans + read_inline(body, genre),), depth, path, anchor, quoted)


_shared_block = lru_cache(maxsize=8192)(_made_block)


def _is_title(words: str) -> bool:
    return len(words) < 70 and not _LEADS_ON.search(words)


def _looks_wrapped(lines: list[str]) -> bool:
    """No line is long, and one breaks off in the middle of a sentence."""
    return (
        len(lines) > 1
        and max(map(len, lines)) <= 90
        and any(line.lstrip()[0].islower() for line in lines[1:])
    )
