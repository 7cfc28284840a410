"""An archive's compiled games and the pages across them, ready to be written."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Protocol

from statutebook.analysis.across.summary import GameSummary
from statutebook.pages.across import archive_pages
from statutebook.pages.across.feed import atom_feed
from statutebook.pages.across.inserts import inserts
from statutebook.pages.across.view import ArchiveView
from statutebook.pages.addresses import Addresses
from statutebook.pages.lawtext import redline_html
from statutebook.pages.page import SLOT, Page, environment, make_page
from statutebook.pages.rendering import to_html
from statutebook.pages.slugs import unique_slugs
from statutebook.problems import BadInput, Problem
from statutebook.readers.archive import find_games
from statutebook.search.index import index_files
from statutebook.site.bundles import CompiledGame, Job, Part, forget_other_games
from statutebook.site.cache import Memo
from statutebook.site.digests import code_digest, digest
from statutebook.site.output import Files, Output
from statutebook.site.templates import keep_compiled_templates
from statutebook.site.workers import compile_games
from statutebook.text.order import natural_key


@dataclass(frozen=True, slots=True)
class Settings:
    archive: Path
    cache_folder: Path
    addresses: Addresses
    name: str
    description: str | None = None
    prefix: str = ""
    """Where the archive stands in its site: nothing, or a path ending in a slash."""
    site_url: str = ""
    """The site's public address, ending in a slash, if it is known."""
    as_html: bool = True
    keep_going: bool = False
    workers: int | None = None

    @property
    def base_url(self) -> str:
        """The archive's own public address, if that is known."""
        return self.site_url and self.site_url + self.prefix


class Frame(Protocol):
    """Turns a page's body into a whole file."""

    @property
    def key(self) -> str: ...

    def around(self, page: Part) -> tuple[str, bytes]: ...


class Assembly:
    def __init__(self, settings: Settings) -> None:
        """Raises BadInput with the problems of all games, unless the settings say to keep going."""
        self.settings = settings
        keep_compiled_templates(environment())
        folders = sorted(find_games(settings.archive), key=lambda folder: (natural_key(folder.id), folder.id))
        slugs = dict(
            zip((each.id for each in folders), unique_slugs(each.id for each in folders), strict=True)
        )
        jobs = [
            Job(each, slugs[each.id], settings.addresses, settings.as_html, settings.cache_folder)
            for each in folders
        ]
        outcomes, self.rendered = compile_games(jobs, settings.workers)
        self.problems = [
            problem for each in outcomes if isinstance(each, BadInput) for problem in each.problems
        ]
        if self.problems and not settings.keep_going:
            raise BadInput(*self.problems)
        forget_other_games(settings.cache_folder, jobs)
        self.games: list[tuple[Job, CompiledGame]] = []
        self.pages: list[Page] = []
        """Those that belong to no compiled game."""
        summaries = []
        for job, outcome in zip(jobs, outcomes, strict=True):
            if isinstance(outcome, CompiledGame):
                self.games.append((job, outcome))
                summaries.append(outcome.summary)
            else:
                summaries.append(GameSummary(job.folder.id, job.folder.id, "Could not be read"))
                self.pages.append(_unreadable_page(job))
        self.view = ArchiveView(summaries, slugs, settings.addresses, settings.prefix)
        redlines = Memo(settings.cache_folder, redline_html)
        self.pages += archive_pages(self.view, settings.name, settings.description, redlines)
        redlines.save()

    @property
    def page_paths(self) -> list[str]:
        return [page.path for page in self.pages] + [
            path for _, compiled in self.games for path in compiled.pages
        ]

    @property
    def warnings(self) -> list[Problem]:
        return [
            replace(warning, file=str(job.folder.path / warning.file))
            for job, compiled in self.games
            for warning in compiled.warnings
        ]

    def write(self, output: Output, frame: Frame) -> list[str]:
        """Write every file, and return their paths."""
        prefix = self.settings.prefix
        paths: list[str] = []

        def add(files: Files, *key: object) -> None:
            below = ((prefix + path, content) for path, content in files)
            paths.extend(output.add(digest(code_digest(), frame.key, prefix, *key), below))

        slots = inserts(self.view)
        for job, compiled in self.games:
            add(_game_files(job, compiled, frame, slots[job.folder.id]), compiled.key, slots[job.folder.id])
        for page in self.pages:
            add(self._page_file(page, frame), page.path, page.title, page.description, page.markdown)
        version = digest(*(compiled.key for _, compiled in self.games))
        add(
            index_files(self.view, [compiled.segment for _, compiled in self.games], version),
            "search",
            version,
        )
        feed = atom_feed(self.view, self.settings.name, self.settings.base_url)
        add([("feed.xml", feed.encode())], feed)
        return paths

    def _page_file(self, page: Page, frame: Frame) -> Iterator[tuple[str, bytes]]:
        body = to_html(page.markdown) if self.settings.as_html else page.markdown
        yield frame.around(Part(page.path, body.encode(), page.title, page.description))


def _game_files(
    job: Job, compiled: CompiledGame, frame: Frame, slots: dict[str, str]
) -> Iterator[tuple[str, bytes]]:
    for part in job.parts(compiled.key):
        if part.title is None:
            yield part.path, part.content
        else:
            content = part.content.replace(SLOT.encode(), slots.get(part.path, "").encode())
            yield frame.around(part._replace(content=content))


def _unreadable_page(job: Job) -> Page:
    """It gives no particulars: they could quote sealed terms, or the publisher's own paths."""
    path, title = f"games/{job.slug}/index", job.folder.id
    return make_page(
        job.addresses, path, title, "This game could not be read.", "game/unreadable", title=title
    )
