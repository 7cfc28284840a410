"""Reads the paragraphs of an OpenDocument text, in the order in which they are shown."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from typing import NamedTuple
from xml.etree.ElementTree import Element

from statutebook.documents.model import Block, Span
from statutebook.documents.opendocument.lists import Lists, Position
from statutebook.documents.opendocument.styles import Properties, Styles, letters_of
from statutebook.documents.opendocument.tables import open_table
from statutebook.documents.wordprocessing.equations import mathml_equation, set_after
from statutebook.documents.wordprocessing.flow import (
    COMMENTS,
    DELETED,
    HIDDEN,
    Passage,
    Progress,
    blocks_of,
    shows_something,
)
from statutebook.documents.wordprocessing.packages import NOTHING, child, whole
from statutebook.documents.wordprocessing.symbols import drawn

_CHARACTERS = {"s": " ", "tab": "\t", "line-break": "\n"}
_SHAPES = (
    "frame",
    "g",
    "custom-shape",
    "rect",
    "ellipse",
    "circle",
    "polygon",
    "path",
    "caption",
    "line",
    "connector",
)
_MACHINERY = ("forms", "script", "number", "event-listeners", "binary-data", "table-of-content-source")
_WHITE_SPACE = re.compile(r"[ \t\r\n]+")


class _Context(NamedTuple):
    """What the surrounding elements say of their content."""

    properties: Properties
    hiding: str = ""
    """If it is not shown, this is the kind of hidden passage that it counts as."""
    link: str = ""
    is_in_contents: bool = False

    def hidden_if(self, is_hidden: bool) -> "_Context":
        return self._replace(hiding=self.hiding or HIDDEN) if is_hidden else self


@dataclass(slots=True)
class _Content:
    """What one paragraph shows."""

    spans: list[Span] = field(default_factory=list)
    boxes: list[Passage | Block] = field(default_factory=list)
    """The text boxes that are anchored in it, which are read after it."""
    has_hidden_text: bool = False


class Story:
    """A run of text with counts of its own: the body with its notes, or the headers."""

    def __init__(self, styles: Styles, progress: Progress) -> None:
        self._styles, self._progress, self._lists = styles, progress, Lists(styles)
        self._deletions: set[str | None] = set()
        self._open_deletions: set[str | None] = set()

    def blocks(self, holder: Element, hiding: str = "") -> tuple[Block, ...]:
        return blocks_of(self._flow(holder, _Context({}, hiding)))

    def _flow(
        self, holder: Iterable[Element], context: _Context, position: Position | None = None
    ) -> Iterator[Passage | Block]:
        for element in holder:
            if element.tag in ("p", "h"):
                yield from self._paragraph(element, context, position)
            elif element.tag in ("list", "numbered-paragraph"):
                yield from self._list(element, context, position)
            elif element.tag == "table":
                yield from open_table(
                    element,
                    lambda cell, is_hidden: list(self._flow(cell, context.hidden_if(is_hidden))),
                    self._progress,
                )
            elif element.tag in _SHAPES:
                content = _Content()
                self._shape(element, context, content)
                yield from (Passage(content.spans), *content.boxes)
            elif not self._is_apart(element):
                inner = (
                    context._replace(is_in_contents=True) if element.tag == "table-of-content" else context
                )
                yield from self._flow(element, inner.hidden_if(_is_hidden(element.attrib)), position)

    def _is_apart(self, element: Element) -> bool:
        """Deals with what is no part of the text, wherever it stands. A deletion may be kept aside or in its place."""
        if element.tag == "changed-region":
            if (deletion := element.find("deletion")) is not None:
                self._deletions.add(element.get("id"))
                self._progress.pass_over(
                    DELETED, _words(each for each in deletion if each.tag != "change-info")
                )
        elif element.tag == "change-start":
            self._open_deletions |= {element.get("change-id")} & self._deletions
        elif element.tag == "change-end":
            self._open_deletions.discard(element.get("change-id"))
        elif element.tag == "annotation":
            self._progress.pass_over(COMMENTS, _words(each for each in element if each.tag in ("p", "list")))
        else:
            return element.tag in _MACHINERY or element.tag.endswith("-source")
        return True

    def _list(self, element: Element, context: _Context, outer: Position | None) -> Iterator[Passage | Block]:
        common = self._lists.entered(element, outer)
        for item in element if element.tag == "list" else [element]:
            style, start = item.get("style-override") or common.style, item.get("start-value")
            position = replace(common, style=style, start=start, is_labelled=item.tag != "list-header")
            yield from self._flow(item, context, position)

    def _paragraph(
        self, element: Element, context: _Context, position: Position | None
    ) -> Iterator[Passage | Block]:
        self._progress.begin_paragraph()
        style, content = self._styles.paragraph(element.get("style-name")), _Content()
        context = context.hidden_if(_has_hiding_field(element))
        self._inline(element, context._replace(properties=style.properties), content)
        is_empty = not shows_something(content.spans)
        if is_empty and self._open_deletions:
            return
        label, *indents = self._lists.next(element, style, position)
        if not (context.hiding or (is_empty and (content.has_hidden_text or _is_hidden(style.properties)))):
            level = max(whole(element.get("outline-level")), 1) if element.tag == "h" else 0
            role = "contents" if context.is_in_contents and not level else style.role
            yield Passage([*self._progress.doubt_about(label), *content.spans], label, role, level, *indents)
        yield from content.boxes

    def _inline(self, holder: Element, context: _Context, content: _Content) -> None:
        self._text(holder.text, context, content)
        for element in holder:
            if element.tag in _CHARACTERS:
                self._show([Span(_CHARACTERS[element.tag], letters_of(context.properties))], context, content)
            elif element.tag == "note":
                with self._progress.aside():
                    note = self.blocks(child(element, "note-body"), self._hiding(context))
                self._show([Span("", note=note)] if note else [], context, content)
            elif element.tag in _SHAPES:
                self._shape(element, context, content)
            elif element.tag == "hidden-text":
                words = element.text or element.get("string-value")
                self._text(words, context.hidden_if(_is_hidden(element.attrib)), content)
            elif element.tag == "ruby-text":
                self._text(f"({element.text or ''})", context, content)
            elif not self._is_apart(element):
                own = self._styles.of("text", element.get("style-name")) if element.tag == "span" else {}
                link = element.get("href", "") if element.tag == "a" else context.link
                inner = context._replace(properties=context.properties | own, link=link)
                self._inline(element, inner.hidden_if(_is_hidden(element.attrib)), content)
            self._text(element.tail, context, content)

    def _shape(self, shape: Element, context: _Context, content: _Content) -> None:
        """A frame lists versions of one thing, and the first is shown. Mere lines and shapes give nothing."""
        context = context._replace(hiding=self._hiding(context))
        context = context.hidden_if(
            shape.get("display") == "none" or shape.get("layer", "").endswith("Hidden")
        )
        first = next((each for each in shape if each.tag not in ("title", "desc")), NOTHING)
        if shape.tag != "frame" or first.tag in ("text-box", "table"):
            with self._progress.aside():
                content.boxes += self._flow(
                    shape if shape.tag != "frame" else [first], _Context({}, context.hiding)
                )
        elif (equation := first.find("math")) is not None:
            self._show(set_after(content.spans, mathml_equation(equation)), context, content)
        elif first.tag == "image":
            self._show([self._progress.picture(child(shape, "desc", "title").text or "")], context, content)
        elif first.find("*/body/chart") is not None:
            self._show([self._progress.unread("a chart")], context, content)
        elif first is not NOTHING:
            self._show([self._progress.unread("an embedded object", holds_words=True)], context, content)

    def _text(self, text: str | None, context: _Context, content: _Content) -> None:
        if text:
            span = Span(_WHITE_SPACE.sub(" ", text), letters_of(context.properties))
            font = context.properties.get("font-family") or context.properties.get("font-name", "")
            self._show(drawn(span, font, self._progress.place), context, content)

    def _hiding(self, context: _Context) -> str:
        return DELETED if self._open_deletions else context.hidden_if(_is_hidden(context.properties)).hiding

    def _show(self, spans: list[Span], context: _Context, content: _Content) -> None:
        if hiding := self._hiding(context):
            content.has_hidden_text = True
            self._progress.pass_over(hiding, "".join(span.text for span in spans))
        else:
            content.spans += [span._replace(link=context.link) for span in spans]


def _is_hidden(attributes: Properties) -> bool:
    """The file says how each condition came out when it was saved, unless the condition is a constant."""
    is_always = attributes.get("condition", "").rpartition(":")[2].strip().lower() in ("1", "true")
    if attributes.get("display") == "none" or attributes.get("is-hidden") == "true":
        return True
    return is_always and attributes.get("display") != "true" and "string-value-if-true" not in attributes


def _has_hiding_field(element: Element) -> bool:
    """Such a field hides the whole of its own paragraph, but not the paragraph that holds its note or box."""
    if element.tag == "hidden-paragraph":
        return _is_hidden(element.attrib)
    return any(_has_hiding_field(each) for each in element if each.tag not in ("p", "h"))


def _words(elements: Iterable[Element]) -> str:
    return "".join(f" {''.join(each.itertext())} " for each in elements)
