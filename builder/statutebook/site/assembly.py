"""An archive's compiled games and the pages across them, ready to be written."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import chain

from statutebook.analysis.words import listed, plural
from statutebook.pages.across.archived import unreadable_game
from statutebook.pages.across.context import ArchiveContext
from statutebook.pages.across.feed import atom_feed
from statutebook.pages.across.inserts import inserts
from statutebook.pages.across.tasks import archive_views
from statutebook.pages.game.missing import unreadable_page
from statutebook.pages.slugs import unique_slugs
from statutebook.pages.views import PageView
from statutebook.problems import BadInput, folded, quoted
from statutebook.readers.archive import GameFolder
from statutebook.search.index import SiteSection, index_files
from statutebook.search.page import search_page
from statutebook.site.compiling import CompiledGame
from statutebook.site.digests import view_key
from statutebook.site.jobs import GameJob
from statutebook.site.offline import as_published, part_as_data
from statutebook.site.options import ArchiveOptions
from statutebook.site.output import Output, OutputFile, Receipts
from statutebook.site.published import PublishedGame, PublishedPage
from statutebook.site.scheduling import compile_games
from statutebook.site.selection import Warn, select_games
from statutebook.site.templates import page_templates
from statutebook.site.workers import run_tasks, worker_count

PageWriter = Callable[[PublishedPage], Iterable[OutputFile]]
"""Gives the file that a page becomes, or none if somebody else writes it."""

_FEWEST_PAGES_FOR_A_POOL = 500
_MOST_GAMES_NAMED = 5


class Assembly:
    def __init__(self, options: ArchiveOptions, warn: Warn, last_good: dict[str, CompiledGame]) -> None:
        """Raises BadInput with the problems of all games, unless the options say to keep going.

        In a preview, `last_good` remembers each game by id, to stand in for it while its log is broken.
        """
        self.options, self.templates = options, page_templates(options)
        folders, self.drafts = select_games(options.archive, warn, with_drafts=options.is_preview)
        jobs = self.jobs = _jobs(folders, options)
        compiled = self._compile(jobs, last_good if options.is_preview else {})
        self.archive = ArchiveContext(
            [
                compiled[each.id].archived if each.id in compiled else unreadable_game(each.id)
                for each in folders
            ],
            {job.folder.id: job.slug for job in jobs},
            options.addresses,
            options.name,
            options.description,
            options.base_url,
        )
        from_other_games = inserts(self.archive, self.templates.words)
        self.games = [
            PublishedGame(job, compiled[job.folder.id], from_other_games[job.folder.id], self.templates)
            for job in jobs
            if job.folder.id in compiled
        ]
        for line in folded(warning for game in self.games for warning in game.warnings):
            warn(line)
        self.segments = [each for game in self.games for each in game.compiled.listing.segments]
        self.titles = {self.archive.slugs[game.id]: game.title for game in self.archive.games if game.has_log}
        self.other_pages = [
            PublishedPage(view.path, view_key(view, options.code_key), partial(self.templates.page, view))
            for view in self._other_views([job for job in jobs if job.folder.id not in compiled])
        ]
        self.pages = [*self.other_pages, *(page for game in self.games for page in game.pages)]

    def _compile(self, jobs: list[GameJob], compiled: dict[str, CompiledGame]) -> dict[str, CompiledGame]:
        """Brings `compiled` up to date for each game that can be read."""
        outcomes, self.rendered = compile_games(jobs, self.options.workers)
        problems = (each for bad in outcomes if isinstance(bad, BadInput) for each in bad.problems)
        self.problems = list(dict.fromkeys(problems))  # Every game meets the same mistake in a template.
        if self.problems and not self.options.keep_going:
            raise BadInput(*self.problems)
        for job, outcome in zip(jobs, outcomes, strict=True):
            if isinstance(outcome, CompiledGame):
                compiled[job.folder.id] = outcome
        return compiled

    def _other_views(self, unreadable: list[GameJob]) -> Iterator[PageView]:
        options = self.options
        yield from (unreadable_page(job.folder.id, job.slug, options.addresses) for job in unreadable)
        yield from archive_views(self.archive)
        yield search_page(self.segments, self.titles, options.addresses, has_site_pages=options.has_own_pages)

    @property
    def notices(self) -> list[str]:
        """What a publisher should know, though it stops nothing, not even a strict build."""
        notices = []
        if drafts := [folder.id for folder in self.drafts]:
            notices.append(f"Left out {plural(len(drafts), 'draft')}: {_named(drafts)}.")
        if failed := [game.id for game in self.archive.games if game.contradictions]:
            notices.append(f"The audit fails for {_named(failed)}: `statutebook audit` says why.")
        return notices

    def write(
        self, output: Output, files_of: PageWriter, own_sections: Sequence[SiteSection] = (), *, reuse: bool
    ) -> None:
        """`own_sections` are those of the site's own pages, for the search."""

        options = self.options

        def write(pages: Sequence[PublishedPage], data: Iterable[OutputFile]) -> Receipts:
            parts = (file for page in pages for file in part_as_data(page, options))
            published = (as_published(file, options) for file in chain(data, parts))
            in_site = (file._replace(path=options.prefix + file.path) for file in published)
            files = (file for page in pages for file in files_of(page))
            return output.write(files, reuse=reuse) | output.write(in_site, reuse=reuse)

        def write_share(game: PublishedGame, share: slice) -> Receipts:
            with game.being_written():
                return write(game.pages[share], [*game.data()][share])

        workers = worker_count(self.options.workers) if len(self.pages) >= _FEWEST_PAGES_FOR_A_POOL else 1
        tasks = [
            partial(write, [], self._data_across_games(own_sections)),
            partial(write, self.other_pages, []),
        ]
        for game in self.games:
            shares = workers if len(game.pages) >= _FEWEST_PAGES_FOR_A_POOL else 1
            tasks += (partial(write_share, game, slice(first, None, shares)) for first in range(shares))
        for receipts in run_tasks(tasks, workers):
            output.receipts |= receipts

    def _data_across_games(self, own_sections: Sequence[SiteSection]) -> Iterator[OutputFile]:
        for path, content in index_files(self.segments, self.titles, own_sections):
            yield OutputFile.of(path, content)
        yield OutputFile.of(*atom_feed(self.archive, self.templates))


def _named(games: list[str]) -> str:
    more = len(games) - _MOST_GAMES_NAMED
    return listed([*map(quoted, games[:_MOST_GAMES_NAMED]), *([f"{more} more"] if more > 0 else [])])


def _jobs(folders: list[GameFolder], options: ArchiveOptions) -> list[GameJob]:
    slugs = unique_slugs(folder.id for folder in folders)
    return [GameJob(folder, slug, options) for folder, slug in zip(folders, slugs, strict=True)]
