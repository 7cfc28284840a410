"""The fast path: the bytes that MkDocs' page loop would write, without running the theme for each page.

The theme's template costs more than a page's content, and Material's gives nearly the same text for every
page. So it is rendered for a few stand-in pages, with slots, and thousands of pages are set into those frames.
That holds only while nobody else's code sees a page, which `why_not_frames` decides.
"""

import re
from functools import cached_property
from pathlib import Path
from urllib.parse import quote

from jinja2 import Environment
from mkdocs.commands.build import get_context
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File
from mkdocs.structure.nav import Navigation
from mkdocs.structure.pages import Page

from statutebook.pages.escaping import html_text
from statutebook.pages.rendering import page_html
from statutebook.site.archive_pages import (
    NavParents,
    feed_address,
    folders_above,
    page_meta,
    template_of,
    tightened,
)
from statutebook.site.digests import digest
from statutebook.site.environment import code_digest
from statutebook.site.options import ArchiveOptions
from statutebook.site.output import OutputFile
from statutebook.site.published import PublishedPage
from statutebook.site.theme import OFFLINE_PLUGIN

_TITLE, _DESCRIPTION, _FEED, _URL = (
    f"\ue000{name}\ue000" for name in ("title", "description", "feed", "url")
)
_CONTENT = "<h1>\ue000content\ue000</h1>"  # Material adds a heading to content that has none.
_SLOT = re.compile(f"({_TITLE}|{_DESCRIPTION}|{_FEED}|{_URL}|{_CONTENT})")


def why_not_frames(config: MkDocsConfig) -> str | None:
    """What in a site may treat each page in its own way, if anything."""
    # Material's own two pass over our pages. MkDocs counts hooks among the plugins.
    if others := [
        name for name in config.plugins if name not in ("statutebook", "material/search", OFFLINE_PLUGIN)
    ]:
        return str(others[0])
    if config.theme.custom_dir and any(Path(config.theme.custom_dir).rglob("*.html")):
        return "the templates in custom_dir"
    if config.extra_templates:
        return "extra_templates"
    analytics = config.extra.get("analytics")
    return "the feedback form" if isinstance(analytics, dict) and analytics.get("feedback") else None


class Frames:
    def __init__(
        self, options: ArchiveOptions, config: MkDocsConfig, env: Environment, nav: Navigation
    ) -> None:
        self.options, self.config, self.nav = options, config, nav
        self.env = env
        self.parents = NavParents(nav)
        self._by_folder: dict[tuple[str, ...], _Frame] = {}
        self._by_stand_in: dict[tuple[str, ...], _Frame] = {}
        # From the top of the site, each of the theme's links spells out every folder on its way.
        self._links_from_top = "".join(
            self._render("_.html", parent, template_of("index")) for parent in self._possible_parents()
        )

    def file_of(self, source: PublishedPage) -> OutputFile:
        options = self.options
        path = options.prefix + options.addresses.file(source.path)
        frame = self._frame(path, f"{options.prefix}{source.path}.md", template_of(source.path))

        def content() -> bytes:
            page = source.read()
            values = {
                _TITLE: html_text(page.title),
                _DESCRIPTION: html_text(page.description),
                _FEED: feed_address(source, options),
                _URL: options.base_url + options.addresses.url(page.path),
                _CONTENT: page_html(page.markdown, page.path, options.addresses),
            }
            return frame.filled(values).encode(errors="xmlcharrefreplace")

        return OutputFile(path, f"{frame.key} {source.key} {source.feed}", content)

    def _possible_parents(self) -> list[Page | None]:
        return [None, *(page for page in self.parents.listed.values() if page.is_index)]

    def _frame(self, path: str, src_uri: str, template: str) -> "_Frame":
        folders = path.rpartition("/")[0], src_uri.rpartition("/")[0], template
        if folders not in self._by_folder:
            parent, stand_in = self.parents.of(src_uri), self._stand_in_path(path)
            key = stand_in, parent.file.src_uri if parent else "", template
            if key not in self._by_stand_in:
                self._by_stand_in[key] = _Frame(self._render(stand_in, parent, template), self.options)
            self._by_folder[folders] = self._by_stand_in[key]
        return self._by_folder[folders]

    def _stand_in_path(self, path: str) -> str:
        """A relative link depends on the folders that the page shares with its target, and on its depth."""
        shared = next(folder for folder in folders_above(path) if quote(folder) in self._links_from_top)
        return shared + "_/" * path.removeprefix(shared).count("/") + "_.html"

    def _render(self, path: str, parent: Page | None, template: str) -> str:
        config = self.config
        file = File(path.removesuffix(".html") + ".md", None, config.site_dir, False, dest_uri=path)
        file.generated_by = "statutebook"
        page = Page(None, file, config)
        page.markdown, page.content, page.meta = (
            "",
            _CONTENT,
            page_meta(template, _TITLE, _DESCRIPTION, _FEED),
        )
        page.canonical_url = _URL if config.site_url else None
        page.parent = parent  # type: ignore[assignment]
        page.active = True
        try:
            html = self.env.get_template(template).render(get_context(self.nav, [], config, page))
            return tightened(html, _CONTENT)
        finally:
            page.active = False


class _Frame:
    def __init__(self, html: str, options: ArchiveOptions) -> None:
        self.pieces, self.options = _SLOT.split(html), options

    @cached_property
    def key(self) -> str:
        return digest(code_digest(), self.options.addresses, self.options.base_url, *self.pieces)[:16]

    def filled(self, values: dict[str, str]) -> str:
        pieces = list(self.pieces)
        pieces[1::2] = [values[slot] for slot in pieces[1::2]]
        return "".join(pieces)
