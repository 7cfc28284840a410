"""Compiling one game into everything that it adds to a site.

Views and batches of search documents are cheap to make, and costly to word or index. Most survive a change to
the game, so in a great game each is keyed by its value, and one that the last compilation had is not made again.
A small game is compiled whole, in less time than the keys of all small games would cost.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple

from statutebook.analysis.authorship import AuthoredRun, authored_runs
from statutebook.exports.game_json import game_json
from statutebook.pages.across.archived import ArchivedGame, archived_game
from statutebook.pages.game.context import GameContext
from statutebook.pages.game.tasks import Task, game_tasks
from statutebook.pages.views import DataFile, Page, PageView, VersionedFile
from statutebook.problems import Problem
from statutebook.search.documents import search_batches
from statutebook.search.segments import Segment, index_batch
from statutebook.site.digests import content_key, view_key
from statutebook.site.workers import run_tasks

_FEWEST_RULES_FOR_A_POOL = 50

Contents = dict[str, bytes]
"""By path."""


@dataclass(slots=True)
class Listing:
    """What a game adds to a site, without the contents."""

    pages: dict[str, str] = field(default_factory=dict)
    data: dict[str, str] = field(default_factory=dict)
    """For each page, and each file that is published as it is, a key that changes whenever it does."""
    segments: dict[str, Segment] = field(default_factory=dict)
    """Of the search index, by the keys of their batches."""
    authorship: dict[str, tuple[AuthoredRun, ...]] = field(default_factory=dict)
    """Of each rule, by the key of its lineage."""

    @property
    def keys(self) -> dict[str, str]:
        return self.pages | self.data


@dataclass(frozen=True, slots=True)
class CompiledGame:
    """The small half of a compilation, which every build reads. The large half is the files' contents."""

    key: str
    archived: ArchivedGame
    listing: Listing
    warnings: list[Problem]


@dataclass(slots=True)
class Compilation:
    """What one task makes, or all of them together."""

    listing: Listing = field(default_factory=Listing)
    contents: Contents = field(default_factory=dict)
    """Only of what is new since the last compilation."""
    archived: ArchivedGame | None = None

    def add_data(self, path: str, content: bytes) -> None:
        self.listing.data[path], self.contents[path] = content_key(content), content

    def add(self, other: "Compilation") -> None:
        self.listing.pages |= other.listing.pages
        self.listing.data |= other.listing.data
        self.listing.segments |= other.listing.segments
        self.contents |= other.contents
        self.archived = self.archived or other.archived


class Reuse(NamedTuple):
    last: Listing
    code_key: str


def compile_game(game: GameContext, reuse: Reuse | None, workers: int | None) -> Compilation:
    authorship = _trace_authors(game, reuse, workers) if reuse else {}
    file_tasks: list[Task] = [partial(_game_json, game), *game_tasks(game)]
    tasks: list[Callable[[], Compilation]] = [
        partial(_index, game, reuse),  # The longest first.
        lambda: Compilation(archived=archived_game(game)),
        *(partial(_make_files, task, game, reuse) for task in file_tasks),
    ]
    whole = Compilation(Listing(authorship=authorship))
    for part in run_tasks(tasks, workers):
        whole.add(part)
    if log := game.record.game.log:
        whole.add_data(f"{game.folder}/{log.name}", log.content)
    return whole


def _trace_authors(
    game: GameContext, reuse: Reuse, workers: int | None
) -> dict[str, tuple[AuthoredRun, ...]]:
    """Many tasks need every rule's authors, and tracing them compares every wording with the one before."""
    lineages = {each: each.lineage for each in game.analysis.provenance.values()}
    keys = {each: view_key(lineage, reuse.code_key) for each, lineage in lineages.items()}
    new = {key: lineages[each] for each, key in keys.items() if key not in reuse.last.authorship}
    tasks = [partial(authored_runs, lineage) for lineage in new.values()]
    traced = dict(
        zip(new, run_tasks(tasks, workers if len(tasks) >= _FEWEST_RULES_FOR_A_POOL else 1), strict=True)
    )
    for each, key in keys.items():
        each.runs = traced[key] if key in traced else reuse.last.authorship[key]
    return {key: each.runs for each, key in keys.items()}


def stored_page(path: str, content: bytes) -> Page:
    return Page(path, *content.decode().split("\n", 2))


def _make_files(task: Task, game: GameContext, reuse: Reuse | None) -> Compilation:
    made = Compilation()
    for each in task():
        match each:
            case PageView(path):
                key = view_key(each, reuse.code_key) if reuse else ""
                if not reuse or reuse.last.pages.get(path) != key:
                    page = game.templates.page(each)
                    made.contents[path] = f"{page.title}\n{page.description}\n{page.markdown}".encode()
                made.listing.pages[path] = key or content_key(made.contents[path])
            case VersionedFile(path) if reuse and path in reuse.last.data:
                made.listing.data[path] = reuse.last.data[path]
            case VersionedFile(path, make):
                made.add_data(path, make())
            case DataFile(path, content):
                made.add_data(path, content)
    return made


def _index(game: GameContext, reuse: Reuse | None) -> Compilation:
    made = Compilation()
    for batch in search_batches(game):
        key = view_key(batch, reuse.code_key) if reuse else ""
        if reuse and (segment := reuse.last.segments.get(key)):
            made.listing.data |= {path: reuse.last.data[path] for path in segment.paths}
        else:
            segment, files = index_batch(batch)
            for path, content in files.items():
                made.add_data(path, content)
        made.listing.segments[key or segment.name] = segment
    return made


def _game_json(game: GameContext) -> Iterator[DataFile]:
    yield DataFile(f"{game.folder}/game.json", game_json(game.analysis).encode())
