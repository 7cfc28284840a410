"""Reads the paragraphs and runs of a Word file, in the order in which they are shown."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from xml.etree.ElementTree import Element

from statutebook.documents.lines import lines_of, shown_text
from statutebook.documents.model import Aside, Block, Document, Hidden, Span
from statutebook.documents.word.drawings import drawing_of
from statutebook.documents.word.fields import Fields, symbol
from statutebook.documents.word.lists import Counts, Lists
from statutebook.documents.word.markup import DELETIONS, Context, is_deleted, within, words_in
from statutebook.documents.word.notes import Notes
from statutebook.documents.word.opening import WordFile
from statutebook.documents.word.styles import Look, Styles, is_on, value
from statutebook.documents.word.tables import word_table
from statutebook.documents.wordprocessing.equations import set_after, word_equation
from statutebook.documents.wordprocessing.flow import (
    COMMENTS,
    DELETED,
    HIDDEN,
    Passage,
    Progress,
    blocks_of,
    shows_something,
)
from statutebook.documents.wordprocessing.packages import NOTHING, child
from statutebook.documents.wordprocessing.symbols import drawn
from statutebook.documents.wordprocessing.tables import without_frame
from statutebook.text.inline import STRUCK

_CHARACTERS = {"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_TEXTS = ("t", "delText", "instrText")
_DRAWINGS = ("drawing", "pict", "object", "contentPart")
_NOTES = ("footnoteReference", "endnoteReference")
_IN_A_RUN = frozenset((*_CHARACTERS, *_TEXTS, *_DRAWINGS, *_NOTES, "fldChar", "sym", "ruby"))
_IN_A_PARAGRAPH = frozenset(("r", "fldSimple", "oMath", "oMathPara", "subDoc", "altChunk"))
_IN_A_BODY = _IN_A_PARAGRAPH | {"p", "tbl"}


def document_of(file: WordFile) -> Document:
    styles, progress = Styles(file.styles), Progress()
    lists = Lists(file.numbering, styles)
    notes = Notes(file.notes, _Story(styles, lists, progress).blocks, progress)
    blocks = _Story(styles, lists, progress, notes).blocks(file.body)
    asides = []
    for margin in file.margins:
        story = _Story(styles, lists, progress)
        lines = lines_of(story.blocks(margin.content, "" if margin.is_shown else HIDDEN))
        if text := " ".join(shown_text(lines).split()):
            asides.append(Aside(margin.name, text))
    comments = (Hidden.of(COMMENTS, words_in(comment)) for comment in file.comments)
    hidden = (*progress.hidden(), *comments)
    return Document(without_frame(blocks), hidden=hidden, asides=tuple(dict.fromkeys(asides)))


@dataclass(slots=True)
class _Content:
    """What one paragraph shows."""

    spans: list[Span] = field(default_factory=list)
    boxes: list[Passage | Block] = field(default_factory=list)
    """The text boxes that are anchored in it, which are read after it."""
    awaiting_mark: Element | None = None
    """A reference to a note whose mark is the next text, and not a number."""


class _Story:
    """A run of text with fields and counts of its own: the body, the notes, or a header."""

    def __init__(self, styles: Styles, lists: Lists, progress: Progress, notes: Notes | None = None) -> None:
        self._styles, self._progress, self._notes = styles, progress, notes
        self._counts, self._fields = Counts(lists), Fields(progress)

    def blocks(self, holder: Element, hiding: str = "") -> tuple[Block, ...]:
        flow = self._flow(holder, Context(hiding))
        self._fields.finish()
        return blocks_of(flow)

    def _flow(self, holder: Element, context: Context) -> list[Passage | Block]:
        """A paragraph whose mark is hidden or deleted runs on into the next, and a dropped capital begins the next."""
        flow: list[Passage | Block] = []
        running: Passage | None = None
        content = _Content()
        for element, around in within(holder, _IN_A_BODY, context):
            if element.tag == "tbl":
                flow += word_table(element, around, self._flow, self._styles, self._progress)
                running = None
                continue
            own = child(element, "pPr")
            self._progress.begin_paragraph()
            around = around._replace(paragraph_style=value([own], "pStyle"))
            is_in_contents = self._fields.is_in_contents
            self._inline([element] if element.tag in _IN_A_PARAGRAPH else element, around, content)
            if around.hiding or child(own, "framePr").get("dropCap", "none") != "none":
                continue
            mark, has_words = self._look(own, around), shows_something(content.spans)
            is_gone = is_deleted(child(own, "rPr")) or self._fields.is_in_instruction
            runs_on = is_gone or (mark.is_hidden and not is_on(own.find("rPr/specVanish")))
            if running:
                running.spans += content.spans
            elif has_words or not (is_gone or own.find("sectPr") is not None):
                # Hidden paragraphs are counted, which is how Word makes a list skip numbers.
                running = self._passage(
                    own, content.spans, mark, is_in_contents or self._fields.is_in_contents
                )
                flow += [running] if has_words or not runs_on else []
                runs_on &= has_words
            flow += content.boxes
            running, content = running if runs_on else None, _Content()
        return [*flow, Passage(content.spans), *content.boxes] if content.spans or content.boxes else flow

    def _passage(self, own: Element, spans: list[Span], mark: Look, is_in_contents: bool) -> Passage:
        name = value([own], "pStyle")
        role, level = self._styles.role_and_level(own, name)
        label, *indents = self._counts.next(own, self._styles.chain("paragraph", name), mark.language)
        role = "contents" if is_in_contents and not level else role
        return Passage([*self._progress.doubt_about(label), *spans], label, role, level, *indents)

    def _look(self, element: Element, context: Context) -> Look:
        """In an equation, a run has its mathematical properties first and the usual ones second."""
        properties = next(reversed(element.findall("rPr")), NOTHING)
        return self._styles.look(properties, context.paragraph_style, context.table_style)

    def _inline(self, holder: Iterable[Element], context: Context, content: _Content) -> None:
        for element, around in within(holder, _IN_A_PARAGRAPH, context):
            if element.tag == "r":
                self._run(element, around, content)
            elif element.tag == "fldSimple":
                self._fields.begin()
                self._fields.instruct(element.get("instr", ""))
                self._fields.separate()
                self._inline(element, around, content)
                self._show(self._fields.end(), around, content)
            elif element.tag == "oMathPara":
                for equation, inner in within(element, ("oMath",), around):
                    self._show([Span("\n"), *self._equation(equation, inner)], inner, content)
            elif element.tag == "oMath":
                self._show(set_after(content.spans, self._equation(element, around)), around, content)
            else:
                self._show([self._progress.unread("an inserted document", True)], around, content)

    def _run(self, run: Element, context: Context, content: _Content) -> None:
        look = self._look(run, context)
        if look.is_hidden or is_deleted(child(run, "rPr")):
            context = context.hidden_as(HIDDEN if look.is_hidden else DELETED)
        for element, around in within(run, _IN_A_RUN, context):
            if element.tag == "fldChar":
                self._show(self._fields.mark(element), around, content)
            elif self._fields.is_in_instruction:
                is_live = element.tag in ("t", "instrText") and around.hiding != DELETED
                self._fields.instruct(element.text or "" if is_live else "")
            elif element.tag in _NOTES and element.get("customMarkFollows") in ("1", "true", "on"):
                content.awaiting_mark = element
            else:
                spans = list(self._spans(element, look, around, content))
                if spans and (reference := content.awaiting_mark) is not None:
                    spans, content.awaiting_mark = self._cited(reference, around, spans[0].text), None
                self._show(spans, around, content)

    def _spans(self, element: Element, look: Look, context: Context, content: _Content) -> Iterator[Span]:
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
            self._inline(child(element, "rubyBase"), context, content)
            self._show([Span("(")], context, content)
            self._inline(child(element, "rt"), context, content)
            yield Span(")")
        elif element.tag in _DRAWINGS:
            for piece in drawing_of(element, self._progress):
                if isinstance(piece, Span):
                    yield piece
                else:
                    content.boxes += self._flow(piece, Context(context.hiding))

    def _cited(self, reference: Element, context: Context, mark: str = "") -> list[Span]:
        return self._notes.cited(reference, context.hiding, mark) if self._notes else []

    def _equation(self, equation: Element, context: Context) -> list[Span]:
        def shown(element: Element) -> list[Span] | None:
            is_phantom = not is_on(element.find("phantPr/show")) and element.find("phantPr/show") is not None
            if element.tag in DELETIONS or is_phantom:
                self._progress.pass_over(HIDDEN if is_phantom else DELETED, words_in(element))
                return []
            if element.tag != "r":
                return None
            look = self._look(child(element, "ins[rPr]", "."), context)
            spans = []
            for text, around in within(element, ("t",), context._replace(hiding=HIDDEN * look.is_hidden)):
                if around.hiding:
                    self._progress.pass_over(around.hiding, text.text or "")
                else:
                    spans.append(Span(text.text or "", STRUCK * (STRUCK in look.style)))
            return spans

        return word_equation(equation, shown)

    def _show(self, spans: list[Span], context: Context, content: _Content) -> None:
        for span in spans:
            if self._fields.is_in_instruction:
                self._fields.instruct(span.text)
                continue
            span = self._fields.shown(span._replace(link=context.link) if context.link else span)
            if context.hiding:
                self._progress.pass_over(context.hiding, span.text)
            else:
                content.spans.append(span)
