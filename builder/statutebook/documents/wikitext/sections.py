"""Expanded wikitext as blocks. An edit usually changes one section, so each section's blocks are remembered."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from statutebook.documents.html import html_document
from statutebook.documents.model import Block, Hidden
from statutebook.documents.wikitext.blocks import with_blocks
from statutebook.documents.wikitext.links import Links
from statutebook.documents.wikitext.marks import MARK, WRAP, mark_number, unsealed
from statutebook.documents.wikitext.sanitising import OWN_CLASS, sanitised
from statutebook.documents.wikitext.tables import with_tables
from statutebook.documents.wikitext.trees import unwrapped

_SECTION = re.compile(r"\n(?==.+=[ \t]*$)", re.MULTILINE)
_HEADING = re.compile(r"(?m)^(={1,6})(.+)\1[ \t]*$")
_DIVIDER = re.compile(r"(?m)^-{4,}")
# Other languages have switches of their own, which are told from blanks in a form by standing alone.
_SWITCH = re.compile(
    r"(?m)^__[A-Z_]+__$|__(?i:(?:NO|FORCE)?TOC|NOEDITSECTION|NOGALLERY|NO(?:TITLE|CONTENT)CONVERT|NO[TC]C)__"
    r"|__(?:(?:NO)?(?:NEWSECTIONLINK|INDEX)|HIDDENCAT|EXPECTUNUSEDCATEGORY|STATICREDIRECT|DISAMBIG)__"
)
_SKIN = "dt { font-weight: bold }"
_TAG = re.compile(r"<(/?)(?![bh]r\b|wbr)(\w+)")
_CLOSED_WITH = {"ol": ("li",), "ul": ("li",), "dl": ("dt", "dd"), "table": ("tr", "td", "th"), "div": ("p",)}


class Setting(NamedTuple):
    """All that a section's blocks depend on, besides its own text."""

    title: str
    pages: str | None
    styles: str


class Section(NamedTuple):
    blocks: tuple[Block, ...]
    hidden: tuple[Hidden, ...]


def sections_of(text: str, setting: Setting) -> Iterator[tuple[Section, dict[str, str]]]:
    """Gives each section, and the page's own mark for each that it holds.

    Its marks are numbered afresh, so that a footnote added above does not change it. One that leaves an element
    open is read together with those after it.
    """
    texts = _SECTION.split(text)
    start, count = 0, 1
    while start < len(texts):
        own, marks = _renumbered("\n".join(texts[start : start + count]))
        if section := _section(own, setting, is_last=start + count >= len(texts)):
            yield section, marks
            start, count = start + count, 1
        else:
            count *= 2


def _renumbered(text: str) -> tuple[str, dict[str, str]]:
    numbers: dict[str, str] = {}
    if not text.isascii():
        text = MARK.sub(lambda mark: numbers.setdefault(mark[0], mark_number(len(numbers))), text)
    return text, {number: mark for mark, number in numbers.items()}


@lru_cache(maxsize=2048)
def _section(text: str, setting: Setting, is_last: bool) -> Section | None:
    """The steps come in MediaWiki's order, on which the meaning of mixed markup depends."""
    links = Links(setting.title, setting.pages)
    html = _SWITCH.sub("", _DIVIDER.sub("<hr>", with_tables(sanitised(text))))
    html = _HEADING.sub(lambda found: "<h{0}>{1}</h{0}>".format(len(found[1]), found[2]), html)
    html = with_blocks(links.converted(html))
    if not (is_last or _closes_all(html)):
        return None
    # The page's title is the heading of level 1.
    html = re.sub(r"(</?h)([1-5])\b", lambda tag: f"{tag[1]}{int(tag[2]) + 1}", html)
    styles = setting.styles.replace("</", r"<\/") if OWN_CLASS.search(text) else ""
    document = html_document(
        f'<!DOCTYPE html><style>{_SKIN}{styles}</style><div class="mw-parser-output">{unsealed(html)}'
    )
    blocks = unwrapped(document.blocks) if WRAP in html else document.blocks
    return Section(blocks, (*links.hidden, *document.hidden))


def _closes_all(html: str) -> bool:
    """It errs towards saying no, since an element that is still open may hide what follows."""
    opened: list[str] = []
    for closes, name in _TAG.findall(html):
        if not closes:
            opened.append(name)
            continue
        while opened and opened[-1] in _CLOSED_WITH.get(name, ()):
            opened.pop()
        if opened[-1:] == [name]:
            opened.pop()
    return not opened
