"""Runs Pandoc, which may see no file but those that it is handed."""

import json
import re
import shutil
import subprocess
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

from statutebook.documents.model import ToolMissing, Unreadable

Node = dict[str, Any]

MOST_SECONDS = 120
MOST_MEMORY = "1024m"
_OLDEST = (2, 17)
_OLDEST_FOR = {"typst": (3, 8, 3), "asciidoc": (3, 8, 3)}
_OUT_OF_MEMORY = 251
_PLACE = re.compile(r"line (\d+)")
_HOW_TO_GET_IT = "install the newest from https://pandoc.org/installing.html, and put it on the path"


class Output(NamedTuple):
    meta: dict[str, Node]
    blocks: list[Node]
    log: list[Node]


class Unparsed(Unreadable):
    """Pandoc's own message is left out, since it may quote what the document hides."""

    def __init__(self, line: int | None) -> None:
        super().__init__(f"cannot be read by Pandoc{f' at line {line}' if line else ''}")
        self.line = line


def run(content: bytes, reader: str, files: Mapping[str, bytes] | None = None) -> Output:
    """`reader` is Pandoc's name for the format, with any extensions."""
    program = _program(re.split(r"[+-]", reader)[0])
    with TemporaryDirectory() as folder:
        log = Path(folder, "log.json")
        command = [
            *(program, "+RTS", f"-M{MOST_MEMORY}", "-RTS", "--sandbox", "--quiet", f"--data-dir={folder}"),
            *(f"--from={reader}", "--to=json", f"--log={log}"),
            f"--lua-filter={Path(__file__).with_name('maths.lua')}",
        ]
        try:
            done = subprocess.run(
                command, input=content, capture_output=True, cwd=folder, timeout=MOST_SECONDS
            )
        except subprocess.TimeoutExpired:
            raise Unreadable(f"takes Pandoc over {MOST_SECONDS} seconds to read") from None
        if done.returncode == _OUT_OF_MEMORY:
            raise Unreadable("takes Pandoc too much memory to read")
        if done.returncode:
            place = _PLACE.search(done.stderr.decode(errors="replace"))
            raise Unparsed(int(place[1]) if place else None)
        tree = json.loads(done.stdout)
        return Output(tree["meta"], tree["blocks"], json.loads(log.read_bytes()))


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
