"""Reading a repository with git's plumbing, which no display setting alters and which writes nothing."""

import datetime
import os
import re
import shlex
import subprocess
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import IO

from statutebook.documents.formats import text_in
from statutebook.documents.model import Unreadable
from statutebook.importers.questions import Choice, Question
from statutebook.importers.sources.revision import Revision
from statutebook.problems import BadInput, Problem, quoted, suggest

_LOG_FORMAT = "%x00%H%x00%P%x00%aI%x00%aN%x00%cN%x00%ce%x00%B%x00"
_FIELDS_PER_COMMIT = _LOG_FORMAT.count("%x00")
_REMOTE = re.compile(r"(?:(?:https?|ssh|git)://(?:[^/]*@)?|[^/@]+@)([\w.-]+\.[a-z]+)(?::\d+/|[:/])([^?#@]+)")
_MAILMAP_LINE = re.compile(r"(?m)^[ \t]*([^#<\s][^<\n]*?) *<([^>]*)>(?: *([^#<\n]*?) *<([^>]*)>)?")
# A bare repository is allowed because the user named it. Naming it with --git-dir would skip the check of its owner.
_OWN_SETTINGS = ("-c", "core.fsmonitor=", "-c", "mailmap.blob=HEAD:.mailmap", "-c", "safe.bareRepository=all")
_PLAIN_FILE = "100"
"""How the mode of a file begins, unlike that of a link or a submodule."""
_CONFIG_VARIABLES = ("GIT_CONFIG", "GIT_EXEC_PATH")


@dataclass(frozen=True, slots=True, kw_only=True)
class Commit(Revision):
    changes: dict[str, str | None] = field(default_factory=dict)
    """The new content of each path that differs from the commit before; None where the file went."""
    replaced: dict[str, str] = field(default_factory=dict)
    """The content that each of those paths had."""


class Repository:
    def __init__(self, path: Path, place: str, requests: IO[bytes], answers: IO[bytes]) -> None:
        self.path = path
        self.place = place
        """For messages."""
        self._requests = requests
        self._answers = answers
        self.head = "HEAD"
        """The branch that is read."""

    def branches(self) -> dict[str, str]:
        """The last commit of each, by its name. A clone's own branch comes before its origin's of that name."""
        listed = self.git("for-each-ref", "--format=%(refname) %(objectname)", "refs/heads", "refs/remotes")
        found: dict[str, str] = {}
        for ref, commit in map(str.split, listed.splitlines()):
            found.setdefault(ref.split("/", 2 if ref.startswith("refs/heads/") else 3)[-1], commit)
        found.pop("HEAD", None)
        return found

    def choose_branch(self, name: str) -> None:
        if name not in (branches := self.branches()):
            mend = suggest(name, branches, "see the branches with 'git branch --all'")
            raise self.refuse(f"there is no branch {quoted(name)}", mend)
        self.head = branches[name]

    @cached_property
    def commits(self) -> list[Commit]:
        """Along the first parents of HEAD, oldest first."""
        line = list(self.log("--first-parent", self.head).values())[::-1]
        return self.with_changes(list(zip(line, [None, *(commit.id for commit in line)], strict=False)))

    def git(self, *arguments: str, given: str = "") -> str:
        return _run(self.path, self.place, *arguments, given=given)

    def log(self, *selection: str) -> dict[str, Commit]:
        """By id, children before their parents, and without their changes."""
        options = ("--ignore-missing", "--date-order", "--encoding=UTF-8", f"--format={_LOG_FORMAT}")
        fields = self.git("rev-list", *options, *selection, "--").split("\0")
        commits = {}
        for start in range(1, len(fields), _FIELDS_PER_COMMIT):
            id_, parents, when, author, committer, email, message = fields[
                start : start + _FIELDS_PER_COMMIT - 1
            ]
            time = None
            with suppress(ValueError):
                time = datetime.datetime.fromisoformat(when)
            commits[id_] = Commit(
                id=id_,
                date=time.date() if time else None,
                time=time,
                # A forge signs what its users do in the browser, and names the user as the author.
                clerk=author if email.startswith("noreply@") else committer,
                author=author,
                message=message,
                parents=tuple(parents.split()),
            )
        if not commits:
            what = "the current branch has no commits"
            if choices := [
                Choice({"branch": name}, f"The branch {quoted(name)}") for name in self.branches()
            ]:
                raise Question(self.place, what, choices)
            raise self.refuse(what, "commit the rules")
        return commits

    def with_changes(self, pairs: Sequence[tuple[Commit, str | None]]) -> list[Commit]:
        """Each commit with its differences from the one that it is paired with, or from nothing."""
        commits = {commit.id: replace(commit, changes={}, replaced={}) for commit, _ in pairs}
        for commit, before in pairs:
            if before is None:
                commits[commit.id].changes.update(self.tree(commit.id))
        given = "".join(f"{commit.id} {before}\n" for commit, before in pairs if before)
        parts = iter(
            self.git("diff-tree", "--stdin", "-r", "-z", "--no-renames", given=given).split("\0")[:-1]
        )
        for part in parts:
            if part in commits:
                commit = commits[part]
                continue
            (old_mode, mode, old_blob, blob, _), path = part[1:].split(), next(parts)
            commit.changes[path] = blob if mode.startswith(_PLAIN_FILE) else None
            if old_mode.startswith(_PLAIN_FILE):
                commit.replaced[path] = old_blob
        return list(commits.values())

    def days_beyond(self, commit: str, paths: Iterable[str] = ()) -> list[str]:
        """The dates, in order, of the commits that lead to that one and not to the head. `paths` narrow them."""
        options = ("--no-merges", "--format=%as", "--no-commit-header")
        limits = (f":(literal){each}" for each in paths)
        return sorted(self.git("rev-list", *options, f"{self.head}..{commit}", "--", *limits).split())

    def tree(self, commit: str) -> dict[str, str]:
        """Every file at a commit, with the id of its content."""
        entries = (
            entry.partition("\t") for entry in self.git("ls-tree", "-r", "-z", commit).split("\0")[:-1]
        )
        return {path: facts.split()[2] for facts, _, path in entries if facts.startswith(_PLAIN_FILE)}

    def current_names(self) -> dict[str, str]:
        """Each name or address that .mailmap replaces, in lower case, with the name that it gives."""
        names: dict[str, set[str]] = {}
        for line in self.git("rev-list", "--format=%an%x00%aN%n%cn%x00%cN", self.head, "--").split("\n"):
            written, is_name, current = line.partition("\0")
            if is_name:
                names.setdefault(written.casefold(), set()).add(current)
        has_mailmap = self.git("ls-tree", self.head, ".mailmap")
        for current, *former in _MAILMAP_LINE.findall(
            self.text(f"{self.head}:.mailmap") or "" if has_mailmap else ""
        ):
            for each in filter(None, former):
                names.setdefault(each.casefold(), {current})
        # A name that two people have used is nobody's in particular.
        unique = {written: current.pop() for written, current in names.items() if len(current) == 1}
        return {written: current for written, current in unique.items() if written != current.casefold()}

    def read(self, blob: str) -> bytes:
        if (content := self.read_if_present(blob)) is None:
            what = "the content of some files is missing, as in a partial clone"
            raise self.refuse(what, "clone it again without --filter")
        return content

    def read_if_present(self, blob: str) -> bytes | None:
        """A partial clone often lacks only large files, such as scans, which could not be imported anyway."""
        self._requests.write(f"{blob}\n".encode())
        header = self._answers.readline().split()
        return self._answers.read(int(header[2]) + 1)[:-1] if len(header) == 3 else None

    def text(self, blob: str) -> str | None:
        """None where the content is not UTF-8."""
        try:
            return text_in(self.read(blob))
        except Unreadable:
            return None

    @cached_property
    def origin(self) -> str:
        """Where the clone came from, as git has it. It may hold a password."""
        return self.git("config", "--default", "", "--get", "remote.origin.url").strip()

    def address(self) -> str | None:
        """The origin's web page, without any credentials. None for a folder on this machine."""
        match = _REMOTE.match(self.origin)
        return f"https://{match[1]}/{match[2].rstrip('/').removesuffix('.git')}" if match else None

    def refuse(self, what: str, mend: str) -> BadInput:
        return _bad(self.place, what, mend)


@contextmanager
def open_repository(path: Path, place: str | None = None, branch: str | None = None) -> Iterator[Repository]:
    """`place` is what messages call it, if that is not its path."""
    place = place or str(path)
    if not path.is_dir():
        raise _bad(place, "there is no such folder", "clone the repository and name the clone")
    shallow, prefix, *_ = _run(path, place, "rev-parse", "--is-shallow-repository", "--show-prefix").split(
        "\n"
    )
    if prefix:
        mend = "name the top of the clone, and put the folder in --rules"
        raise _bad(place, "this is only a folder inside a git repository", mend)
    if shallow == "true":
        raise _bad(place, "this is a shallow clone without the history", "run 'git fetch --unshallow' in it")
    with _start(path, "cat-file", "--batch", errors=subprocess.DEVNULL) as reader:
        assert reader.stdin and reader.stdout
        # A request must reach git at once, and an answer must be read whole.
        with open(reader.stdin.fileno(), "wb", buffering=0, closefd=False) as requests:
            repository = Repository(path, place, requests, reader.stdout)
            if branch:
                repository.choose_branch(branch)
            yield repository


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
        raise _bad(str(path), "git is needed to read this and was not found", "install it") from None


def _run(path: Path, place: str, *arguments: str, given: str = "") -> str:
    process = _start(path, *arguments)
    output, errors = process.communicate(given.encode())
    if process.returncode == 0:
        return output.decode(errors="replace")
    complaint = errors.decode(errors="replace").strip().partition("\n")[0].removeprefix("fatal: ")
    if complaint.startswith("not a git repository"):
        raise _bad(place, "this is not a git repository", "name a clone made with 'git clone'")
    if b"safe.directory" in errors:
        mend = f"if you trust it, run: git config --global --add safe.directory {shlex.quote(str(path.resolve()))}"
        raise _bad(place, "git will not read a repository that another user owns", mend)
    raise _bad(place, f"git cannot read this ({complaint})", "make a fresh, full clone and name that")


def _bad(place: str, what: str, mend: str) -> BadInput:
    return BadInput(Problem(place, None, what, mend))
