"""One game of a build: taken from the cache, or compiled and put there."""

import os
from dataclasses import dataclass, replace

from pydantic import ConfigDict, TypeAdapter

from statutebook.analysis.game_analysis import GameAnalysis
from statutebook.pages.game.context import GameContext
from statutebook.problems import BadInput, Problem
from statutebook.readers.archive import GameFolder
from statutebook.record.loading import load_record
from statutebook.site.cache import Cache
from statutebook.site.compiling import CompiledGame, Contents, Listing, compile_game
from statutebook.site.contents import ContentStore
from statutebook.site.digests import digest
from statutebook.site.options import ArchiveOptions
from statutebook.site.template_errors import template_mistakes_located
from statutebook.site.templates import page_templates

# Before 2.14, pydantic ignores a dataclass's own setting for writing nested bytes. It takes an adapter's
# setting, but only for a type that can have none of its own, such as this tuple.
_COMPILED_GAME = TypeAdapter(
    tuple[CompiledGame], config=ConfigDict(ser_json_bytes="base64", val_json_bytes="base64")
)


@dataclass(frozen=True, slots=True)
class GameJob:
    folder: GameFolder
    slug: str
    options: ArchiveOptions

    @property
    def size(self) -> int:
        return sum(path.lstat().st_size for path in self.folder.files.values())

    def cache(self, kind: str) -> Cache:
        """A site and an export of it write addresses differently, and must not drive each other out."""
        return Cache(self.options.cache_folder, f"{kind}-{digest(self.options.addresses)[:8]}")

    def cached(self) -> CompiledGame | None:
        stored = self.cache("game").read(self.slug, self.options.code_key)
        last = _COMPILED_GAME.validate_json(stored)[0] if stored else None
        return last if last and last.key == self._key() else None

    def store(self) -> ContentStore:
        return ContentStore(self.cache("contents").path_of(self.slug))

    def context(self) -> GameContext:
        """Reads and replays the game."""
        options, analysis = self.options, GameAnalysis(load_record(self.folder))
        return GameContext(analysis, self.slug, options.addresses, page_templates(options), options.base_url)

    def compile(self, workers: int | None = 1, also_into: Contents | None = None) -> CompiledGame:
        key, game, listing, archived = self._key(), self.context(), Listing(), None
        with template_mistakes_located(self.options.custom_dir), self.store().rewriting() as store:
            for share in compile_game(game, workers):
                listing.add(share.listing)
                archived = archived or share.archived
                store(share.listing.keys, share.contents)
                if also_into is not None:
                    also_into |= share.contents
        assert archived
        if self._key() != key:
            # The files were saved while they were read, so this is neither version.
            key = digest(key, listing.keys)
        # Paths are kept from the game's folder, since a cache may move with its archive.
        warnings = [
            replace(warning, file=os.path.relpath(warning.file, self.folder.path))
            for warning in game.record.game.warnings
        ]
        compiled = CompiledGame(key, archived, listing, warnings)
        self.cache("game").write(self.slug, self.options.code_key, _COMPILED_GAME.dump_json((compiled,)))
        return compiled

    def contents_anew(self, compiled: CompiledGame) -> Contents:
        """For when the store turns out to lack some of them."""
        contents: Contents = {}
        if self.compile(also_into=contents).key != compiled.key:
            raise BadInput(Problem(str(self.folder.path), None, "it changed during the build", "build again"))
        return contents

    def _key(self) -> str:
        return digest(self.options.code_key, self.folder.fingerprint(), self.slug, self.options.base_url)
