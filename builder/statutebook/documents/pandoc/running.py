"""Runs Pandoc, which may see no file but those that it is handed."""

import json
import posixpath
import re
import shutil
import subprocess
import zlib
from collections.abc import Mapping, Sequence
from functools import cache
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

from statutebook.documents.model import ToolMissing, Unreadable

Node = dict[str, Any]

MOST_SECONDS = 120
MOST_MEMORY = "1024m"
MOST_KEPT = 50_000_000
"""In bytes of compressed results."""
_HERE = Path(__file__).parent
_OLDEST = (2, 17)
_OLDEST_FOR = {"typst": (3, 9), "asciidoc": (3, 9)}
_OUT_OF_MEMORY = 251
_PLACE = re.compile(r'(?:"(?P<file>[^"\n]+)" )?\(line (?P<line>\d+)')
_HOW_TO_GET_IT = "install the newest from https://pandoc.org/installing.html, and put it on the path"


class Output(NamedTuple):
    meta: dict[str, Node]
    blocks: list[Node]
    log: list[Node]


class _Run(NamedTuple):
    status: int
    packed: bytes
    """The tree and the log, or else the error."""


_runs: dict[bytes, _Run] = {}
"""By a digest of the input, with the one that was used longest ago first."""


def run(content: bytes, reader: str, places: Sequence[str] = ()) -> Output:
    """`reader` is Pandoc's name for the format. `places` says where each line came from, if lines have moved."""
    return _output(_program(re.split(r"[+-]", reader)[0]), content, reader, places)


def run_with_files(source: str, reader: str, files: Mapping[str, str]) -> Output:
    """Each text has one line before its author's first."""
    given = json.dumps({"source": source, "reader": reader, "files": files}, ensure_ascii=False)
    return _output(_program(reader), given.encode(errors="replace"), str(_HERE / "files.lua"), (), added=1)


def _output(program: str, content: bytes, reader: str, places: Sequence[str], added: int = 0) -> Output:
    key = sha256(f"{program}\0{reader}\0".encode() + content).digest()
    done = _runs.pop(key, None)
    if done is None:
        done = _run(program, content, reader)
        size = sum(len(each.packed) for each in _runs.values())
        while size > MOST_KEPT:
            size -= len(_runs.pop(next(iter(_runs))).packed)
    _runs[key] = done
    answer = zlib.decompress(done.packed)
    if done.status == _OUT_OF_MEMORY:
        raise Unreadable("takes Pandoc too much memory to read")
    if done.status:
        # Pandoc's own message is left out, since it may quote what the document hides.
        raise Unreadable(f"cannot be read by Pandoc{_where(answer.decode(errors='replace'), places, added)}")
    tree, log = json.loads(answer)
    return Output(tree["meta"], tree["blocks"], log)


def _where(error: str, places: Sequence[str], added: int) -> str:
    found = _PLACE.search(error)
    if not found:
        return ""
    if places:
        return f" at {places[min(int(found['line']), len(places)) - 1]}"
    line = max(1, int(found["line"]) - added)
    return f" at line {line}" + (f" of {posixpath.normpath(found['file'])}" if found["file"] else "")


def _run(program: str, content: bytes, reader: str) -> _Run:
    with TemporaryDirectory() as folder:
        log = Path(folder, "log.json")
        command = [
            *(program, "+RTS", f"-M{MOST_MEMORY}", "-RTS", "--sandbox", "--quiet", f"--data-dir={folder}"),
            *(f"--from={reader}", "--to=json", f"--log={log}", f"--lua-filter={_HERE / 'maths.lua'}"),
        ]
        try:
            done = subprocess.run(
                command, input=content, capture_output=True, cwd=folder, timeout=MOST_SECONDS
            )
        except subprocess.TimeoutExpired:
            raise Unreadable(f"takes Pandoc over {MOST_SECONDS} seconds to read") from None
        answer = done.stderr if done.returncode else b"[%b,%b]" % (done.stdout, log.read_bytes())
        return _Run(done.returncode, zlib.compress(answer, 1))


def _program(reader: str) -> str:
    program = shutil.which("pandoc")
    needed = _OLDEST_FOR.get(reader, _OLDEST)
    needs = f"needs Pandoc {_dotted(needed)} or later"
    if not program:
        raise ToolMissing(f"{needs}, which is not installed", _HOW_TO_GET_IT)
    if (version := _version(program)) < needed:
        raise ToolMissing(f"{needs}, and the one installed is {_dotted(version) or 'broken'}", _HOW_TO_GET_IT)
    return program


@cache
def _version(program: str) -> tuple[int, ...]:
    try:
        answer = subprocess.run([program, "--version"], capture_output=True, timeout=MOST_SECONDS).stdout
    except (OSError, subprocess.TimeoutExpired):
        return ()
    found = re.search(rb"\d+(?:\.\d+)+", answer)
    return tuple(map(int, found[0].split(b"."))) if found else ()


def _dotted(version: tuple[int, ...]) -> str:
    return ".".join(map(str, version))
