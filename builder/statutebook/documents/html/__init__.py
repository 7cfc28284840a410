"""HTML, read as a browser shows it.

`sheets`, `cascade` and `styles` work out how each element is drawn, and `boxes` keeps what can be seen.
`notes` and `page` say what part each box plays, and `blocks` gives the document's tree.
"""

import turbohtml

from statutebook.documents.html.blocks import blocks_of
from statutebook.documents.html.boxes import shown_boxes
from statutebook.documents.html.sheets import Sheets
from statutebook.documents.model import Document, Fetch, Unreadable


def html_document(content: bytes | str, fetch: Fetch | None = None, path: str = "") -> Document:
    page = turbohtml.parse(content, scripting=True, allow_declarative_shadow_roots=False)
    try:
        top, hidden = shown_boxes(page, Sheets(page, fetch, path))
        return Document(tuple(blocks_of(top)), hidden=tuple(hidden))
    except RecursionError:
        raise Unreadable("is nested too deeply") from None
