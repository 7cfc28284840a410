"""Turns Pandoc's tree into ours. A format that needs more than this has a subclass."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import Any

from statutebook.documents.html import html_document
from statutebook.documents.lines import lines_of, spans_in
from statutebook.documents.model import (
    Aside,
    Block,
    Cell,
    Code,
    Divider,
    Document,
    Heading,
    Hidden,
    Item,
    List,
    Quote,
    Span,
    Table,
    Text,
    Unread,
)
from statutebook.documents.pandoc.building import (
    BREAK,
    STRIKING_CLASSES,
    WRAP,
    item,
    linked,
    one_line,
    paragraph,
    plain,
    spans_of,
    struck,
    styled,
    styles_among_html,
    term,
)
from statutebook.documents.pandoc.marks import MARK, label_and_rest, unmarked
from statutebook.documents.pandoc.running import Node, Output
from statutebook.text.counters import counter
from statutebook.text.inline import BOLD, CODE, ITALIC, LOWERED, RAISED, STRUCK, UNDERLINED

_STYLES = {
    "Emph": ITALIC,
    "Strong": BOLD,
    "Underline": UNDERLINED,
    "Strikeout": STRUCK,
    "Superscript": RAISED,
    "Subscript": LOWERED,
    "SmallCaps": "",
}
_COUNTERS = {"LowerAlpha": "a", "UpperAlpha": "A", "LowerRoman": "i", "UpperRoman": "I"}
_DELIMITERS = {"OneParen": "{})", "TwoParens": "({})"}
_QUOTES = {"SingleQuote": ("‘", "’"), "DoubleQuote": ("“", "”")}
_BULLETS = set("•◦∙·∘⋅*∗–—")
_MOST_COLUMNS = 100


class Tree:
    shows_title = True

    def __init__(self, unreads: Sequence[Unread] = ()) -> None:
        """`unreads` are what the source's marks stand for."""
        self.unreads = list(unreads)
        self.hidden: list[Hidden] = []
        self.place = "the start"
        """Pandoc's tree has no line numbers, so a place is given by the heading above it."""
        self.levels_above = 0
        self.marked_level = 0

    def document(self, output: Output) -> Document:
        stated = {name: self.value(output.meta[name]) for name in ("title", "date") if name in output.meta}
        fields: dict[str, str] = {name: text.shown for name, text in stated.items() if text.shown}
        title = [Heading(1, stated["title"])] if self.shows_title and "title" in fields else []
        self.levels_above = len(title)
        blocks = self.blocks([*self.abstract(output), *output.blocks])
        # What stood where Pandoc shows nothing, as a missing file among definitions does, is still named.
        placed = {span.unread for span in spans_in(lines_of([*title, *blocks]))}
        unplaced = paragraph([Span("", unread=unread) for unread in self.unreads if unread not in placed])
        around = (
            Aside(f"the {name}", self.value(output.meta[name]).shown)
            for name in ("subtitle", "author")
            if self.shows_title and name in output.meta
        )
        asides = tuple(aside for aside in around if aside.text)
        return Document((*title, *unplaced, *blocks), fields, tuple(self.hidden), asides)

    def abstract(self, output: Output) -> list[Node]:
        found = output.meta.get("abstract", {})
        return list(found["c"]) if found.get("t") == "MetaBlocks" else []

    def value(self, node: Node) -> Text:
        match node["t"]:
            case "MetaInlines":
                return one_line(self.spans(node["c"]))
            case "MetaBlocks":
                return one_line(spans_of(self.blocks(node["c"])))
            case "MetaList":
                return Text.of(
                    [Span(", ".join(filter(None, (self.value(each).shown for each in node["c"]))))]
                )
            case "MetaString":
                return one_line([plain(node["c"])])
        return Text()

    def unread(self, what: str, holds_words: bool = False) -> Span:
        return Span("", unread=Unread(what, self.place, holds_words))

    def blocks(self, nodes: Iterable[Node]) -> list[Block]:
        return [
            block for node, _ in self._shown(list(nodes)) for block in self.block(node["t"], node.get("c"))
        ]

    def _shown(self, nodes: list[Node]) -> Iterator[tuple[Node, str]]:
        """Gives the nodes that no HTML among them hides, each with the style that the HTML gives it."""
        styles = styles_among_html(
            [
                node["c"][1] if node["t"] in ("RawBlock", "RawInline") and node["c"][0] == "html" else None
                for node in nodes
            ]
        )
        for index, node in enumerate(nodes):
            if index in styles:
                yield node, styles[index]
            else:
                self.hidden.append(Hidden.of("hidden passages", words_of(node)))

    def block(self, kind: str, content: Any) -> list[Block]:
        match kind:
            case "Plain" | "Para":
                return paragraph(self.spans(content))
            case "LineBlock":
                return paragraph([span for line in content for span in (*self.spans(line), BREAK)])
            case "Header":
                return self.heading(content[0], content[1], one_line(self.spans(content[2])))
            case "CodeBlock":
                return [Code(unmarked(content[1]))]
            case "RawBlock":
                return self.raw_block(*content)
            case "BlockQuote":
                return [Quote(tuple(self.blocks(content)))]
            case "BulletList" | "OrderedList" | "DefinitionList":
                return self.listing(kind, content)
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
        self.place = f"the part “{text.shown}”"
        level, self.marked_level = self.marked_level or level, 0
        return [Heading(min(6, max(1, level) + self.levels_above), text)]

    def division(self, attributes: Any, nodes: list[Node]) -> list[Block]:
        if STRIKING_CLASSES.intersection(attributes[1]):
            return struck(self.blocks(nodes))
        return [] if "page-break" in attributes[1] else self.blocks(nodes)

    def raw_block(self, language: str, source: str) -> list[Block]:
        if language != "html":
            return paragraph(self.raw_spans(language, source))
        document = html_document(source)
        self.hidden += document.hidden
        return list(document.blocks)

    def listing(self, kind: str, content: Any) -> list[Block]:
        if kind == "DefinitionList":
            terms = ((self.spans(name), self.blocks(chain(*meanings))) for name, meanings in content)
            return [block for name, meaning in terms for block in term(name, meaning)]
        if kind == "BulletList":
            return [List(tuple(self.item("-", nodes) for nodes in content))]
        start, style, delimiter = content[0]
        pattern, first = _DELIMITERS.get(delimiter["t"], "{}."), _COUNTERS.get(style["t"], "1")
        items = enumerate(content[1], start)
        return [
            List(tuple(self.item(pattern.format(counter(count, first)), nodes) for count, nodes in items))
        ]

    def item(self, label: str, nodes: list[Node]) -> Item:
        """A label that the source marks is used instead of Pandoc's."""
        own, rest = label_and_rest(nodes)
        if own is not None:
            label = one_line(self.spans(own)).shown
            label = "-" if label in _BULLETS else label
        return item(label, self.blocks(rest))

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
        shown = self._shown(list(nodes))
        return [
            span for node, style in shown for span in styled(self.inline(node["t"], node.get("c")), style)
        ]

    def inline(self, kind: str, content: Any) -> list[Span]:
        match kind:
            case "Str":
                pieces = enumerate(MARK.split(content))
                return [
                    span
                    for at, piece in pieces
                    for span in (self.marked(piece) if at % 2 else self.word(piece))
                ]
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

    def word(self, text: str) -> list[Span]:
        return [plain(text)]

    def marked(self, name: str) -> list[Span]:
        if name.startswith("level:"):
            self.marked_level = int(name.removeprefix("level:"))
        return (
            [Span("", unread=self.unreads[int(name)])]
            if name.isdecimal() and int(name) < len(self.unreads)
            else []
        )

    def span(self, attributes: Any, nodes: list[Node]) -> list[Span]:
        is_struck, is_underlined = STRIKING_CLASSES.intersection(attributes[1]), "underline" in attributes[1]
        return styled(self.spans(nodes), STRUCK if is_struck else UNDERLINED if is_underlined else "")

    def link(self, attributes: Any, nodes: list[Node], target: str) -> list[Span]:
        return linked(self.spans(nodes), target)

    def raw_spans(self, language: str, source: str) -> list[Span]:
        """What is written for another kind of output is not shown."""
        if language in ("html", "mathml"):
            return spans_of(self.raw_block("html", source))
        self.hidden.append(Hidden.of("passages for other kinds of output", source))
        return []


def words_of(part: Any) -> str:
    """Gives the words of any part of Pandoc's tree, so that they can be counted."""
    if isinstance(part, dict):
        return str(part["c"]) if part.get("t") == "Str" else words_of(part.get("c"))
    return " ".join(map(words_of, part)) if isinstance(part, list) else ""
