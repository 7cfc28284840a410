"""What is true only of a whole page: its title and its layout."""

from statutebook.documents.html.boxes import Box
from statutebook.documents.html.defaults import HEADINGS
from statutebook.documents.html.tables import cells_in, row_groups

_TITLE = "body > p.title, .doc-content > p.title, p.MsoTitle"
"""Google Docs and Word export a document's title as a paragraph."""


def mark_titles(top: Box) -> None:
    """A title stands above the headings, so each of them goes down a level."""
    titles = [box for box in top.matching(_TITLE) if box.text.strip()]
    if titles:
        for box in top.boxes():
            if box.tag in HEADINGS:
                box.tag = f"h{min(int(box.tag[1]) + 1, 6)}"
        for box in titles:
            box.tag = "h1"


def undo_layout(top: Box) -> None:
    """A table with a heading or most of the page in one cell only sets the page out."""
    length = top.length
    for table in [box for box in top.boxes() if box.tag == "table"]:
        cells = [cell for group in row_groups(table) for row in group.inner for cell in cells_in(row)]
        is_declared = table.element.attr("role") in ("presentation", "none")
        if (
            is_declared
            or len(cells) == 1
            or any(_is_frame(cell, length) for cell in cells if cell.tag == "td")
        ):
            table.tag = "div"


def _is_frame(cell: Box, page_length: int) -> bool:
    tags = {box.tag for box in cell.boxes()}
    holds_most = cell.length * 2 > page_length and not tags.isdisjoint(("p", "br", "li", "pre", "table"))
    return holds_most or not tags.isdisjoint(HEADINGS[:4])
