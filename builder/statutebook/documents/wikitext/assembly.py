"""Joins a page's sections, and puts a footnote or something unread in the place of each mark."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from statutebook.documents.model import Block, Code, Heading, Hidden, Paragraph, Span, Text, Unread
from statutebook.documents.wikitext.expansion import Expansion
from statutebook.documents.wikitext.links import PICTURE
from statutebook.documents.wikitext.marks import MARK, Citation, sealed
from statutebook.documents.wikitext.sections import Setting, sections_of
from statutebook.documents.wikitext.trees import Leaf, changed

_AROUND_MARKS = re.compile(f"({MARK.pattern})")
_DEEPEST_NOTE = 2


class Assembly:
    def __init__(self, expansion: Expansion, pages: str | None) -> None:
        self.hidden: list[Hidden] = []
        self._expansion, self._marks, self._pages = expansion, expansion.marks, pages
        self._notes: dict[tuple[tuple[str, str], int], tuple[Block, ...]] = {}
        self._last_picture = 0

    def blocks(self, text: str, depth: int = 0) -> tuple[Block, ...]:
        """`text` is expanded wikitext, which is `depth` footnotes deep."""
        setting = Setting(self._expansion.title, self._pages, "\n".join(self._expansion.sheets.values()))
        blocks: list[Block] = []
        for section, marks in sections_of(PICTURE.sub(self._marked_picture, text), setting):
            self.hidden += section.hidden
            blocks += (
                changed(section.blocks, partial(self._filled, marks, depth)) if marks else section.blocks
            )
        return tuple(blocks)

    def _marked_picture(self, found: re.Match[str]) -> str:
        """Expansion has moved the lines, so the picture's own is found by its name."""
        source, name = self._expansion.source, found[1].partition(":")[2].strip()
        at = next((at for start in (self._last_picture, 0) if (at := source.find(name, start)) >= 0), None)
        if at is not None:
            self._last_picture = at + 1
        place = "a transcluded page" if at is None else self._expansion.place(at)
        return found[0] + self._marks.add(Unread("a picture", place))

    def _filled(self, marks: dict[str, str], depth: int, block: Leaf, is_in_table: bool) -> list[Block]:
        def filled(text: Text) -> Text:
            if not MARK.search(text.shown):
                return text
            return Text.of(each for span in text.spans for each in self._spans(span, marks, depth))

        if isinstance(block, Heading):
            return [replace(block, text=filled(block.text))]
        if isinstance(block, Paragraph):
            return [replace(block, lines=tuple(map(filled, block.lines)))]
        # Code holds nothing but text, so its marks follow it.
        code, after = MARK.sub("", block.text), "".join(MARK.findall(block.text))
        blocks: list[Block] = [Code(code, block.language)] if code.strip() else []
        return [*blocks, Paragraph((filled(Text((Span(after),))),))] if after else blocks

    def _spans(self, span: Span, marks: dict[str, str], depth: int) -> Iterator[Span]:
        for index, piece in enumerate(_AROUND_MARKS.split(span.text)):
            if not index % 2:
                yield span._replace(text=piece)
            elif isinstance(meaning := self._marks.meanings[marks[piece]], Citation):
                yield self._footnote(meaning, depth + 1)
            else:
                yield Span("", unread=meaning)

    def _footnote(self, citation: Citation, depth: int) -> Span:
        if citation.note not in self._marks.notes:
            return Span("", unread=Unread("a footnote that is never defined", citation.place))
        if depth > _DEEPEST_NOTE:
            return Span("", unread=Unread("a footnote within two others", citation.place, holds_words=True))
        if (key := (citation.note, depth)) not in self._notes:
            # A note's text is shown after its number, so its first line opens no list.
            self._notes[key] = self.blocks(sealed("") + self._marks.notes[citation.note], depth)
        return Span("", note=self._notes[key])
