"""Compiling one game into everything that it adds to a site, and keeping that in the cache."""

import io
import marshal
import pickle
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from pydantic import TypeAdapter

from statutebook.analysis.game_analysis import GameAnalysis
from statutebook.exports.game_json import game_json
from statutebook.pages.across.archived import ArchivedGame, archived_game
from statutebook.pages.game.context import GameContext
from statutebook.pages.game.tasks import Task, game_tasks
from statutebook.pages.game.view import GameView
from statutebook.pages.templating import Templates
from statutebook.pages.views import DataFile, PageView
from statutebook.problems import BadInput, Problem
from statutebook.readers.archive import GameFolder
from statutebook.record.loading import load_record
from statutebook.search.index import index_game
from statutebook.search.segment import Segment
from statutebook.site.cache import Cache
from statutebook.site.digests import code_digest, content_key, digest
from statutebook.site.options import ArchiveOptions
from statutebook.site.template_errors import template_mistakes_located
from statutebook.site.templates import page_templates
from statutebook.site.workers import run_tasks


class StoredFile(NamedTuple):
    """A page's Markdown, which has a title, or a file to publish as it is."""

    path: str
    key: str
    """Changes whenever the file does."""
    title: str | None = None
    description: str = ""


@dataclass(frozen=True, slots=True)
class CompiledGame:
    """The small half of a game's compilation, which every build reads. The large half is its files' contents."""

    key: str
    archived: ArchivedGame
    files: list[StoredFile]
    segment: Segment
    warnings: list[Problem]


_COMPILED_GAME = TypeAdapter(CompiledGame)

_MadeFile = tuple[StoredFile, bytes | None]
"""With no content where it is as in the last compilation."""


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

    def contents(self, compiled: CompiledGame) -> dict[str, bytes]:
        """By path. They are read only when some of the game's files must be written."""
        if contents := self._cached_contents(compiled):
            return contents
        again, contents = self._compile(workers=1)
        if again.key != compiled.key:
            raise BadInput(Problem(str(self.folder.path), None, "it changed during the build", "build again"))
        return contents

    def _compile(self, workers: int | None) -> tuple[CompiledGame, dict[str, bytes]]:
        key, last = self._key(), self._last_compiled()
        last_contents = self._cached_contents(last) if last else {}
        reusable = {file.path: file for file in last.files} if last and last_contents else {}
        analysis = GameAnalysis(load_record(self.folder))
        templates = page_templates(self.options)
        game = GameContext(analysis, self.slug, self.options.addresses, templates, self.options.base_url)
        file_tasks: list[Task] = [partial(_downloads, game), *game_tasks(game)]
        tasks: list[Callable[[], Any]] = [
            partial(index_game, GameView(analysis, game.addresses, game.slug)),
            partial(archived_game, game),
            *(partial(self._make, task, templates, reusable) for task in file_tasks),
        ]
        (segment, chunks), archived, *parts = run_tasks(tasks, workers)
        made: list[_MadeFile] = [each for part in parts for each in part]
        made += [_data(DataFile(*chunk)) for chunk in chunks.items()]
        contents = {file.path: last_contents[file.path] if new is None else new for file, new in made}
        # The log's name alone, since a cache may move with its archive.
        warnings = [replace(warning, file=Path(warning.file).name) for warning in game.record.game.warnings]
        if self._key() != key:
            key = digest(key, *made)  # The files were saved while they were read, so this is neither version.
        compiled = CompiledGame(key, archived, [file for file, _ in made], segment, warnings)
        self.cache("contents").write(self.slug, key, marshal.dumps(contents))
        self.cache("game").write(self.slug, self._code_key(), _COMPILED_GAME.dump_json(compiled))
        return compiled, contents

    def _make(self, task: Task, templates: Templates, reusable: Mapping[str, StoredFile]) -> list[_MadeFile]:
        """Wording a page costs far more than making its view, and most views survive a change to the game."""

        def worded(view: PageView) -> _MadeFile:
            key, last = view_key(view, self._code_key()), reusable.get(view.path)
            if last and last.key == key:
                return last, None
            page = templates.page(view)
            return StoredFile(page.path, key, page.title, page.description), page.markdown.encode()

        with template_mistakes_located(self.options.custom_dir):
            return [worded(each) if isinstance(each, PageView) else _data(each) for each in task()]

    def _code_key(self) -> str:
        return digest(code_digest(), self.options.own_templates_key)

    def _key(self) -> str:
        return digest(self._code_key(), self.folder.fingerprint(), self.slug, self.options.base_url)

    def _last_compiled(self) -> CompiledGame | None:
        stored = self.cache("game").read(self.slug, self._code_key())
        return _COMPILED_GAME.validate_json(stored) if stored else None

    def _cached_contents(self, compiled: CompiledGame) -> dict[str, bytes]:
        stored = self.cache("contents").read(self.slug, compiled.key)
        return marshal.loads(stored) if stored else {}


def view_key(view: object, code_key: str) -> str:
    """The same for equal views under the same code and templates."""
    stream = io.BytesIO(code_key.encode())
    stream.seek(0, io.SEEK_END)
    pickler = pickle.Pickler(stream, pickle.HIGHEST_PROTOCOL)
    pickler.fast = True  # Else the bytes would depend on which equal values are one object.
    pickler.dump(view)
    return content_key(stream.getvalue())


def _data(file: DataFile) -> _MadeFile:
    return StoredFile(file.path, content_key(file.content)), file.content


def _downloads(game: GameContext) -> Iterator[DataFile]:
    yield DataFile(f"{game.folder}/game.json", game_json(game.analysis).encode())
    if log := game.record.game.log:
        yield DataFile(f"{game.folder}/{log.name}", log.content)
