"""Reading a repository with git's plumbing, which no display setting alters and which writes nothing."""

import datetime
import os
import re
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import IO

from statutebook.problems import BadInput, Problem

Files = dict[str, str]
"""Each path with the id of its content."""

_LOG_FORMAT = "%x00%H%x00%P%x00%ad%x00%aN%x00%cN%x00%ce%x00%B%x00"
_FIELDS_PER_COMMIT = _LOG_FORMAT.count("%x00")
_REMOTE = re.compile(r"(?:(?:https?|ssh|git)://(?:[^/]*@)?|[^/@]+@)([\w.-]+\.[a-z]+)(?::\d+/|[:/])([^?#@]+)")
_MAILMAP_LINE = re.compile(r"(?m)^[ \t]*([^#<\s][^<\n]*?) *<([^>]*)>(?: *([^#<\n]*?) *<([^>]*)>)?")
_OWN_SETTINGS = ("-c", "core.fsmonitor=", "-c", "mailmap.blob=HEAD:.mailmap")
_CONFIG_VARIABLES = ("GIT_CONFIG", "GIT_EXEC_PATH")


@dataclass(frozen=True, slots=True)
class Commit:
    id: str
    date: datetime.date | None
    clerk: str
    message: str
    is_merge: bool
    changes: dict[str, str | None]
    """The new content of each path that differs from the first parent; None where the file went."""


class Repository:
    def __init__(self, path: Path, requests: IO[bytes], answers: IO[bytes]) -> None:
        self.path = path
        self._requests = requests
        self._answers = answers
        self.commits = _first_parents(path)
        """Oldest first."""

    def current_names(self) -> dict[str, str]:
        """Each name or address that .mailmap replaces, in lower case, with the name that it gives."""
        names: dict[str, set[str]] = {}
        for line in _run(self.path, "rev-list", "--format=%an%x00%aN%n%cn%x00%cN", "HEAD", "--").split("\n"):
            written, is_name, current = line.partition("\0")
            if is_name:
                names.setdefault(written.casefold(), set()).add(current)
        has_mailmap = _run(self.path, "ls-tree", "HEAD", ".mailmap")
        for current, *former in _MAILMAP_LINE.findall(
            self.text("HEAD:.mailmap") or "" if has_mailmap else ""
        ):
            for each in filter(None, former):
                names.setdefault(each.casefold(), {current})
        # A name that two people have used is nobody's in particular.
        unique = {written: current.pop() for written, current in names.items() if len(current) == 1}
        return {written: current for written, current in unique.items() if written != current.casefold()}

    def read(self, blob: str) -> bytes:
        self._requests.write(f"{blob}\n".encode())
        header = self._answers.readline().split()
        if len(header) != 3:
            what = "the content of some files is missing, as in a partial clone"
            raise self.refuse(what, "clone it again without --filter")
        return self._answers.read(int(header[2]) + 1)[:-1]

    def text(self, blob: str) -> str | None:
        """None where the content is not UTF-8."""
        try:
            return self.read(blob).decode("utf-8-sig").replace("\r\n", "\n").replace("\r", "\n")
        except UnicodeDecodeError:
            return None

    def address(self) -> str | None:
        """Where the clone came from, without any credentials. None for a folder on this machine."""
        remote = _run(self.path, "config", "--default", "", "--get", "remote.origin.url").strip()
        match = _REMOTE.match(remote)
        return f"https://{match[1]}/{match[2].removesuffix('.git')}" if match else None

    def refuse(self, what: str, mend: str) -> BadInput:
        return _bad(self.path, what, mend)


@contextmanager
def open_repository(path: Path) -> Iterator[Repository]:
    if not path.is_dir():
        raise _bad(path, "there is no such folder", "clone the repository and name the clone")
    shallow, prefix, *_ = _run(path, "rev-parse", "--is-shallow-repository", "--show-prefix").split("\n")
    if prefix:
        mend = "name the top of the clone, and put the folder in --rules"
        raise _bad(path, "this is only a folder inside a git repository", mend)
    if shallow == "true":
        raise _bad(path, "this is a shallow clone without the history", "run 'git fetch --unshallow' in it")
    with _start(path, "cat-file", "--batch", errors=subprocess.DEVNULL) as reader:
        assert reader.stdin and reader.stdout
        # A request must reach git at once, and an answer must be read whole.
        with open(reader.stdin.fileno(), "wb", buffering=0, closefd=False) as requests:
            yield Repository(path, requests, reader.stdout)


def _first_parents(path: Path) -> list[Commit]:
    options = ("--first-parent", "--reverse", "--encoding=UTF-8", "--date=short", f"--format={_LOG_FORMAT}")
    fields = _run(path, "rev-list", "--ignore-missing", *options, "HEAD", "--").split("\0")
    commits, pairs = {}, []
    for start in range(1, len(fields), _FIELDS_PER_COMMIT):
        id_, parents, date, author, committer, email, message = fields[start : start + _FIELDS_PER_COMMIT - 1]
        # A forge signs what its users do in the browser, and names the user as the author.
        clerk = author if email.startswith("noreply@") else committer
        day = datetime.date.fromisoformat(date) if len(date) == len("YYYY-MM-DD") else None
        commits[id_] = Commit(id_, day, clerk, message, " " in parents, {})
        pairs.append(" ".join([id_, *parents.split()[:1]]) + "\n")
    if not commits:
        raise _bad(path, "the current branch has no commits", "check out the branch that holds the rules")
    raw = _run(path, "diff-tree", "--stdin", "-r", "-z", "--root", "--no-renames", given="".join(pairs))
    parts = iter(raw.split("\0")[:-1])
    for part in parts:
        if part in commits:
            changes = commits[part].changes
        else:
            _, mode, _, blob, _ = part.split()
            # Links and submodules are not files.
            changes[next(parts)] = blob if mode.startswith("100") else None
    return list(commits.values())


def _start(path: Path, *arguments: str, errors: int = subprocess.PIPE) -> subprocess.Popen[bytes]:
    # A hook's GIT_DIR would point elsewhere. With no protocol allowed, a partial clone cannot fetch.
    environment = {
        name: value
        for name, value in os.environ.items()
        if not name.startswith("GIT_") or name.startswith(_CONFIG_VARIABLES)
    } | {"GIT_ALLOW_PROTOCOL": "", "GIT_NO_LAZY_FETCH": "1", "LC_ALL": "C"}
    command = ["git", "--no-pager", "--no-replace-objects", *_OWN_SETTINGS, *arguments]
    try:
        pipe = subprocess.PIPE
        return subprocess.Popen(command, cwd=path, env=environment, stdin=pipe, stdout=pipe, stderr=errors)
    except FileNotFoundError:
        raise _bad(path, "git is needed to read this and was not found", "install it") from None


def _run(path: Path, *arguments: str, given: str = "") -> str:
    process = _start(path, *arguments)
    output, errors = process.communicate(given.encode())
    if process.returncode == 0:
        return output.decode(errors="replace")
    complaint = errors.decode(errors="replace").strip().partition("\n")[0].removeprefix("fatal: ")
    if complaint.startswith("not a git repository"):
        raise _bad(path, "this is not a git repository", "name a clone made with 'git clone'")
    raise _bad(path, f"git cannot read this ({complaint})", "make a fresh, full clone and name that")


def _bad(path: Path, what: str, mend: str) -> BadInput:
    return BadInput(Problem(str(path), None, what, mend))
