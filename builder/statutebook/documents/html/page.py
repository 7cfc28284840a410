"""What is true only of a whole page: its title, its layout, and what stands around the document."""

from statutebook.documents.html.blocks import blocks_of
from statutebook.documents.html.boxes import Box
from statutebook.documents.html.defaults import HEADINGS
from statutebook.documents.html.tables import cells_in, row_groups
from statutebook.documents.lines import lines_of, shown_text
from statutebook.documents.model import Aside

_TITLE = "body > p.title, .doc-content > p.title, p.MsoTitle"
"""Google Docs and Word export a document's title as a paragraph."""
_MAIN = ".mw-parser-output, main, [role=main]"
_AROUND = {
    "navigation": "nav, [role=navigation], .catlinks",
    "footer": "footer:not(:is(article, aside, blockquote, figure, main, section, [role=main]) *), "
    "[role=contentinfo], .printfooter, [style*='mso-element:footer']",
    # Once its notes and comments are gone, a Google Doc has no other divisions than these.
    "header or footer": "body.doc-content:has(> p) > div:not(:has(div, h1, h2, h3))",
}


def mark_titles(top: Box) -> None:
    """A title stands above the headings, so each of them goes down a level."""
    titles = [box for box in _matching(top, _TITLE) if box.text.strip()]
    if titles:
        for box in top.boxes():
            if box.tag in HEADINGS:
                box.tag = f"h{min(int(box.tag[1]) + 1, 6)}"
        for box in titles:
            box.tag = "h1"


def undo_layout(top: Box) -> None:
    """A table with a heading or most of the page in one cell only sets the page out."""
    length = _length(top)
    for table in [box for box in top.boxes() if box.tag == "table"]:
        cells = [cell for group in row_groups(table) for row in group.inner for cell in cells_in(row)]
        is_declared = table.element.attr("role") in ("presentation", "none")
        if (
            is_declared
            or len(cells) == 1
            or any(_is_frame(cell, length) for cell in cells if cell.tag == "td")
        ):
            table.tag = "div"


def take_asides(top: Box) -> tuple[Box, list[Aside]]:
    """Gives the document's own box, and the words of all else."""
    asides = [_taken(name, box) for name, query in _AROUND.items() for box in _matching(top, query)]
    main = max(_matching(top, _MAIN), key=_length, default=None)
    if main and main.text.strip():
        document = Box(main.element, "div", main.style, main.parent, main.children)
        main.remove()
        asides.append(_taken("around the main content", top))
        top = document
    return top, [aside for aside in asides if aside.text]


def _matching(top: Box, query: str) -> list[Box]:
    elements = set(top.element.select(query))
    return [box for box in top.boxes() if box.element in elements and box.tag[0] != ":"] if elements else []


def _length(box: Box) -> int:
    return len("".join(box.text.split()))


def _is_frame(cell: Box, page_length: int) -> bool:
    tags = {box.tag for box in cell.boxes()}
    holds_most = _length(cell) * 2 > page_length and not tags.isdisjoint(("p", "br", "li", "pre", "table"))
    return holds_most or not tags.isdisjoint(HEADINGS[:4])


def _taken(name: str, box: Box) -> Aside:
    aside = Aside(name, " ".join(shown_text(lines_of(blocks_of(box))).split()))
    box.remove()
    return aside
