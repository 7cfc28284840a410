"""A page as a tree of styled boxes that holds only what is shown. Nothing after this step sees hidden words."""

from collections import ChainMap
from collections.abc import Iterator
from dataclasses import dataclass, field

import turbohtml
from turbohtml import Element

from statutebook.documents.html.cascade import Cascade, Variables
from statutebook.documents.html.counting import Counters
from statutebook.documents.html.defaults import LISTS
from statutebook.documents.html.numerals import Numerals
from statutebook.documents.html.sheets import Sheets
from statutebook.documents.html.styles import Style, sets_apart, style_of
from statutebook.documents.html.values import integer
from statutebook.documents.model import Hidden, Unreadable

EMBEDDED = ("img", "iframe", "embed", "object", "video", "audio", "canvas")
"""What such an element contains is shown only by a browser that cannot show the thing itself."""
_HIDDEN = "hidden passages"
_DEEPEST = 500
_MACHINERY = (
    "head, title, script, style, noscript, meta, link, desc, metadata, defs, symbol, annotation, annotation-xml, "
    ".mw-editsection, .headerlink, "
    "a[id^=cmnt_ref], .msocomanchor, .msocomoff, [style*='mso-special-character:comment']"
)
_PASSED_OVER = {
    _HIDDEN: "template, input[type=hidden i], input[type=password i], mphantom",
    # Word processors export their reviewers' comments and deleted words with the text.
    "comments": "comment, div:has(> p > a[href^='#cmnt_ref']):not(:has(div)), p:has(> a[href^='#cmnt_ref']), "
    "[style*='comment-list'], .msocomtxt",
    "deleted passages": ".msoDel, del[cite^='mailto:']",
}
_ACCEPTED = ".msoIns, .msoIns ins, ins[cite^='mailto:']"
_TOGGLES = (
    "[aria-controls]:is([aria-expanded], [role=tab]), [data-toggle=collapse], [data-bs-toggle=collapse], "
    "[data-toggle=tab], [data-bs-toggle=tab]"
)
"""The heading of an accordion's panel, or a tab. Like a <summary>, it shows its panel to any reader who clicks it."""
_NAMES_A_PANEL = ("aria-controls", "data-target", "data-bs-target", "href")
_UNFOLDED = {
    "display": "block",
    "opacity": "1",
    "height": "auto",
    "max-height": "none",
}


@dataclass(eq=False, slots=True)
class Box:
    element: Element
    tag: str
    """That of its element, or the name of a pseudo-element. Later steps change it to that of the part it plays."""
    style: Style
    parent: "Box | None" = None
    children: "list[Box | str]" = field(default_factory=list)
    label: str | None = None
    """Only a list's item has one, which may be empty."""
    note: "Box | None" = None
    """The footnote that it cites."""

    def walk(self) -> "Iterator[Box | str]":
        """Itself and all within it, in order."""
        waiting: list[Box | str] = [self]
        while waiting:
            yield (each := waiting.pop())
            if isinstance(each, Box):
                waiting += reversed(each.children)

    def boxes(self) -> "Iterator[Box]":
        return (each for each in self.walk() if isinstance(each, Box))

    def ancestors(self) -> "Iterator[Box]":
        box = self.parent
        while box:
            yield box
            box = box.parent

    def matching(self, query: str) -> "list[Box]":
        elements = set(self.element.select(query))
        return (
            [box for box in self.boxes() if box.element in elements and box.tag[0] != ":"] if elements else []
        )

    def remove(self) -> None:
        """It is emptied where it stands, since finding it among many siblings would be slow."""
        self.children, self.label, self.tag = [], None, "span"

    @property
    def inner(self) -> "list[Box]":
        return [child for child in self.children if isinstance(child, Box)]

    @property
    def text(self) -> str:
        return "".join(each for each in self.walk() if isinstance(each, str))

    @property
    def length(self) -> int:
        """In characters, without spaces."""
        return len("".join(self.text.split()))

    @property
    def place(self) -> str:
        lines = (box.element.source_line for box in (self, *self.ancestors()))
        return f"line {next(filter(None, lines), 1)}"


def shown_boxes(page: turbohtml.Document, sheets: Sheets) -> tuple[Box, list[Hidden]]:
    builder = _Builder(page, sheets)
    assert page.root is not None
    # A sheet that is missing may have given any colours to the words and to what is behind them.
    top = Box(page.root, "div", Style("block", ink=None, backdrop=None) if sheets.missing else Style("block"))
    for node in page.children:
        builder.add(node, top, ChainMap(), 1)
    return top, [each for each in builder.hidden if each.word_count]


class _Builder:
    def __init__(self, page: turbohtml.Document, sheets: Sheets) -> None:
        self.hidden: list[Hidden] = []
        self._cascade = Cascade(page, sheets.rules)
        self._counters = Counters(Numerals(sheets.counter_styles))
        self._machinery = set(page.select(_MACHINERY))
        self._accepted = set(page.select(_ACCEPTED))
        self._toggles = set(page.select(_TOGGLES))
        self._panels: set[str] = set()
        """The ids of those whose toggles have been shown."""
        self._passed_over = {
            each: what for what, query in _PASSED_OVER.items() for each in page.select(query)
        }

    def add(self, node: turbohtml.Node, parent: Box, variables: Variables, depth: int) -> None:
        if isinstance(node, turbohtml.Text):
            self._add_text(node.data, parent)
        elif isinstance(node, turbohtml.Comment):
            # Word's conditional comments hold only its settings and a second copy of its drawings and fields.
            if not node.data.startswith(("[if ", "[endif]")):
                self.hidden.append(Hidden.of("comments", node.data))
        elif isinstance(node, Element) and node not in self._machinery:
            declared, variables = self._declared(node, variables)
            is_gone = declared.get("display") == "none" or declared.get("mso-hide") in ("all", "screen")
            if is_gone or node in self._passed_over:
                self._pass_over(node)
                return
            box = self._open(node, node.tag, declared, parent)
            if node in self._toggles and box.style.is_seen:
                names = (name for each in _NAMES_A_PANEL for name in (node.attr(each) or "").split())
                self._panels.update(name.removeprefix("#") for name in names if name != "#")
            if depth > _DEEPEST:
                raise Unreadable(f"is nested too deeply at {box.place}")
            self._count(box, declared, variables, depth)
            self._generate(box, "::before", variables, depth + 1)
            for child in self._shown_children(node):
                self.add(child, box, variables, depth + 1)
            self._generate(box, "::after", variables, depth + 1)
            self._counters.leave(depth)

    def _declared(self, element: Element, inherited: Variables) -> tuple[dict[str, str], Variables]:
        declared, variables = self._cascade.declared(element, "", inherited)
        if element in self._accepted:
            declared.pop("text-decoration", None)
        if element.attr("id") in self._panels:
            declared |= _UNFOLDED
            # It stays unseen if what is around it is.
            declared.pop("visibility", None)
        return declared, variables

    def _open(self, element: Element, tag: str, declared: dict[str, str], parent: Box) -> Box:
        box = Box(element, tag, style_of(tag, declared, parent.style), parent)
        parent.children.append(box)
        return box

    def _add_text(self, text: str, box: Box) -> None:
        if not box.style.is_seen and text.strip():
            self.hidden.append(Hidden.of(_HIDDEN, text))
            # Unseen words still take up room, unless they have no size.
            text = " " if box.style.size else ""
        box.children.append(f"{text} " if sets_apart(box.style) else text)

    def _pass_over(self, element: Element) -> None:
        text = " ".join([element.attr("value") or "", *element.strings])
        self.hidden.append(Hidden.of(self._passed_over.get(element, _HIDDEN), text))

    def _shown_children(self, element: Element) -> "tuple[turbohtml.Node, ...]":
        if element.tag in EMBEDDED:
            return ()
        if element.tag == "select" and "multiple" not in element.attrs:
            options = element.select("option")
            return tuple([each for each in options if "selected" in each.attrs][-1:] or options[:1])
        return tuple(element.children)

    def _count(self, box: Box, declared: dict[str, str], variables: Variables, depth: int) -> None:
        element, is_item = box.element, "list-item" in box.style.display and box.tag != "summary"
        if box.tag in LISTS:
            self._start_list(element, variables, depth)
        self._counters.change(declared, depth, is_item, integer(element.attr("value")) if is_item else None)
        if is_item and box.style.is_seen:
            content = self._cascade.declared(element, "::marker", variables)[0].get("content", "normal")
            if content == "normal":
                box.label = self._counters.marker(box.style.list_style)
            else:
                box.label = self._counters.content(content, element)
        elif box.tag == "li" and box.style.is_block:
            box.label = ""

    def _start_list(self, element: Element, variables: Variables, depth: int) -> None:
        start = integer(element.attr("start")) if element.tag == "ol" else None
        step = -1 if element.tag == "ol" and "reversed" in element.attrs else 1
        if start is None and step < 0:
            displays = (
                self._declared(item, variables)[0]["display"] for item in element.select(":scope > li")
            )
            start = sum("list-item" in display for display in displays)
        self._counters.reset("list-item", (1 if start is None else start) - step, depth, step)

    def _generate(self, box: Box, part: str, variables: Variables, depth: int) -> None:
        declared, _ = self._cascade.declared(box.element, part, variables)
        content = declared.get("content", "none")
        if content in ("none", "normal") or declared.get("display") == "none" or box.tag in EMBEDDED:
            return
        self._counters.change(declared, depth, False, None)
        text = self._counters.content(content, box.element)
        self._counters.leave(depth)
        if text:
            self._add_text(text, self._open(box.element, part, declared, box))
