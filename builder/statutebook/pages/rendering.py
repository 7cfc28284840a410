"""A generated page's Markdown to HTML.

markdown-it takes the place of MkDocs' own renderer here. It is faster, and no extension that a site
has enabled for its own pages can act on players' text.
"""

import re
from collections.abc import Sequence
from functools import lru_cache

from markdown_it import MarkdownIt
from markdown_it.token import Token

STACKED, WIDE = 5, 8
"""With this many columns, a table's rows become cards on a phone, and it spreads into the margins."""

_MARKDOWN = MarkdownIt("commonmark").enable("table")
_HTML_BLOCK = re.compile(r"<(?:details|div|dl|figure|form|h[1-6]|nav|ol|p|section|ul)[ >]")


def to_html(markdown: str) -> str:
    # CommonMark passes a block of HTML through as it is. Doing that here spares the parser most of the site.
    return "\n".join(
        block if _HTML_BLOCK.match(block) else _render(block) for block in markdown.split("\n\n")
    )


@lru_cache(maxsize=1024)
def _render(block: str) -> str:
    tokens = _MARKDOWN.parse(block)
    if not tokens or tokens[0].type != "table_open":
        return str(_MARKDOWN.renderer.render(tokens, _MARKDOWN.options, {})).rstrip()
    columns = _label_cells(tokens)
    if columns >= STACKED:
        tokens[0].attrs["class"] = "stack"
    table = _MARKDOWN.renderer.render(tokens, _MARKDOWN.options, {}).replace("\n", "")
    return f'<div class="table{" wide" * (columns >= WIDE)}" tabindex="0">{table}</div>'


def _label_cells(tokens: Sequence[Token]) -> int:
    """Give each cell its column's heading, for the cards, and return the number of columns."""
    headings: list[str] = []
    column = 0
    for index, token in enumerate(tokens):
        if token.type == "th_open":
            headings.append("".join(child.content for child in tokens[index + 1].children or ()))
        if token.type in ("th_open", "td_open"):
            is_number = "right" in str(token.attrs.pop("style", ""))
            token.attrs.update({"class": "number"} if is_number else {})
            if token.type == "td_open" and column and len(headings) >= STACKED:
                token.attrs["data-label"] = headings[column]
        column = 0 if token.type == "tr_open" else column + (token.type in ("th_open", "td_open"))
    return len(headings)
