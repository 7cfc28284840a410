"""Expanded wikitext as blocks. An edit usually changes one section, so each section's blocks are remembered."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

import turbohtml

from statutebook.documents.html import html_document
from statutebook.documents.model import Block, Hidden, Unreadable
from statutebook.documents.wikitext.blocks import with_blocks
from statutebook.documents.wikitext.links import Links
from statutebook.documents.wikitext.marks import MARK, mark_number, unsealed
from statutebook.documents.wikitext.sanitising import OWN_CLASS, sanitised, tag_with
from statutebook.documents.wikitext.tables import with_tables
from statutebook.documents.wikitext.trees import unwrapped, without_frames

_SECTION = re.compile(r"\n(?==.+=[ \t]*$)", re.MULTILINE)
_HEADING = re.compile(r"(?m)^(={1,6})(.+)\1[ \t]*$")
_DIVIDER = re.compile(r"(?m)^-{4,}")
# Other languages have switches of their own, which are told from blanks in a form by standing alone.
_SWITCH = re.compile(
    r"(?m)^__[A-Z_]+__$|__(?i:(?:NO|FORCE)?TOC|NOEDITSECTION|NOGALLERY|NO(?:TITLE|CONTENT)CONVERT|NO[TC]C)__"
    r"|__(?:(?:NO)?(?:NEWSECTIONLINK|INDEX)|HIDDENCAT|EXPECTUNUSEDCATEGORY|STATICREDIRECT|DISAMBIG)__"
)
_SKIN = "dt { font-weight: bold }"
_INDIVISIBLE = {"table", "ol", "ul", "dl", "li", "blockquote", "pre"}
_MOST_WRAPPERS = 8


class Setting(NamedTuple):
    """All that a section's blocks depend on, besides its own text."""

    title: str
    pages: str | None
    styles: str


class Section(NamedTuple):
    blocks: tuple[Block, ...]
    hidden: tuple[Hidden, ...]
    still_open: str
    """The tags that it leaves open, which may hide or style the next section too."""


def sections_of(text: str, setting: Setting) -> Iterator[tuple[Section, dict[str, str]]]:
    """Gives each section, and the page's own mark for each that it holds.

    Its marks are numbered afresh, so that a footnote added above does not change it. One that leaves a table or a
    list open is read together with those after it.
    """
    texts = _SECTION.split(text)
    start, count, opened = 0, 1, ""
    while start < len(texts):
        own, marks = _renumbered("\n".join(texts[start : start + count]))
        if section := _section(own, opened, setting, is_last=start + count >= len(texts)):
            yield section, marks
            start, count, opened = start + count, 1, section.still_open
        else:
            count *= 2


def _renumbered(text: str) -> tuple[str, dict[str, str]]:
    numbers: dict[str, str] = {}
    if not text.isascii():
        text = MARK.sub(lambda mark: numbers.setdefault(mark[0], mark_number(len(numbers))), text)
    return text, {number: mark for mark, number in numbers.items()}


@lru_cache(maxsize=2048)
def _section(text: str, opened: str, setting: Setting, is_last: bool) -> Section | None:
    """The steps come in MediaWiki's order, on which the meaning of mixed markup depends."""
    links = Links(setting.title, setting.pages)
    html = _SWITCH.sub("", _DIVIDER.sub("<hr>", with_tables(sanitised(text))))
    html = _HEADING.sub(_heading, html)
    html = opened + unsealed(with_blocks(links.converted(html)))
    # The page's title is the heading of level 1.
    html = re.sub(r"(</?h)([1-5])\b", lambda tag: f"{tag[1]}{int(tag[2]) + 1}", html)
    still_open = "" if is_last else _still_open(html)
    if still_open is None:
        return None
    styles = setting.styles.replace("</", r"<\/") if OWN_CLASS.search(html) else ""
    try:
        document = html_document(f'<style>{_SKIN}{styles}</style><body class="mw-parser-output">{html}')
    except Unreadable as error:
        # The lines of this HTML are not those of the page.
        raise Unreadable(re.sub(r" at line \d+", "", str(error))) from None
    return Section(unwrapped(without_frames(document.blocks)), (*links.hidden, *document.hidden), still_open)


def _heading(found: re.Match[str]) -> str:
    """Nothing but signs is what is left where a template was given no title."""
    level = len(found[1])
    return f"<h{level}>{found[2] if found[2].strip('=') else ''}</h{level}>"


def _still_open(html: str) -> str | None:
    """Returns the opening tags of what would enclose a heading after `html`, or None if that cannot be opened anew."""
    last = turbohtml.parse(f"{html}<h6 id=next>.").select("*")[-1]
    around = [each for each in (last, *last.ancestors) if isinstance(each, turbohtml.Element)]
    if not any(each.attr("id") for each in around):
        return None  # A table is open, and has pushed the heading out in front of itself.
    wrappers = [each for each in reversed(around[:-2]) if not each.attr("id")]
    if len(wrappers) > _MOST_WRAPPERS or any(each.tag in _INDIVISIBLE for each in wrappers):
        return None
    return "".join(
        tag_with(each.tag, {name: each.attr(name) or "" for name in each.attrs}) for each in wrappers
    )
