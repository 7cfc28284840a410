"""Turns Pandoc's tree into ours. A format that needs more than this has a subclass."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from statutebook.documents.counters import counter
from statutebook.documents.html import html_document
from statutebook.documents.lines import lines_of
from statutebook.documents.model import (
    Block,
    Cell,
    Code,
    Divider,
    Document,
    Heading,
    Hidden,
    Item,
    Joined,
    List,
    Paragraph,
    Quote,
    Span,
    Table,
    Text,
    Unread,
)
from statutebook.documents.pandoc.running import Node, Output
from statutebook.text.inline import BOLD, CODE, ITALIC, LOWERED, RAISED, STRUCK, UNDERLINED

BREAK, WRAP = Span("\n"), Span("\r")
"""These stand among spans for a line break that is shown, and for one that is only typed."""

_STYLES = {
    "Emph": ITALIC,
    "Strong": BOLD,
    "Underline": UNDERLINED,
    "Strikeout": STRUCK,
    "Superscript": RAISED,
    "Subscript": LOWERED,
    "SmallCaps": "",
}
_PLAIN = str.maketrans(dict.fromkeys("\t\n\r\xa0\u2002\u2003\u2007\u2009\u200a\u202f", " ") | {"\xad": ""})
_COUNTERS = {"LowerAlpha": "a", "UpperAlpha": "A", "LowerRoman": "i", "UpperRoman": "I"}
_DELIMITERS = {"OneParen": "{})", "TwoParens": "({})"}
_QUOTES = {"SingleQuote": "‘’", "DoubleQuote": "“”"}
_MOST_COLUMNS = 100


def plain(text: str) -> Span:
    return Span(text.translate(_PLAIN))


def styled(spans: Iterable[Span], style: str) -> list[Span]:
    return [
        span._replace(style="".join(sorted({*span.style, *style}))) if _has_words(span) else span
        for span in spans
    ]


def linked(spans: Iterable[Span], target: str) -> list[Span]:
    return [span._replace(link=target) if _has_words(span) else span for span in spans]


def _has_words(span: Span) -> bool:
    return bool(span.text) and span not in (BREAK, WRAP)


def one_line(spans: Iterable[Span]) -> Text:
    """Spaces run together, as they do where a command that shows nothing stands between two."""
    kept: list[Span] = []
    is_after_space = False
    for span in spans:
        text = " " if span in (BREAK, WRAP) else span.text
        kept.append(span._replace(text=text.lstrip(" ") if is_after_space else text))
        is_after_space = text.endswith(" ") if text else is_after_space and not span.note
    return Text.of(kept)


def paragraph(spans: Sequence[Span]) -> list[Block]:
    """The author's wrapping is kept unless a break is shown too, since a paragraph has only one kind."""
    parting = BREAK if BREAK in spans else WRAP
    rows: list[list[Span]] = [[]]
    for span in spans:
        if span == parting:
            rows.append([])
        else:
            rows[-1].append(span)
    lines = tuple(line for line in map(one_line, rows) if line.spans or parting == BREAK)
    return [Paragraph(lines, parting == WRAP)] if any(line.spans for line in lines) else []


def item(label: str, blocks: Sequence[Block]) -> Item:
    """Whether a list is tight is a matter of spacing, so all are, but the paragraphs of an item stay apart."""
    joined: list[Block] = []
    for block in blocks:
        joined += [Joined(), block] if joined and isinstance(block, List) else [block]
    return Item(label, (*joined, Joined()))


def spans_of(blocks: Iterable[Block]) -> list[Span]:
    """The blocks run together, for a place that can hold only a line."""
    return [span for line in lines_of(blocks) for span in (Span(" "), *line.text.spans)][1:]


class Tree:
    def __init__(self) -> None:
        self.hidden: list[Hidden] = []
        self.place = "the start"
        """Pandoc's tree has no line numbers, so a place is given by the heading above it."""
        self.levels_above = 0

    def document(self, output: Output) -> Document:
        stated = {name: self.value(output.meta[name]) for name in ("title", "date") if name in output.meta}
        fields = {name: text.shown for name, text in stated.items() if text.shown}
        title = self.title(stated.get("title", Text()))
        self.levels_above = len(title)
        return Document((*title, *self.blocks(output.blocks)), fields, tuple(self.hidden))

    def title(self, text: Text) -> list[Block]:
        """A title among a file's properties is not shown, unless its format says so."""
        return []

    def value(self, node: Node) -> Text:
        match node["t"]:
            case "MetaInlines":
                return one_line(self.spans(node["c"]))
            case "MetaBlocks":
                return one_line(spans_of(self.blocks(node["c"])))
            case "MetaString":
                return one_line([plain(node["c"])])
        return Text()

    def unread(self, what: str, holds_words: bool = False) -> Span:
        return Span("", unread=Unread(what, self.place, holds_words))

    def blocks(self, nodes: Iterable[Node]) -> list[Block]:
        return [block for node in nodes for block in self.block(node["t"], node.get("c"))]

    def block(self, kind: str, content: Any) -> list[Block]:
        match kind:
            case "Plain" | "Para":
                return paragraph(self.spans(content))
            case "LineBlock":
                return paragraph([span for line in content for span in (*self.spans(line), BREAK)])
            case "Header":
                return self.heading(content[0], content[1], one_line(self.spans(content[2])))
            case "CodeBlock":
                return [Code(content[1])]
            case "RawBlock":
                return self.raw_block(*content)
            case "BlockQuote":
                return [Quote(tuple(self.blocks(content)))]
            case "BulletList" | "OrderedList" | "DefinitionList":
                return [List(tuple(self.items(kind, content)))]
            case "HorizontalRule":
                return [Divider()]
            case "Table":
                return self.table(*content[1:])
            case "Figure":
                return self.blocks([*content[2], *content[1][1]])
        return (
            self.division(*content) if kind == "Div" else paragraph([self.unread("an unknown block", True)])
        )

    def heading(self, level: int, attributes: Any, text: Text) -> list[Block]:
        self.place = f"under “{text.shown}”"
        return [Heading(max(1, min(6, level + self.levels_above)), text)]

    def division(self, attributes: Any, nodes: list[Node]) -> list[Block]:
        return self.blocks(nodes)

    def raw_block(self, language: str, source: str) -> list[Block]:
        if language != "html":
            return paragraph(self.raw_spans(language, source))
        document = html_document(source)
        self.hidden += document.hidden
        return list(document.blocks)

    def items(self, kind: str, content: Any) -> Iterator[Item]:
        if kind == "BulletList":
            yield from (item("-", self.blocks(nodes)) for nodes in content)
        elif kind == "OrderedList":
            start, style, delimiter = content[0]
            pattern, first = _DELIMITERS.get(delimiter["t"], "{}."), _COUNTERS.get(style["t"], "1")
            for count, nodes in enumerate(content[1], start):
                yield item(pattern.format(counter(count, first)), self.blocks(nodes))
        else:
            for term, definitions in content:
                named = paragraph(styled(self.spans(term), BOLD))
                meaning = self.blocks(node for nodes in definitions for node in nodes)
                yield Item("-", (*named, Joined(), *meaning, Joined()))

    def table(self, caption: Any, columns: Any, head: Any, bodies: Any, foot: Any) -> list[Block]:
        rows = [*head[1], *(row for body in bodies for row in (*body[2], *body[3])), *foot[1]]
        cells = tuple(
            tuple(
                Cell(tuple(self.blocks(nodes)), down, min(across, _MOST_COLUMNS))
                for *_, down, across, nodes in row[1]
            )
            for row in rows
        )
        return [*self.blocks(caption[1]), Table(cells, has_header=bool(head[1]))]

    def spans(self, nodes: Iterable[Node]) -> list[Span]:
        return [span for node in nodes for span in self.inline(node["t"], node.get("c"))]

    def inline(self, kind: str, content: Any) -> list[Span]:
        match kind:
            case "Str":
                return [plain(content)]
            case "Space" | "SoftBreak" | "LineBreak":
                return [{"Space": Span(" "), "SoftBreak": WRAP, "LineBreak": BREAK}[kind]]
            case "Quoted":
                opening, closing = _QUOTES[content[0]["t"]]
                return [Span(opening), *self.spans(content[1]), Span(closing)]
            case "Code":
                return styled([plain(content[1])], CODE)
            case "RawInline":
                return self.raw_spans(*content)
            case "Link":
                return self.link(content[0], content[1], content[2][0])
            case "Image":
                return [self.unread("a picture")._replace(text=one_line(self.spans(content[1])).shown)]
            case "Note":
                return [Span("", note=tuple(self.blocks(content)))]
            case "Span":
                return self.span(*content)
            case "Cite":
                return self.spans(content[1])
        if kind in _STYLES:
            return styled(self.spans(content), _STYLES[kind])
        return [self.unread("an unknown kind of text", True)]

    def span(self, attributes: Any, nodes: list[Node]) -> list[Span]:
        return self.spans(nodes)

    def link(self, attributes: Any, nodes: list[Node], target: str) -> list[Span]:
        return linked(self.spans(nodes), target)

    def raw_spans(self, language: str, source: str) -> list[Span]:
        """What is written for another kind of output is not shown."""
        if language == "html":
            return spans_of(self.raw_block(language, source))
        self.hidden.append(Hidden.of("passages for other kinds of output", source))
        return []
