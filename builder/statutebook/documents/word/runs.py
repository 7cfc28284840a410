"""Reads what is within a paragraph: runs of text, fields, notes, drawings and equations."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from xml.etree.ElementTree import Element

from statutebook.documents.model import Block, Span
from statutebook.documents.word.drawings import drawing_of
from statutebook.documents.word.fields import Fields, symbol
from statutebook.documents.word.markup import DELETIONS, Context, is_deleted, within, words_in
from statutebook.documents.word.notes import Notes
from statutebook.documents.word.styles import Look, Styles, value
from statutebook.documents.word.tables import ReadFlow
from statutebook.documents.wordprocessing.equations import set_after, word_equation
from statutebook.documents.wordprocessing.flow import (
    DELETED,
    HIDDEN,
    Passage,
    Progress,
)
from statutebook.documents.wordprocessing.packages import NOTHING, child
from statutebook.documents.wordprocessing.symbols import drawn
from statutebook.text.inline import STRUCK

_CHARACTERS = {"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_TEXTS = ("t", "delText", "instrText")
_DRAWINGS = ("drawing", "pict", "object", "contentPart")
_NOTES = ("footnoteReference", "endnoteReference")
_IN_A_RUN = frozenset((*_CHARACTERS, *_TEXTS, *_DRAWINGS, *_NOTES, "fldChar", "sym", "ruby"))
IN_A_PARAGRAPH = frozenset(("r", "fldSimple", "oMath", "oMathPara", "subDoc", "altChunk"))


@dataclass(slots=True)
class Content:
    """What one paragraph shows."""

    spans: list[Span] = field(default_factory=list)
    boxes: list[Passage | Block] = field(default_factory=list)
    """The text boxes that are anchored in it, which are read after it."""
    is_in_contents: bool = False


class Runs:
    def __init__(
        self, styles: Styles, fields: Fields, notes: Notes | None, read_box: ReadFlow, progress: Progress
    ) -> None:
        self._styles, self._fields, self._notes = styles, fields, notes
        self._read_box, self._progress = read_box, progress

    def look(self, element: Element, context: Context) -> Look:
        """In an equation, a run has its mathematical properties first and the usual ones second."""
        properties = next(reversed(element.findall("rPr")), NOTHING)
        return self._styles.look(properties, context.paragraph_style, context.table_style)

    def read(self, holder: Iterable[Element], context: Context, content: Content) -> None:
        for element, around in within(holder, IN_A_PARAGRAPH, context):
            if element.tag == "r":
                self._run(element, around, content)
            elif element.tag == "fldSimple":
                self._fields.begin()
                self._fields.instruct(element.get("instr", ""))
                self._fields.separate()
                self.read(element, around, content)
                self._show(self._fields.end(), around, content)
            elif element.tag == "oMathPara":
                for equation, inner in within(element, ("oMath",), around):
                    self._show([Span("\n"), *self._equation(equation, inner)], inner, content)
            elif element.tag == "oMath":
                self._show(set_after(content.spans, self._equation(element, around)), around, content)
            else:
                self._show([self._progress.unread("an inserted document", True)], around, content)

    def _run(self, run: Element, context: Context, content: Content) -> None:
        look = self.look(run, context)
        if look.is_hidden or is_deleted(child(run, "rPr")):
            context = context.hidden_as(HIDDEN if look.is_hidden else DELETED)
        for element, around in within(run, _IN_A_RUN, context):
            if element.tag == "fldChar":
                self._show(self._fields.mark(element), around, content)
            elif self._fields.is_in_instruction:
                is_live = element.tag in ("t", "instrText") and around.hiding != DELETED
                self._fields.instruct(element.text or "" if is_live else "")
            elif element.tag in _NOTES and element.get("customMarkFollows") in ("1", "true", "on"):
                # The rest of the run is the mark that stands in place of the note's number.
                self._show(self._cited(element, around, run.findtext("t", "")), around, content)
                return
            else:
                self._show(list(self._spans(element, look, around, content)), around, content)

    def _spans(self, element: Element, look: Look, context: Context, content: Content) -> Iterator[Span]:
        if element.tag in ("t", "delText"):
            text = (element.text or "").replace("\n", " ")
            span = Span(text if element.get("space") == "preserve" else text.strip(" \t"), look.style)
            if element.tag == "delText":
                self._progress.pass_over(DELETED, span.text)
            else:
                yield from drawn(span, look.font, self._progress.place)
        elif element.tag in _CHARACTERS:
            yield Span(_CHARACTERS[element.tag], look.style)
        elif element.tag == "sym":
            spans = symbol(element.get("char", ""), element.get("font", ""), self._progress)
            yield from (span._replace(style=look.style) for span in spans)
        elif element.tag in _NOTES:
            yield from self._cited(element, context)
        elif element.tag == "ruby":
            self.read(child(element, "rubyBase"), context, content)
            self._show([Span("(")], context, content)
            self.read(child(element, "rt"), context, content)
            yield Span(")")
        elif element.tag in _DRAWINGS:
            for piece in drawing_of(element, self._progress):
                if isinstance(piece, Span):
                    yield piece
                else:
                    with self._progress.aside():
                        content.boxes += self._read_box(piece, Context(context.hiding))

    def _cited(self, reference: Element, context: Context, mark: str = "") -> list[Span]:
        return self._notes.cited(reference, context.hiding, mark) if self._notes else []

    def _equation(self, equation: Element, context: Context) -> list[Span]:
        def shown(element: Element) -> list[Span] | None:
            is_phantom = value([element], "phantPr/show") in ("0", "false", "off")
            if element.tag in DELETIONS or is_phantom:
                self._progress.pass_over(HIDDEN if is_phantom else DELETED, words_in(element))
                return []
            if element.tag != "r":
                return None
            look = self.look(child(element, "ins[rPr]", "."), context)
            spans = []
            for text, around in within(element, ("t",), Context(HIDDEN if look.is_hidden else "")):
                if around.hiding:
                    self._progress.pass_over(around.hiding, text.text or "")
                else:
                    spans.append(Span(text.text or "", STRUCK if STRUCK in look.style else ""))
            return spans

        return word_equation(equation, shown)

    def _show(self, spans: list[Span], context: Context, content: Content) -> None:
        for span in spans:
            if self._fields.is_in_instruction:
                self._fields.instruct(span.text)
                continue
            span = self._fields.shown(span._replace(link=context.link) if context.link else span)
            if context.hiding:
                self._progress.pass_over(context.hiding, span.text)
            else:
                content.spans.append(span)
