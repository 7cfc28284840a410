"""Recognising that a build has nothing to do, before the cost of importing MkDocs is paid."""

import json
import os
import time
from contextlib import suppress
from functools import cache
from pathlib import Path

from statutebook.problems import BadInput
from statutebook.readers.archive import find_games
from statutebook.site.cache import Cache, default_cache_folder
from statutebook.site.digests import digest, tree_digest
from statutebook.site.environment import code_digest
from statutebook.site.invocation import Invocation
from statutebook.site.site_config import SiteConfig
from statutebook.site.stamps import stamps_below


class LastBuild:
    """A note of what the same command read and wrote when it last ran cleanly."""

    def __init__(self, invocation: Invocation, config: SiteConfig | None) -> None:
        self.cache = Cache(invocation.cache_dir or default_cache_folder(Path.cwd()), "build")
        self.name = f"{Path.cwd()} {invocation}"
        # A site's own templates may print the date, which MkDocs takes from this variable or from the clock.
        has_templates = config is not None and config.has_own_templates
        day = has_templates and (os.environ.get("SOURCE_DATE_EPOCH") or time.gmtime()[:3])
        self.key = digest(code_digest(), config, Path("archive").is_dir(), day)
        self.can_be_trusted = config is None or config.is_self_contained
        self.input_digest = cache(_input_digest)
        self.note: dict[str, object] = {}

    def notices_if_up_to_date(self) -> list[str] | None:
        """What that build had to say, if its inputs and its output are as it left them."""
        stored = self.cache.read(self.name, self.key)
        if stored is None:
            return None
        note = json.loads(stored)
        inputs = self.input_digest(Path(note["archive"]), tuple(map(Path, note["paths"])))
        if inputs is None or note["inputs"] != inputs or note["output"] != _output_digest(Path(note["site"])):
            return None
        return list(note["notices"])

    def note_inputs(self, archive: Path, paths: list[Path]) -> None:
        """Called before the build, so that a file saved during it counts as a change."""
        inputs = self.input_digest(archive, tuple(paths)) if self.can_be_trusted else None
        self.note = {"archive": str(archive), "paths": list(map(str, paths)), "inputs": inputs}

    def note_output(self, site: Path, notices: list[str]) -> None:
        if self.note["inputs"]:
            note = self.note | {"site": str(site), "output": _output_digest(site), "notices": notices}
            self.cache.write(self.name, self.key, json.dumps(note).encode())


def _input_digest(archive: Path, paths: tuple[Path, ...]) -> str | None:
    with suppress(BadInput, OSError):
        return digest(tree_digest(*paths), *(game.fingerprint() for game in find_games(archive)))
    return None


def _output_digest(site: Path) -> str | None:
    with suppress(OSError):
        return digest(sorted(stamps_below(site).items()))
    return None
