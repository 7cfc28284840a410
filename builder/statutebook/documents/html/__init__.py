"""HTML, read as a browser shows it.

`sheets`, `cascade` and `styles` work out how each element is drawn, and `boxes` keeps what can be seen.
`notes`, `page` and `surroundings` say what part each box plays, and `blocks` gives the document's tree.
"""

from contextlib import suppress

import turbohtml

from statutebook.documents.html.blocks import blocks_of
from statutebook.documents.html.boxes import Box, shown_boxes
from statutebook.documents.html.notes import attach_notes
from statutebook.documents.html.page import mark_titles, undo_layout
from statutebook.documents.html.sheets import AskedSheets, Sheets
from statutebook.documents.html.surroundings import take_asides
from statutebook.documents.html.tables import take_collapsed_columns
from statutebook.documents.model import Aside, Divider, Document, Fetch, Hidden, Unread, Unreadable


def html_document(content: bytes | str, fetch: Fetch | None = None, path: str = "") -> Document:
    """Bytes are a whole page. Text is a fragment of some other document, unless it begins as a page does."""
    page = _parsed(content)
    is_whole = isinstance(content, bytes) or content.lstrip()[:9].lower().startswith(("<html", "<!doctype"))
    if frames := page.select_one("frameset"):
        raise Unreadable(f"has only frames at line {frames.source_line}, whose words are in other files")
    asides: list[Aside] = []
    try:
        top, hidden, missing = _shown(page, fetch, path)
        has_notes = attach_notes(top)
        if is_whole:
            mark_titles(top)
            undo_layout(top)
            top, asides = take_asides(top)
        # An anchor becomes a rule's address, and the rules of whole pages are already published without one.
        blocks = blocks_of(top, has_anchors=not is_whole)
    except RecursionError:
        raise Unreadable("is nested too deeply") from None
    # The line above the footnotes goes with them, and that above a footer or the comments too.
    while (is_whole or has_notes) and blocks and isinstance(blocks[-1], Divider):
        blocks.pop()
    if is_whole and not blocks:
        raise Unreadable("is empty unless its scripts are run" if page.select_one("script") else "is empty")
    return Document(
        tuple(blocks), _fields(page), tuple(hidden), tuple(asides), unread=tuple(dict.fromkeys(missing))
    )


def fetch_sheets(content: bytes, fetch: Fetch, path: str) -> None:
    with suppress(ValueError):  # The page is refused for it when it is read.
        AskedSheets(_parsed(content), fetch, path)


def _parsed(content: bytes | str) -> turbohtml.Document:
    return turbohtml.parse(content, scripting=True, allow_declarative_shadow_roots=False)


def _shown(
    page: turbohtml.Document, fetch: Fetch | None, path: str
) -> tuple[Box, list[Hidden], list[Unread]]:
    try:
        top, hidden = shown_boxes(page, sheets := Sheets(page, fetch, path))
    except ValueError:  # The CSS parser fails on a number of thousands of digits.
        raise Unreadable("has styles that cannot be read") from None
    return top, hidden + take_collapsed_columns(top), sheets.missing


def _fields(page: turbohtml.Document) -> dict[str, str]:
    """After a bar, a page's title gives the name of its site."""
    element = page.select_one("head > title")
    title = " ".join(element.text.split()).partition(" | ")[0] if element else ""
    return {"title": title} if title else {}
