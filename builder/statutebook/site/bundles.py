"""Compiling one game into everything that it adds to a site, and keeping that in the cache."""

import json
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

from pydantic import TypeAdapter

from statutebook.analysis.across.summary import GameSummary, summarise
from statutebook.analysis.game_analysis import GameAnalysis
from statutebook.exports.game_json import game_json
from statutebook.pages.addresses import Addresses
from statutebook.pages.game import game_pages
from statutebook.pages.game.law_data import law_json
from statutebook.pages.game.rulebook import statute_markdown
from statutebook.pages.game.view import GameView
from statutebook.pages.rendering import to_html
from statutebook.problems import Problem
from statutebook.readers.archive import GameFolder
from statutebook.record.loading import load_record
from statutebook.search.index import index_game
from statutebook.search.segment import Segment
from statutebook.site.cache import Cache
from statutebook.site.digests import code_digest, digest


class Part(NamedTuple):
    """A page's body, which has a title, or a file to publish as it is."""

    path: str
    content: bytes
    title: str | None = None
    description: str = ""


@dataclass(frozen=True, slots=True)
class CompiledGame:
    """The small half of a compiled game, which every build reads."""

    key: str
    summary: GameSummary
    pages: list[str]
    segment: Segment
    warnings: list[Problem]


_DIGEST = TypeAdapter(CompiledGame)


@dataclass(frozen=True, slots=True)
class Job:
    folder: GameFolder
    slug: str
    addresses: Addresses
    as_html: bool
    cache_folder: Path

    @property
    def name(self) -> str:
        return f"{self.slug} {self.as_html}"

    def key(self) -> str:
        return digest(code_digest(), self.folder.fingerprint(), self.slug, self.addresses, self.as_html)

    def cached_digest(self) -> CompiledGame | None:
        stored = Cache(self.cache_folder, "digest").read(self.name, self.key())
        return _DIGEST.validate_json(stored) if stored else None

    def parts(self, key: str) -> Iterator[Part]:
        """The large half, read only when the game's files must be written."""
        stored = Cache(self.cache_folder, "parts").read(self.name, key) or self._compile()[1]
        position = stored.index(b"\n") + 1
        for path, size, title, description in json.loads(stored[:position]):
            yield Part(path, stored[position : position + size], title, description)
            position += size

    def compile(self) -> CompiledGame:
        return self._compile()[0]

    def _compile(self) -> tuple[CompiledGame, bytes]:
        key = self.key()
        analysis = GameAnalysis(load_record(self.folder))
        g = GameView(analysis, self.addresses, self.slug)
        render = to_html if self.as_html else str
        pages = [
            Part(page.path, render(page.markdown).encode(), page.title, page.description)
            for page in game_pages(g)
        ]
        segment, chunks = index_game(g)
        parts = [*pages, *_downloads(g), *(Part(*chunk) for chunk in chunks.items())]
        listing = json.dumps([(part.path, len(part.content), part.title, part.description) for part in parts])
        stored = b"".join([listing.encode(), b"\n", *(part.content for part in parts)])
        # The log's name alone, since a cache may move with its archive.
        warnings = [replace(warning, file=Path(warning.file).name) for warning in g.game.warnings]
        compiled = CompiledGame(key, summarise(analysis), [page.path for page in pages], segment, warnings)
        if self.key() != key:
            # The files were saved while they were read, so the result answers to neither version.
            return replace(compiled, key=digest(key, stored)), stored
        Cache(self.cache_folder, "parts").write(self.name, key, stored)
        Cache(self.cache_folder, "digest").write(self.name, key, _DIGEST.dump_json(compiled))
        return compiled, stored


def forget_other_games(cache_folder: Path, jobs: list[Job]) -> None:
    names = [replace(job, as_html=as_html).name for job in jobs for as_html in (True, False)]
    for kind in ("digest", "parts"):
        Cache(cache_folder, kind).keep_only(names)


def _downloads(g: GameView) -> Iterator[Part]:
    folder = f"games/{g.slug}"
    yield Part(f"{folder}/game.json", game_json(g.analysis).encode())
    if log := g.game.log:
        yield Part(f"{folder}/{log.name}", log.content)
        yield Part(f"{folder}/{g.to.statute_file}", statute_markdown(g).encode())
        yield Part(f"{folder}/law.json", law_json(g).encode())
