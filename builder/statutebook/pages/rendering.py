"""A page's Markdown to HTML.

The dialect is CommonMark with tables. It takes the place of MkDocs' own renderer because it is far
faster, and because no extension that a site has enabled for its own pages can act on players' text.
"""

import posixpath
import re
from collections.abc import Callable
from functools import cache, lru_cache, partial
from itertools import cycle
from urllib.parse import unquote

import pyromark

from statutebook.pages.addresses import Addresses
from statutebook.pages.links import relative

STACKED, WIDE = 5, 8
"""With this many columns, a table's rows become cards on a phone, and it spreads into the margins.
A table directly inside a wrapper of class `grid` does neither."""

_COMMONMARK = pyromark.Markdown(options=pyromark.Options.ENABLE_TABLES)
# A link that is written as HTML already holds an address. It has another attribute, and so is passed over.
_RELATIVE_FILE = r'([^":/#?][^":#?]*\.\w+)(?=(?:[#?][^"]*)?"(?:>| title=| alt=))'
_LINK, _IMAGE = (re.compile(opening + _RELATIVE_FILE) for opening in ('(<a href=")', '(<img src=")'))
_TABLE = re.compile(r'<(div class="grid[^>]*>\n<)?table><thead>(.*?)</thead>(.*?)</table>', re.DOTALL)
_CELL = re.compile(r'<(t[hd])(?: style="text-align: (\w+)")?>')
_TAG = re.compile(r"<[^>]*>")


def commonmark(markdown: str) -> str:
    return _COMMONMARK.html(markdown)


def page_html(markdown: str, path: str, addresses: Addresses) -> str:
    """The body of the page at `path`, with links to files turned into addresses, as MkDocs turns them."""
    folder, base = posixpath.dirname(path), posixpath.dirname(addresses.url(path))
    address = _addressing(folder, base, addresses.directory_urls)
    html = commonmark(markdown).replace(" markdown>", ">")
    for pattern in (_LINK, _IMAGE) if "<img " in html else (_LINK,):
        pieces = pattern.split(html)
        pieces[2::3] = map(address, pieces[2::3])
        html = "".join(pieces)
    return _TABLE.sub(_styled_table, html) if "<table>" in html else html


@lru_cache(maxsize=16)
def _addressing(folder: str, base: str, directory_urls: bool) -> Callable[[str], str]:
    """The pages of one folder link to the same few files again and again."""
    return cache(partial(_address, folder, base, Addresses(directory_urls)))


def _address(folder: str, base: str, addresses: Addresses, file: str) -> str:
    """`file` is relative to the `folder` of a page's source, and the result to the `base` of its address."""
    if not addresses.directory_urls:
        return f"{file.removesuffix('.md')}.html" if file.endswith(".md") else file
    folders, name = posixpath.split(posixpath.normpath(posixpath.join(folder, unquote(file))))
    if name.endswith(".md"):
        return relative(addresses.url(posixpath.join(folders, name.removesuffix(".md"))), base)
    return file if base == addresses.folder_url(folder)[:-1] else f"../{file}"


def _styled_table(table: re.Match[str]) -> str:
    """Numbers are marked, and where rows become cards each cell is given its column's heading."""
    grid, head, body = table.groups("")
    headings = [_TAG.sub("", cell).replace('"', "&quot;") for cell in head.split("</th>")[:-1]]
    is_stacked, is_wide = (len(headings) >= least and not grid for least in (STACKED, WIDE))
    labels = [
        f' data-label="{text}"' if is_stacked and column else "" for column, text in enumerate(headings)
    ]
    return (
        f'<{grid}div class="{"table wide" if is_wide else "table"}" tabindex="0">'
        + ('<table class="stack">' if is_stacked else "<table>")
        + f"<thead>{_styled_cells(head, [''])}</thead>{_styled_cells(body, labels or [''])}</table></div>"
    )


def _styled_cells(rows: str, labels: list[str]) -> str:
    label = cycle(labels)
    number = ' class="number"'
    return _CELL.sub(lambda cell: f"<{cell[1]}{number if cell[2] == 'right' else ''}{next(label)}>", rows)
