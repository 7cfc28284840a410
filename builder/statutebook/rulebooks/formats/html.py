"""The outline of an HTML page."""

import re
import textwrap
from dataclasses import replace
from typing import Any
from urllib.parse import parse_qs, urlsplit

from bs4 import BeautifulSoup, Tag
from bs4.element import PreformattedString
from markdownify import MarkdownConverter

from statutebook.documents.counters import counter
from statutebook.documents.model import Unreadable
from statutebook.rulebooks.formats.escaping import escaped
from statutebook.rulebooks.formats.markdown import markdown_outline
from statutebook.rulebooks.outline import Omission, Outline

_UNSEEN = "head, title, script, style, template, noscript, svg, iframe, object, [hidden], .mw-editsection, .headerlink"
_REMARKS = (
    "a[id^=cmnt_ref], div:has(a[href^='#cmnt_ref']):not(:has(div)), "  # Google Docs
    ".MsoCommentReference, .msocomanchor, [style*=comment-list], .msoDel"  # Word
)
"""Reviewers' comments and deleted words, which a word processor exports with the text."""
_AROUND = "nav, body > footer, [role=navigation], [role=contentinfo], .printfooter, .catlinks"
_MAIN = ".mw-parser-output, main, [role=main]"


def html_outline(content: bytes | str, name: str, pattern: str | None) -> Outline:
    page = BeautifulSoup(content, "html.parser")
    title = page.title.get_text(" ", strip=True) if page.title else None
    for element in page.select(f"{_UNSEEN}, {_REMARKS}"):
        element.extract()
    for instruction in page.find_all(string=lambda text: isinstance(text, PreformattedString)):
        instruction.extract()
    _undo_layout(page)
    around = [element.extract() for element in page.select(_AROUND)]
    main = page.select_one(_MAIN)
    if main:
        main.extract()
        around.append(page)
    try:
        markdown = _Converter().convert_soup(main or page)
    except RecursionError:
        raise Unreadable("is nested too deeply") from None
    if not markdown.strip():
        raise Unreadable("is empty")
    outline = markdown_outline(re.sub(r"\n{3,}", "\n\n", markdown.replace("\xa0", " ")), name, pattern)
    texts = filter(None, (element.get_text(" ", strip=True) for element in around))
    omissions = (Omission("(navigation and footer)", text, "about the document") for text in texts)
    return replace(
        outline, fields={"title": title} if title else {}, omissions=(*outline.omissions, *omissions)
    )


def _undo_layout(page: BeautifulSoup) -> None:
    """A table with a heading or most of the page in one cell only sets the page out."""
    length = len(page.get_text())
    for cell in page.find_all("td"):
        is_frame = cell.select_one("h1, h2, h3, h4") or (
            len(cell.get_text()) * 2 > length and cell.select_one("p, br")
        )
        if is_frame and cell.name == "td" and (table := cell.find_parent("table")):
            parts = table.find_all(["thead", "tbody", "tfoot", "tr", "th", "td"])
            for element in [table, *(each for each in parts if each.find_parent("table") is table)]:
                element.name = "div"


class _Converter(MarkdownConverter):
    def __init__(self) -> None:
        super().__init__(
            heading_style="atx", bullets="-", sup_symbol="<sup>", sub_symbol="<sub>", autolinks=False
        )

    def escape(self, text: str, parent_tags: Any) -> str:
        return escaped(text)

    def convert_a(self, el: Tag, text: str, parent_tags: Any) -> str:
        """A path on the author's disk is not published, and Google's detour differs in each export."""
        address = str(el.get("href") or "")
        if re.match(r"(?i)file:|[a-z]:[\\/]|\\\\", address):
            return text
        if address.startswith("https://www.google.com/url?"):
            el["href"] = parse_qs(urlsplit(address).query).get("q", [address])[0]
        return str(super().convert_a(el, text, parent_tags))  # type: ignore[misc]

    def convert_img(self, el: Tag, text: str, parent_tags: Any) -> str:
        return escaped(str(el.get("alt") or ""))

    def convert_dd(self, el: Tag, text: str, parent_tags: Any) -> str:
        return f"\n\n{text.strip()}\n\n"

    def convert_li(self, el: Tag, text: str, parent_tags: Any) -> str:
        mark = _mark(el)
        return (
            f"{mark} {textwrap.indent(text.strip(), ' ' * (len(mark) + 1)).lstrip()}\n"
            if text.strip()
            else ""
        )


def _mark(item: Tag) -> str:
    """As a browser shows it, since players cite it."""
    if not item.parent or item.parent.name != "ol":
        return "-"
    count = _whole(item.parent.get("start"), 1) - 1
    for sibling in item.parent.find_all("li", recursive=False):
        count = _whole(sibling.get("value"), count + 1)
        if sibling is item:
            break
    return f"{counter(count, str(item.parent.get('type')))}."


def _whole(value: object, otherwise: int) -> int:
    return int(str(value)) if re.fullmatch("[0-9]{1,9}", str(value)) else otherwise
