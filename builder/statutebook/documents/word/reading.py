"""Reads the paragraphs of a Word file, in the order in which they are shown."""

from collections.abc import Iterator
from itertools import pairwise
from xml.etree.ElementTree import Element

from statutebook.documents.lines import lines_of, shown_text
from statutebook.documents.model import Aside, Block, Document, Hidden
from statutebook.documents.word.fields import Fields
from statutebook.documents.word.lists import Counts, Lists
from statutebook.documents.word.markup import Context, is_deleted, within, words_in
from statutebook.documents.word.notes import Notes
from statutebook.documents.word.opening import WordFile
from statutebook.documents.word.runs import IN_A_PARAGRAPH, Content, Runs
from statutebook.documents.word.styles import Look, Styles, is_on, value
from statutebook.documents.word.tables import word_table
from statutebook.documents.wordprocessing.flow import (
    COMMENTS,
    HIDDEN,
    Passage,
    Progress,
    blocks_of,
    shows_something,
    without_common,
)
from statutebook.documents.wordprocessing.packages import NOTHING, child
from statutebook.documents.wordprocessing.tables import without_frame
from statutebook.text.inline import LOWERED

_IN_A_BODY = IN_A_PARAGRAPH | {"p", "tbl"}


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


class _Story:
    """A run of text with fields and counts of its own: the body, the notes, or a header."""

    def __init__(self, styles: Styles, lists: Lists, progress: Progress, notes: Notes | None = None) -> None:
        self._styles, self._progress = styles, progress
        self._counts, self._fields = Counts(lists), Fields(progress)
        self._runs = Runs(styles, self._fields, notes, self._flow, progress)

    def blocks(self, holder: Element, hiding: str = "") -> tuple[Block, ...]:
        flow = self._flow(holder, Context(hiding))
        self._fields.finish()
        return blocks_of(flow)

    def _flow(self, holder: Element, context: Context) -> list[Passage | Block]:
        flow: list[Passage | Block] = []
        running: Passage | None = None
        for paragraph in self._paragraphs(holder, context):
            if isinstance(paragraph, list):
                flow += paragraph
                running = None
                continue
            own, mark, content = paragraph
            has_words = shows_something(content.spans)
            if has_words or own.find("sectPr") is None:
                # Hidden paragraphs are counted too, which is how Word makes a list skip numbers.
                passage = self._passage(own, mark, content)
                if running and not (has_words and (passage.label.text or passage.outline_level)):
                    running.spans += content.spans
                elif has_words or not mark.is_hidden:
                    flow.append(running := passage)
            flow += content.boxes
            # A paragraph whose mark is hidden runs on, unless the mark separates two styles, or unless that
            # would cost the next paragraph its number or its standing as a heading.
            if not mark.is_hidden or is_on(own.find("rPr/specVanish")):
                running = None
        return flow

    def _paragraphs(
        self, holder: Element, context: Context
    ) -> Iterator[tuple[Element, Look, Content] | list[Passage | Block]]:
        """Yields each table, and the properties, mark and content of each paragraph.

        A dropped capital, and what is left of a paragraph whose mark was deleted, become the start of the next.
        """
        content = Content()
        first: Element | None = None
        """The properties of the first of the joined paragraphs that has words, which the whole then takes."""
        found = [*within(holder, _IN_A_BODY, context), (NOTHING, context)]
        for (element, around), (following, _) in pairwise(found):
            if element.tag == "tbl":
                yield word_table(element, around, self._flow, self._styles, self._progress)
                continue
            self._progress.begin_paragraph()
            own = child(element, "pPr")
            around = around._replace(paragraph_style=value([own], "pStyle"))
            content.is_in_contents = self._fields.is_in_contents
            self._runs.read([element] if element.tag in IN_A_PARAGRAPH else element, around, content)
            is_gone = around.hiding or is_deleted(child(own, "rPr")) or self._fields.is_in_instruction
            is_drop_cap = child(own, "framePr").get("dropCap", "none") != "none"
            if is_drop_cap:
                content.spans = without_common(LOWERED, content.spans)
            elif first is None and (shows_something(content.spans) or content.boxes):
                first = own
            if not (is_gone or is_drop_cap) or (following.tag != "p" and (content.spans or content.boxes)):
                yield own if first is None else first, self._runs.look(own, around), content
                content, first = Content(), None

    def _passage(self, own: Element, mark: Look, content: Content) -> Passage:
        name = value([own], "pStyle")
        role, level = self._styles.role_and_level(own, name)
        label, *indents = self._counts.next(own, self._styles.chain("paragraph", name), mark.language)
        role = "contents" if (content.is_in_contents or self._fields.is_in_contents) and not level else role
        return Passage([*self._progress.doubt_about(label), *content.spans], label, role, level, *indents)
