"""The site's own pages, cut into sections for the archive's search."""

import re
from collections.abc import Iterable, Iterator

from markupsafe import Markup
from mkdocs.structure.pages import Page

from statutebook.search.index import SiteSection

_HEADING = re.compile(r'<h[1-3] id="([^"]*)"[^>]*>(.*?)</h[1-3]>', re.DOTALL)
_NOT_READ = re.compile(r'<(script|style)\b.*?</\1>|<a class="headerlink".*?</a>', re.DOTALL)


def sections_of(pages: Iterable[Page]) -> Iterator[SiteSection]:
    for page in pages:
        search = page.meta.get("search")
        if isinstance(search, dict) and search.get("exclude"):
            continue
        title = _text(str(page.title))
        opening, *parts = _HEADING.split(_NOT_READ.sub("", page.content or ""))
        if _text(opening):
            yield SiteSection(title, page.url, _text(opening))
        for anchor, heading, html in zip(parts[::3], map(_text, parts[1::3]), parts[2::3], strict=True):
            full_title = title if heading == title else f"{title}: {heading}"
            yield SiteSection(full_title, f"{page.url}#{anchor}", _text(html))


def _text(html: str) -> str:
    return Markup(html).striptags()
