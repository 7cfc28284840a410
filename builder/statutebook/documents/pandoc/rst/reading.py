"""A reStructuredText document as our tree."""

import re
from collections.abc import Iterator, Sequence

from docutils import nodes
from docutils.utils.math import MathError
from docutils.utils.math.latex2mathml import tex2mathml

from statutebook.documents.html import html_document
from statutebook.documents.model import (
    Aside,
    Block,
    Cell,
    Code,
    Divider,
    Document,
    Heading,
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
from statutebook.documents.pandoc.marks import MARK
from statutebook.documents.pandoc.rst.parsing import parsed
from statutebook.documents.pandoc.rst.slips import place_of, recovered
from statutebook.documents.pandoc.sources import Sources
from statutebook.text.counters import counter
from statutebook.text.inline import BOLD, CODE, ITALIC, LOWERED, RAISED, STRUCK

prepare = parsed

_STYLES = {
    "emphasis": ITALIC,
    "title_reference": ITALIC,
    "strong": BOLD,
    "literal": CODE,
    "superscript": RAISED,
    "subscript": LOWERED,
}
_COUNTERS = {"loweralpha": "a", "upperalpha": "A", "lowerroman": "i", "upperroman": "I"}
_UNKNOWN_ROLE = re.compile(r":([\w:+.-]+):`(?:(.+?)\s*<[^<>]+>|(.+))`", re.DOTALL)


def read(source: str, sources: Sources) -> Document:
    root = parsed(source, sources)
    tree = _Tree(root, sources)
    blocks = tuple(tree.blocks(root.children))
    date = next(filter(_is_date, root.findall(nodes.field)), None)
    fields = {"date": date[1].astext()} if date else {}
    return Document(blocks, fields, asides=tuple(tree.asides), shows_positions=bool(_first_number(root)))


def _first_number(root: nodes.document) -> str:
    """That with which `sectnum` begins, if the document has one."""
    numbers = (each for each in root.findall(nodes.generated) if "sectnum" in each["classes"])
    return next((each.astext().strip() for each in numbers), "")


def _section_labels(root: nodes.document) -> dict[nodes.Element, str]:
    """Where `sectnum` does not begin with 1, positions are not the numbers. A lone top section is the title."""

    def sections(node: nodes.Element) -> list[nodes.section]:
        return [each for each in node.children if isinstance(each, nodes.section)]

    def labels(node: nodes.Element, stem: str, start: int) -> Iterator[tuple[nodes.Element, str]]:
        for number, section in enumerate(sections(node), start):
            yield section, f"{stem}{number}"
            yield from labels(section, f"{stem}{number}.", 1)

    first, tops = _first_number(root), sections(root)
    if not first.isdecimal() or first == "1":
        return {}
    return dict(labels(root if tops[1:] else tops[0], "", int(first)))


def _is_date(field: nodes.field) -> bool:
    """A document's own fields come before its first section, or straight after its title."""
    part = field.parent.parent
    is_top = part.parent is None or (
        part.parent.parent is None
        and part.parent.first_child_matching_class(nodes.section) == part.parent.index(part)
    )
    return is_top and field[0].astext().lower() == "date" and not any(field.findall(nodes.comment))


class _Tree:
    def __init__(self, root: nodes.document, sources: Sources, depth: int = 0) -> None:
        self.root, self.sources = root, sources
        self.labels = _section_labels(root)
        self.asides: list[Aside] = []
        self.depth, self.title_depth = depth, depth + 1
        self.notes: dict[str, tuple[Block, ...]] = {}

    def shown(self, children: Sequence[nodes.Node]) -> Iterator[tuple[nodes.Node, str]]:
        styles = styles_among_html([node.astext() if _is_html(node) else None for node in children])
        for index, node in enumerate(children):
            if index in styles:
                yield node, styles[index]
            else:
                self.sources.hide("hidden passages", node.astext())

    def blocks(self, children: Sequence[nodes.Node]) -> list[Block]:
        return [
            block
            for node, _ in self.shown(children)
            if isinstance(node, nodes.Element)
            for block in self._classed(node)
        ]

    def _classed(self, node: nodes.Element) -> list[Block]:
        blocks = self._unshown(node)
        if blocks is None:
            blocks = (
                self._leaf(node)
                if isinstance(node, nodes.TextElement | nodes.image)
                else self._container(node)
            )
        return struck(blocks) if STRIKING_CLASSES.intersection(node["classes"]) else blocks

    def _unshown(self, node: nodes.Element) -> list[Block] | None:
        """Gives None for a node that is shown where it stands."""
        match node:
            case nodes.system_message():
                return recovered(node, self.depth, self.sources)
            case nodes.comment():
                self.sources.hide("comments", node.astext())
            case nodes.header() | nodes.footer():
                self.asides.append(
                    Aside(f"the {node.tagname}", Text.of(spans_of(self.blocks(node.children))).shown)
                )
            case nodes.footnote() if node["backrefs"]:
                pass
            case nodes.topic() if "contents" in node["classes"]:
                pass
            case _ if not isinstance(node, nodes.Invisible):
                return None
        return []

    def _leaf(self, node: nodes.Element) -> list[Block]:
        if isinstance(node, nodes.title) and isinstance(node.parent, nodes.section):
            text = one_line(self.spans(node.children))
            return [Heading(min(self.depth, 6), text, label=self.labels.get(node.parent, ""))]
        if isinstance(node, nodes.literal_block | nodes.doctest_block):
            return [Code(node.astext())]
        if isinstance(node, nodes.raw):
            return self._raw(node)
        return paragraph(self._inline(node))

    def _container(self, node: nodes.Element) -> list[Block]:
        match node:
            case nodes.section():
                self.depth += 1
                blocks = self.blocks(node.children)
                self.depth -= 1
                return blocks
            case nodes.container() if page := node.get("page"):
                return _Tree(page, self.sources, min(self.depth, self.title_depth)).blocks(page.children)
            case nodes.bullet_list() | nodes.enumerated_list():
                return [
                    List(
                        tuple(
                            item(_label(node, at), self.blocks([each]))
                            for at, each in enumerate(node.children)
                        )
                    )
                ]
            case nodes.field(children=[label, nodes.field_body(children=[nodes.paragraph() as value])]):
                return paragraph([*self.spans(label.children), Span(": "), *self.spans(value.children)])
            case nodes.definition_list_item() | nodes.field() | nodes.option_list_item():
                name = [span for child in node.children[:-1] for span in (Span(" : "), *self._inline(child))][
                    1:
                ]
                return term(
                    [*name, Span(":" * isinstance(node, nodes.field))], self.blocks(node.children[-1:])
                )
            case nodes.line_block():
                return paragraph(
                    [
                        span
                        for line in node.findall(nodes.line)
                        for span in (*self.spans(line.children), BREAK)
                    ]
                )
            case nodes.block_quote():
                # Authors set a list in from the margin, and mean no quotation by it.
                blocks = self.blocks(node.children)
                return blocks if all(isinstance(block, List) for block in blocks) else [Quote(tuple(blocks))]
            case nodes.tgroup():
                return [self._table(node)]
            case nodes.transition():
                return [Divider()]
            case nodes.Admonition() if not isinstance(node, nodes.admonition):
                return [*paragraph([Span(node.tagname.title())]), *self.blocks(node.children)]
        return self.blocks(node.children)

    def _table(self, group: nodes.tgroup) -> Table:
        rows = (row for part in group.children for row in part.children)
        cells = (
            tuple(self._cell(entry) for entry in row.children if isinstance(entry, nodes.entry))
            for row in rows
        )
        return Table(tuple(cells), any(isinstance(part, nodes.thead) for part in group.children))

    def _cell(self, entry: nodes.entry) -> Cell:
        return Cell(
            tuple(self.blocks(entry.children)), entry.get("morerows", 0) + 1, entry.get("morecols", 0) + 1
        )

    def _raw(self, node: nodes.raw) -> list[Block]:
        if _is_html(node):
            return self._html(node.astext())
        self.sources.hide("passages for other kinds of output", node.astext())
        return []

    def _html(self, source: str) -> list[Block]:
        document = html_document(source)
        self.sources.hidden += document.hidden
        return list(document.blocks)

    def spans(self, children: Sequence[nodes.Node]) -> list[Span]:
        return [span for node, style in self.shown(children) for span in styled(self._inline(node), style)]

    def _inline(self, node: nodes.Node) -> list[Span]:
        if not isinstance(node, nodes.Element):
            if marked := MARK.fullmatch(node.astext()):
                return [Span("", unread=self.sources.unreads[int(marked[1])])]
            return [span for row in node.astext().split("\n") for span in (WRAP, plain(row))][1:]
        match node:
            case nodes.image():
                return [
                    plain(node.get("alt", ""))._replace(
                        unread=Unread("a picture", place_of(node, self.sources))
                    )
                ]
            case nodes.footnote_reference() if "refid" in node:
                return [Span("", note=self._note(node["refid"]))]
            case nodes.citation_reference() | nodes.label():
                return [plain(f"[{node.astext()}]")]
            case nodes.math() | nodes.math_block():
                return self._equation(node.astext())
            case nodes.raw():
                return spans_of(self._raw(node))
            case nodes.problematic() if role := _UNKNOWN_ROLE.fullmatch(node.astext()):
                return styled(
                    [plain(role[2] or self._title(role[1], role[3]))], STRUCK * (role[1] in STRIKING_CLASSES)
                )
            case nodes.generated() if "sectnum" in node["classes"]:
                return []
        style = _STYLES.get(node.tagname, "") + STRUCK * bool(STRIKING_CLASSES.intersection(node["classes"]))
        spans = styled(self.spans(node.children), style)
        return linked(spans, node["refuri"]) if "refuri" in node else spans

    def _title(self, role: str, text: str) -> str:
        """Sphinx shows a reference as the title of the section that it names."""
        target = self.root.ids.get(self.root.nameids.get(nodes.fully_normalize_name(text)) or "")
        if role in ("ref", "numref") and isinstance(target, nodes.section):
            return "".join(
                child.astext()
                for child in target[0].children
                if not isinstance(child, nodes.generated | nodes.raw)
            )
        return text

    def _note(self, name: str) -> tuple[Block, ...]:
        if name not in self.notes:
            # It is empty while it is read, in case it cites itself.
            self.notes[name] = ()
            self.notes[name] = tuple(
                self.blocks(
                    [each for each in self.root.ids[name].children if not isinstance(each, nodes.label)]
                )
            )
        return self.notes[name]

    def _equation(self, source: str) -> list[Span]:
        try:
            return spans_of(self._html(tex2mathml(source)))
        except (MathError, SyntaxError, LookupError, AttributeError, TypeError, ValueError):
            return styled([plain(source)], CODE)


def _is_html(node: nodes.Node) -> bool:
    return isinstance(node, nodes.raw) and "html" in node["format"].split()


def _label(listing: nodes.Element, at: int) -> str:
    if isinstance(listing, nodes.bullet_list):
        return "-"
    number = counter(listing.get("start", 1) + at, _COUNTERS.get(listing["enumtype"], "1"))
    return f"{listing['prefix']}{number}{listing['suffix']}"
