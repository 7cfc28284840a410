"""The archive's pages and files on their way into a site or an export."""

import json
import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from statutebook.pages.templating import Templates
from statutebook.pages.views import Page, PageView, with_other_games
from statutebook.problems import Problem
from statutebook.site.compiling import CompiledGame, Contents, stored_page
from statutebook.site.digests import view_key
from statutebook.site.jobs import GameJob
from statutebook.site.output import OutputFile

FEED = "feed.xml"
_REFUSED_BY_YAML = re.compile("[\x7f-\x9f\u2028\u2029\ufeff\ufffe\uffff]")


class PublishedPage(NamedTuple):
    path: str
    """Within the archive, with no extension."""
    key: str
    """Changes whenever the page does."""
    read: Callable[[], Page]
    """Called only if the page must be written, since it reads the cache or runs a template."""
    feed: str = FEED
    """The path of the feed that it offers."""


class PublishedGame:
    """A compiled game, with what its pages say of other games filled in."""

    def __init__(
        self, job: GameJob, compiled: CompiledGame, inserts: Mapping[str, PageView], templates: Templates
    ) -> None:
        self.job, self.compiled, self.inserts, self.templates = job, compiled, inserts, templates
        self.store = job.store()
        self._compiled_anew: Contents = {}
        own_feed = f"games/{job.slug}/{FEED}"
        feed = own_feed if own_feed in compiled.listing.data else FEED
        self.pages = [
            PublishedPage(
                path,
                view_key(inserts[path], key + job.options.code_key) if path in inserts else key,
                partial(self._page, path),
                feed,
            )
            for path, key in compiled.listing.pages.items()
        ]

    @property
    def warnings(self) -> list[Problem]:
        return [replace(each, file=str(self.job.folder.path / each.file)) for each in self.compiled.warnings]

    def data(self) -> Iterator[OutputFile]:
        for path, key in self.compiled.listing.data.items():
            yield OutputFile(path, key, partial(self._content, path))

    @contextmanager
    def being_written(self) -> Iterator[None]:
        with self.store.kept_open():
            yield
        self._compiled_anew = {}

    def _content(self, path: str) -> bytes:
        listing = self.compiled.listing
        content = self._compiled_anew.get(path)
        if content is None:
            content = self.store.read(path, listing.pages.get(path) or listing.data[path])
        if content is None:
            self._compiled_anew = self.job.contents_anew(self.compiled)
            content = self._compiled_anew[path]
        return content

    def _page(self, path: str) -> Page:
        page, insert = stored_page(path, self._content(path)), self.inserts.get(path)
        text = self.templates.text(insert.template, page=insert.view) if insert else ""
        return page._replace(markdown=with_other_games(page.markdown, text))


def front_matter(meta: Mapping[str, object]) -> str:
    lines = (f"{name}: {json.dumps(value, ensure_ascii=False)}\n" for name, value in meta.items())
    escaped = _REFUSED_BY_YAML.sub(lambda match: f"\\u{ord(match[0]):04x}", "".join(lines))
    return f"---\n{escaped}---\n\n"
