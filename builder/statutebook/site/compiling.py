"""Compiling one game into everything that it adds to a site, and keeping that in the cache."""

import marshal
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from pydantic import ConfigDict, TypeAdapter, with_config

from statutebook.analysis.game_analysis import GameAnalysis
from statutebook.exports.game_json import game_json
from statutebook.pages.across.archived import ArchivedGame, archived_game
from statutebook.pages.game.context import GameContext
from statutebook.pages.game.tasks import Task, game_tasks
from statutebook.pages.templating import Templates
from statutebook.pages.views import DataFile, PageView
from statutebook.problems import BadInput, Problem
from statutebook.readers.archive import GameFolder
from statutebook.record.loading import load_record
from statutebook.search.documents import search_batches
from statutebook.search.segments import Batch, Segment, index_batch
from statutebook.site.cache import Cache
from statutebook.site.digests import content_key, digest, view_key
from statutebook.site.options import ArchiveOptions
from statutebook.site.template_errors import template_mistakes_located
from statutebook.site.templates import page_templates
from statutebook.site.workers import run_tasks

Contents = dict[str, bytes]
"""By path. A page's content is its title, its description and its Markdown, each starting a line."""


@with_config(ConfigDict(ser_json_bytes="base64", val_json_bytes="base64"))
@dataclass(frozen=True, slots=True)
class CompiledGame:
    """The small half of a game's compilation, which every build reads. The large half is its files' contents."""

    key: str
    archived: ArchivedGame
    pages: dict[str, str]
    data: dict[str, str]
    """For each page, and each file that is published as it is, a key that changes whenever it does."""
    segments: dict[str, Segment]
    """Of the search index, by the keys of their batches."""
    warnings: list[Problem]


_COMPILED_GAME = TypeAdapter(CompiledGame)


class _MadeFile(NamedTuple):
    path: str
    key: str
    is_page: bool
    content: bytes | None
    """None where it is as in the last compilation."""


@dataclass(frozen=True, slots=True)
class GameJob:
    folder: GameFolder
    slug: str
    options: ArchiveOptions

    def cache(self, kind: str) -> Cache:
        """A site and an export of it write addresses differently, and must not drive each other out."""
        return Cache(self.options.cache_folder, f"{kind}-{digest(self.options.addresses)[:8]}")

    def cached(self) -> CompiledGame | None:
        last = self._last_compiled()
        return last if last and last.key == self._key() else None

    def compile(self, workers: int | None = 1) -> CompiledGame:
        return self._compile(workers)[0]

    def contents(self, compiled: CompiledGame) -> Contents:
        """They are read only when some of the game's files must be written."""
        if contents := self._cached_contents(compiled):
            return contents
        again, contents = self._compile(workers=1)
        if again.key != compiled.key:
            raise BadInput(Problem(str(self.folder.path), None, "it changed during the build", "build again"))
        return contents

    def _compile(self, workers: int | None) -> tuple[CompiledGame, Contents]:
        key, last = self._key(), self._last_compiled()
        last_contents = self._cached_contents(last) if last else {}
        reusable = last.pages | last.data if last and last_contents else {}
        analysis = GameAnalysis(load_record(self.folder))
        templates = page_templates(self.options)
        game = GameContext(analysis, self.slug, self.options.addresses, templates, self.options.base_url)
        file_tasks: list[Task] = [partial(_downloads, game), *game_tasks(game)]
        with template_mistakes_located(self.options.custom_dir):
            batches = {view_key(batch, self.options.code_key): batch for batch in search_batches(game)}
        indexed = last.segments if last and last_contents else {}
        tasks: list[Callable[[], Any]] = [
            partial(archived_game, game),
            *(partial(_index, batch, indexed.get(each), reusable) for each, batch in batches.items()),
            *(partial(self._make, task, templates, reusable) for task in file_tasks),
        ]
        archived, *parts = run_tasks(tasks, workers)
        segments = {each: segment for each, (segment, _) in zip(batches, parts, strict=False)}
        made: list[_MadeFile] = [each for _, files in parts[: len(batches)] for each in files]
        made += [each for files in parts[len(batches) :] for each in files]
        contents = {
            each.path: last_contents[each.path] if each.content is None else each.content for each in made
        }
        # The log's name alone, since a cache may move with its archive.
        warnings = [replace(warning, file=Path(warning.file).name) for warning in game.record.game.warnings]
        if self._key() != key:
            key = digest(key, *made)  # The files were saved while they were read, so this is neither version.
        pages = {each.path: each.key for each in made if each.is_page}
        data = {each.path: each.key for each in made if not each.is_page}
        compiled = CompiledGame(key, archived, pages, data, segments, warnings)
        self.cache("contents").write(self.slug, key, marshal.dumps(contents))
        self.cache("game").write(self.slug, self.options.code_key, _COMPILED_GAME.dump_json(compiled))
        return compiled, contents

    def _make(self, task: Task, templates: Templates, reusable: Mapping[str, str]) -> list[_MadeFile]:
        """Wording a page costs far more than making its view, and most views survive a change to the game."""

        def worded(view: PageView) -> _MadeFile:
            key = view_key(view, self.options.code_key)
            if reusable.get(view.path) == key:
                return _MadeFile(view.path, key, True, None)
            page = templates.page(view)
            return _MadeFile(
                page.path, key, True, f"{page.title}\n{page.description}\n{page.markdown}".encode()
            )

        with template_mistakes_located(self.options.custom_dir):
            return [worded(each) if isinstance(each, PageView) else _data(each) for each in task()]

    def _key(self) -> str:
        return digest(self.options.code_key, self.folder.fingerprint(), self.slug, self.options.base_url)

    def _last_compiled(self) -> CompiledGame | None:
        stored = self.cache("game").read(self.slug, self.options.code_key)
        return _COMPILED_GAME.validate_json(stored) if stored else None

    def _cached_contents(self, compiled: CompiledGame) -> Contents:
        stored = self.cache("contents").read(self.slug, compiled.key)
        return marshal.loads(stored) if stored else {}


def _index(
    batch: Batch, last: Segment | None, reusable: Mapping[str, str]
) -> tuple[Segment, list[_MadeFile]]:
    if last:
        return last, [_MadeFile(path, reusable[path], False, None) for path in last.paths]
    segment, files = index_batch(batch)
    return segment, [_data(DataFile(*file)) for file in files.items()]


def _data(file: DataFile) -> _MadeFile:
    return _MadeFile(file.path, content_key(file.content), False, file.content)


def _downloads(game: GameContext) -> Iterator[DataFile]:
    yield DataFile(f"{game.folder}/game.json", game_json(game.analysis).encode())
    if log := game.record.game.log:
        yield DataFile(f"{game.folder}/{log.name}", log.content)
