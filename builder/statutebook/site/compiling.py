"""Compiling one game into everything that it adds to a site."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial

from statutebook.analysis.authorship import authored_runs
from statutebook.exports.game_json import game_json
from statutebook.pages.across.archived import ArchivedGame, archived_game
from statutebook.pages.game.context import GameContext
from statutebook.pages.game.tasks import GameFiles, Task
from statutebook.pages.views import DataFile, Page
from statutebook.problems import Problem
from statutebook.search.documents import search_batches
from statutebook.search.segments import Batch, Segment, index_batch
from statutebook.site.digests import content_key
from statutebook.site.workers import run_tasks, worker_count

_FEWEST_RULES_FOR_A_POOL = 50
_PAGES_IN_A_SHARE = 60

Contents = dict[str, bytes]
"""By path."""


@dataclass(slots=True)
class Listing:
    """What a game adds to a site, without the contents."""

    pages: dict[str, str] = field(default_factory=dict)
    data: dict[str, str] = field(default_factory=dict)
    """For each page, and each file that is published as it is, a key that changes whenever it does."""
    segments: list[Segment] = field(default_factory=list)
    """Of the search index."""

    @property
    def keys(self) -> dict[str, str]:
        return self.pages | self.data

    def add(self, other: "Listing") -> None:
        self.pages |= other.pages
        self.data |= other.data
        self.segments += other.segments


@dataclass(frozen=True, slots=True)
class CompiledGame:
    """The small half of a compilation, which every build reads. The large half is the files' contents."""

    key: str
    archived: ArchivedGame
    listing: Listing
    warnings: list[Problem]


@dataclass(slots=True)
class Share:
    """What one worker makes at a time."""

    listing: Listing = field(default_factory=Listing)
    contents: Contents = field(default_factory=dict)
    archived: ArchivedGame | None = None

    def add_data(self, path: str, content: bytes) -> None:
        self.listing.data[path], self.contents[path] = content_key(content), content

    def add_page(self, page: Page) -> None:
        content = self.contents[page.path] = f"{page.title}\n{page.description}\n{page.markdown}".encode()
        self.listing.pages[page.path] = content_key(content)


def stored_page(path: str, content: bytes) -> Page:
    return Page(path, *content.decode().split("\n", 2))


def compile_game(game: GameContext, workers: int | None) -> Iterator[Share]:
    if worker_count(workers) > 1 and len(game.record.rules) >= _FEWEST_RULES_FOR_A_POOL:
        _trace_authors(game, workers)
    work: list[Callable[[], Share]] = [
        lambda: Share(archived=archived_game(game)),
        partial(_downloads, game),
        *(partial(_index, batch) for batch in search_batches(game)),
        *(partial(_make_files, tasks, game) for tasks in _shared_out(GameFiles(game).tasks())),
    ]
    return run_tasks(work, workers)


def _trace_authors(game: GameContext, workers: int | None) -> None:
    """Many pages need every rule's authors, and tracing them compares every wording with the one before."""
    provenances = game.analysis.provenance.values()
    traced = run_tasks([partial(authored_runs, each.lineage) for each in provenances], workers)
    for provenance, runs in zip(provenances, list(traced), strict=True):
        provenance.runs = runs


def _shared_out(tasks: Sequence[Task]) -> Iterator[list[Task]]:
    share: list[Task] = []
    pages = 0
    for task in tasks:
        share.append(task)
        pages += len(task.names) or _PAGES_IN_A_SHARE
        if pages >= _PAGES_IN_A_SHARE or task is tasks[-1]:
            yield share
            share, pages = [], 0


def _make_files(tasks: Sequence[Task], game: GameContext) -> Share:
    made = Share()
    for file in (file for task in tasks for file in task.make()):
        if isinstance(file, DataFile):
            made.add_data(*file)
        else:
            made.add_page(game.templates.page(file))
    return made


def _index(batch: Batch) -> Share:
    segment, files = index_batch(batch)
    made = Share(Listing(segments=[segment]))
    for path, content in files.items():
        made.add_data(path, content)
    return made


def _downloads(game: GameContext) -> Share:
    made = Share()
    made.add_data(f"{game.folder}/game.json", game_json(game.analysis).encode())
    if log := game.record.game.log:
        made.add_data(f"{game.folder}/{log.name}", log.content)
    return made
