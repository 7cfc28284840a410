"""Recognising that a build has nothing to do, before the cost of importing MkDocs is paid."""

import json
import os
import re
from contextlib import suppress
from functools import cache
from pathlib import Path

from statutebook.problems import BadInput
from statutebook.readers.archive import find_games
from statutebook.site.cache import Cache, default_cache_folder
from statutebook.site.digests import code_digest, digest, tree_digest
from statutebook.site.invocation import CONFIG_FILES, Invocation
from statutebook.site.output import stamp_of, walk


class Shortcut:
    def __init__(self, invocation: Invocation) -> None:
        self.cache = Cache(invocation.cache_dir or default_cache_folder(Path.cwd()), "build")
        self.name = f"{Path.cwd()} {invocation}"
        self.input_digest = cache(_input_digest)
        self.note: dict[str, object] = {}

    def is_up_to_date(self) -> bool:
        """Whether the same command last ran cleanly on the same inputs, and its output is untouched."""
        stored = self.cache.read(self.name, code_digest())
        if stored is None:
            return False
        note = json.loads(stored)
        inputs = self.input_digest(Path(note["archive"]), tuple(map(Path, note["paths"])))
        return (
            inputs is not None
            and note["inputs"] == inputs
            and note["output"] == _output_digest(Path(note["site"]))
        )

    def note_inputs(self, archive: Path, paths: list[Path]) -> None:
        """Called before the build, so that a file saved during it counts as a change."""
        self.note = {
            "archive": str(archive),
            "paths": list(map(str, paths)),
            "inputs": self.input_digest(archive, tuple(paths)),
        }

    def note_output(self, site: Path) -> None:
        note = self.note | {"site": str(site), "output": _output_digest(site)}
        self.cache.write(self.name, code_digest(), json.dumps(note).encode())


def _input_digest(archive: Path, paths: tuple[Path, ...]) -> str | None:
    with suppress(BadInput, OSError):
        games = (game.fingerprint() for game in find_games(archive))
        config = b"".join(path.read_bytes() for path in map(Path, CONFIG_FILES) if path.is_file())
        # Any word of the configuration may name a variable, as in `!ENV [SITE_URL, null]`.
        variables = [(word, os.environ.get(word.decode())) for word in re.findall(rb"\w+", config)]
        return digest(
            variables, Path("archive").is_dir(), tree_digest(*map(Path, CONFIG_FILES), *paths), *games
        )
    return None


def _output_digest(site: Path) -> str | None:
    with suppress(OSError):
        return digest(sorted((path, stamp_of(entry.stat())) for path, entry in walk(site)))
    return None
