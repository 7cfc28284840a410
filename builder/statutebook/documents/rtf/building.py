"""Gathers the paragraphs of an RTF file into Word's elements. RTF marks only where cells and rows end."""

from bisect import bisect_left
from dataclasses import dataclass, field
from xml.etree.ElementTree import Element

from statutebook.documents.model import Unreadable
from statutebook.documents.rtf.definitions import Words, put, put_indents
from statutebook.documents.rtf.groups import Word

_DEEPEST_TABLE = 12
_SAME_EDGE = 30
"""The edges of cells in different rows are the same if they are within this many twips."""
_MERGES = {
    "clvmgf": ("vMerge", "restart"),
    "clvmrg": ("vMerge", None),
    "clmgf": ("hMerge", "restart"),
    "clmrg": ("hMerge", None),
}
ROW_WORDS = frozenset(("trowd", "trleft", "trhdr", "cellx", *_MERGES))


@dataclass(slots=True)
class _OpenTable:
    element: Element
    cells: list[Element] = field(default_factory=lambda: [Element("tc")])
    """Those of the present row. The last is still open."""
    edges: dict[Element, list[int]] = field(default_factory=dict)
    """For each finished row, its left edge and then the right edge of each cell."""


class Builder:
    """Builds one run of text: the body, a note, a header or a text box."""

    def __init__(self, holder: Element) -> None:
        self._holder = holder
        self.paragraph = Element("p")
        self.label = ""
        """The label of the open paragraph, as the file gives it for readers that cannot count."""
        self._tables: list[_OpenTable] = []
        self._row_words: dict[bool, list[Word]] = {False: [], True: []}
        """The definitions of the present rows, by whether they are of a nested table."""

    def end_paragraph(self, words: Words, mark: Element, least_depth: int = 0) -> None:
        self.paragraph.insert(0, properties := Element("pPr"))
        put(properties, "pStyle", words.get("s") or 0)
        put(properties, "label", self.label)
        put_indents(properties, words)
        if "outlinelevel" in words:
            put(properties, "outlineLvl", words["outlinelevel"])
        if "dropcapt" in words:
            put(properties, "framePr", dropCap="drop")
        numbering = put(properties, "numPr")
        put(numbering, "numId", words.get("ls") or 0)
        put(numbering, "ilvl", words.get("ilvl") or 0)
        properties.append(mark)
        self._reach(max(words.get("itap") or 0, "intbl" in words, least_depth)).append(self.paragraph)
        self.paragraph, self.label = Element("p"), ""

    def end_cell(self, words: Words, mark: Element, is_nested: bool) -> None:
        self.end_paragraph(words if is_nested else words | {"itap": 1}, mark, least_depth=1 + is_nested)
        self._tables[-1].cells.append(Element("tc"))

    def define_row(self, word: Word, is_nested: bool) -> None:
        if word.name == "trowd":
            self._row_words[is_nested] = []
        self._row_words[is_nested].append(word)

    def end_row(self, is_nested: bool) -> None:
        if self._tables:
            self._reach(len(self._tables) if is_nested else 1)
            self._finish_row(self._tables[-1], self._row_words[is_nested])

    def finish(self, words: Words, mark: Element) -> None:
        if len(self.paragraph):
            self.end_paragraph(words, mark)
        self._reach(0)

    def _reach(self, depth: int) -> Element:
        """Opens or closes tables until so many are open, and returns the element that takes the next paragraph."""
        if depth > _DEEPEST_TABLE:
            raise Unreadable("has tables that are nested too deeply")
        while len(self._tables) > depth:
            self._finish_row(self._tables[-1], [])
            _set_spans(self._tables.pop())
        while len(self._tables) < depth:
            self._tables.append(_OpenTable(put(self._reach(len(self._tables)), "tbl")))
        return self._tables[-1].cells[-1] if self._tables else self._holder

    def _finish_row(self, table: _OpenTable, definition: list[Word]) -> None:
        cells, table.cells = [cell for cell in table.cells if len(cell)], [Element("tc")]
        if not cells:
            return
        row = put(table.element, "tr")
        own, properties, edges = put(row, "trPr"), [put(cell, "tcPr") for cell in cells], [0]
        row.extend(cells)
        for name, number in definition:
            if len(edges) > len(cells):
                break
            if name == "trleft":
                edges[0] = number or 0
            elif name == "trhdr":
                put(own, "tblHeader")
            elif name == "cellx":
                edges.append(number or 0)
            elif name in _MERGES:
                put(properties[len(edges) - 1], *_MERGES[name])
        table.edges[row] = edges


def _set_spans(table: _OpenTable) -> None:
    """RTF has no grid of columns, so that is found from the edges of the cells."""
    grid: list[int] = []
    for edge in sorted({edge for edges in table.edges.values() if edges[1:] for edge in edges}):
        if not grid or edge - grid[-1] > _SAME_EDGE:
            grid.append(edge)
    for row, edges in table.edges.items():
        columns = [bisect_left(grid, edge - _SAME_EDGE) for edge in edges]
        put(row[0], "gridBefore", columns[0] if edges[1:] else 0)
        for properties, left, right in zip(row.iterfind("tc/tcPr"), columns, columns[1:], strict=False):
            put(properties, "gridSpan", right - left)
