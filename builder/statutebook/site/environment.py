"""A digest of the installed code that a build or an import may run: ours, every library's, and Pandoc."""

import json
import os
import pkgutil
import shutil
import sys
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from importlib.metadata import Distribution, distributions
from importlib.util import find_spec
from pathlib import Path

from statutebook.installation import OVERRIDES, PACKAGE
from statutebook.site.digests import content_key, digest, tree_digest

_PROGRAM_END_BYTES = 2**16


@cache
def code_digest() -> str:
    """Every installed package counts, since a list of those that matter would fall out of date."""
    packages = list(distributions())
    sources = {PACKAGE, OVERRIDES}.union(*map(_editable_sources, packages))
    return digest(
        sys.version,
        *sorted(map(tree_digest, sources)),
        *sorted(set(map(_package_digest, packages))),
        _program_digest("pandoc"),
    )


def _package_digest(package: Distribution) -> str:
    """The checksums in the installer's RECORD tell apart two copies that have the same version."""
    rows = (package.read_text("RECORD") or "").splitlines()
    # Scripts and the installer's own notes hold this machine's paths, and machines may share a cache.
    files = [row for row in rows if not (row.startswith("../") or ".dist-info/" in row or ".pyc," in row)]
    record = next((row for row in rows if row.endswith(".dist-info/RECORD,,")), None)
    edited = _newer_than(record, files, str(package.locate_file(""))) if record else ()
    return digest(package.read_text("METADATA") or package.read_text("PKG-INFO"), *files, *edited)


def _newer_than(record: str, files: list[str], folder: str) -> Iterator[str]:
    """Yields a digest of each file that was edited after it was installed. Both are given as RECORD's rows."""

    def place(row: str) -> str:
        return f"{folder}/{row.rsplit(',', 2)[0]}"

    with suppress(OSError):
        installed = os.lstat(place(record)).st_mtime_ns
        # Hidden folders are passed over, since Material's 14,000 icons would double a build with nothing to do.
        for path in (place(row) for row in files if "/." not in row):
            try:
                if os.lstat(path).st_mtime_ns > installed:
                    yield tree_digest(Path(path))
            except OSError:
                yield "missing"


def _editable_sources(package: Distribution) -> Iterator[Path]:
    """Yields the modules and packages of an editable install, which change while its version does not."""
    if not json.loads(package.read_text("direct_url.json") or "{}").get("dir_info", {}).get("editable"):
        return
    # Setuptools lists the names. Other tools put the folders that hold them in a .pth file.
    listings = [file.locate() for file in package.files or () if file.suffix == ".pth"]
    folders = [
        line for file in listings for line in os.fsdecode(Path(file).read_bytes()).splitlines() if line
    ]
    names = {module.name for module in pkgutil.iter_modules(folders)}
    for name in names.union((package.read_text("top_level.txt") or "").split()):
        with suppress(ImportError, ValueError):
            if spec := find_spec(name):
                places = spec.submodule_search_locations or filter(None, [spec.origin])
                yield from (Path(place).resolve() for place in places)


def _program_digest(name: str) -> str | None:
    """Its size and both its ends identify a program that is too large to read whole in every build."""
    if (path := shutil.which(name)) is None:
        return None
    with suppress(OSError), Path(path).open("rb") as file:
        start, size = file.read(_PROGRAM_END_BYTES), file.seek(0, os.SEEK_END)
        file.seek(max(0, size - _PROGRAM_END_BYTES))
        return f"{size} {content_key(start + file.read())}"
    return path
