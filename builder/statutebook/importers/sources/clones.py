"""Copies, in the user's cache, of repositories that are given by their address or as a bundle."""

import hashlib
import os
import re
import shutil
import subprocess
from itertools import takewhile
from pathlib import Path

from filelock import FileLock
from platformdirs import user_cache_path

from statutebook.importers.questions import Choice, Question
from statutebook.problems import BadInput, Problem, quoted

_ADDRESS = re.compile(r"(?:https?|ssh|git|file)://|[\w.-]+@[\w.-]+:")
_CREDENTIALS = re.compile(r"(?i)(?<=://)[^/\s]*@")
_SSH_USER = re.compile(r"ssh://[\w.-]+@")
_HEAD = "refs/statutebook/head"
_FETCHED = [f"+refs/{kind}:refs/{kind}" for kind in ("heads/*", "tags/*", "pull/*/head")]
_FETCH_OPTIONS = ("--quiet", "--prune", "--update-shallow", "--no-write-fetch-head")
_OWN_SETTINGS = ("-c", "gc.autoDetach=false")
_PATIENCE = {"GIT_HTTP_LOW_SPEED_LIMIT": "1", "GIT_HTTP_LOW_SPEED_TIME": "120"}
_OF_ANOTHER_REPOSITORY = (
    "GIT_DIR",
    "GIT_COMMON_DIR",
    "GIT_WORK_TREE",
    "GIT_INDEX_FILE",
    "GIT_OBJECT_DIRECTORY",
    "GIT_ALTERNATE_OBJECT_DIRECTORIES",
    "GIT_QUARANTINE_PATH",
)
_OBJECT_FORMATS = {40: "sha1", 64: "sha256"}
"""Each hash function, by the length of its ids."""
_BUNDLE_SIGNATURE = re.compile(rb"# v\d git bundle\n")
_BUNDLE_AGAIN = "make it with 'git bundle create FILE HEAD --tags', in a full clone on the rules' branch"


def is_address(source: str) -> bool:
    return bool(_ADDRESS.match(source))


def public_address(address: str) -> str:
    """Without a password or a token. Over SSH the user's name is neither."""
    return address if _SSH_USER.match(address) else re.sub(r"[?#].*", "", _CREDENTIALS.sub("", address))


def local_copy(address: str, branch: str | None = None) -> Path:
    """Returns a bare clone that holds what `address` now holds, and nothing that was purged from it.

    `address` may be the absolute path of a bundle. No credentials are stored.
    """
    copy = _Copy(address)
    copy.path.parent.mkdir(parents=True, exist_ok=True)
    with copy.lock:
        copy.refresh(branch)
    return copy.path


def forget_copy(address: str) -> None:
    """A copy that is no longer fetched would keep whatever has since been purged."""
    copy = _Copy(address)
    if copy.path.exists():
        with copy.lock:
            shutil.rmtree(copy.path, ignore_errors=True)


class _Copy:
    def __init__(self, address: str) -> None:
        self.address, self.is_bundle = address, not is_address(address)
        self.public = address if self.is_bundle else public_address(address)
        name = hashlib.sha256(os.fsencode(self.public)).hexdigest()[:16]
        self.path = user_cache_path("statutebook") / "clones" / name
        self.lock = FileLock(self.path.with_suffix(".lock"))

    def refresh(self, branch: str | None) -> None:
        if self.is_bundle:
            self._check_bundle()
        self.path.mkdir(exist_ok=True)
        # Nobody else is writing here, so any lock of git's was left by a fetch that was killed.
        for lock in self.path.rglob("*.lock"):
            lock.unlink()
        listing = (line.partition("\t") for line in self._ask("ls-remote", "--", self.address).splitlines())
        refs = {name: commit for commit, _, name in listing}
        head = (
            f"refs/heads/{branch}"
            if f"refs/heads/{branch}" in refs and "HEAD" not in refs
            else self._head(refs)
        )
        self._create(_OBJECT_FORMATS[len(refs[head])])
        self._ask("fetch", *_FETCH_OPTIONS, "--", self.address, f"+{head}:{_HEAD}", *_FETCHED)
        if (self.path / "shallow").exists():
            shutil.rmtree(self.path)
            raise self._refuse(
                "this is a shallow clone without the history", "name the repository that it was cloned from"
            )
        self._keep("symbolic-ref", "HEAD", _HEAD)
        self._drop_unreachable()

    def _drop_unreachable(self) -> None:
        """git would keep the objects of a rewritten history for weeks."""
        stored = dict(line.split(": ", 1) for line in self._keep("count-objects", "-v").splitlines())
        reachable = int(self._keep("rev-list", "--all", "--objects", "--count"))
        if sum(int(stored[kind]) for kind in ("count", "in-pack", "garbage")) > reachable:
            self._keep("reflog", "expire", "--expire=now", "--all")
            self._keep("gc", "--quiet", "--prune=now")

    def _check_bundle(self) -> None:
        """The header lists, each after a minus sign, the commits that the bundle builds on and lacks."""
        with Path(self.address).open("rb") as file:
            if not _BUNDLE_SIGNATURE.fullmatch(file.readline(100)):
                raise self._refuse("this is a file, and no git bundle", "name the folder of a clone")
            if any(line.startswith(b"-") for line in takewhile(bytes.strip, file)):
                raise self._refuse("this bundle holds only the end of a history", _BUNDLE_AGAIN)

    def _head(self, refs: dict[str, str]) -> str:
        """Returns HEAD. Where there is none, returns the only branch, or the only one with a default's name."""
        if "HEAD" in refs:
            return "HEAD"
        if not refs:
            raise self._refuse("this repository has no commits", "push the rules to it")
        tips = [name for name in refs if not name.endswith("^{}")]
        branches = [name for name in tips if name.startswith("refs/heads/")] or tips
        defaults = [
            name for name in branches if re.fullmatch(r"refs/(heads|remotes/\w+)/(main|master)", name)
        ]
        for names in (branches, defaults):
            if len({refs[name] for name in names}) == 1:
                return names[0]
        what = "this has several branches and does not say which is the main one"
        if heads := [name.removeprefix("refs/heads/") for name in branches if name.startswith("refs/heads/")]:
            raise Question(
                self.public, what, [Choice({"branch": name}, f"The branch {quoted(name)}") for name in heads]
            )
        raise self._refuse(what, _BUNDLE_AGAIN)

    def _create(self, object_format: str) -> None:
        """A repository cannot change its hash function, so one that was converted is cloned afresh."""
        recorded = ("config", "--file", "config", "--default", "sha1", "--get", "extensions.objectFormat")
        if self._keep(*recorded).strip() != object_format:
            shutil.rmtree(self.path)
            self.path.mkdir()
        self._keep("init", "--quiet", "--bare", f"--object-format={object_format}")
        self._keep("config", "remote.origin.url", self.public)

    def _ask(self, *arguments: str) -> str:
        """Runs a command that reads the source."""
        mend = _BUNDLE_AGAIN if self.is_bundle else "check the address, and that 'git clone' can reach it"
        return self._git(arguments, "fetch this", mend)

    def _keep(self, *arguments: str) -> str:
        """Runs a command that looks after the copy."""
        return self._git(
            arguments, "keep a copy of this", f"check that the disk has room, or delete {self.path}"
        )

    def _git(self, arguments: tuple[str, ...], task: str, mend: str) -> str:
        # The user's own settings for proxies and credentials apply, but a hook's repository must not.
        environment = _PATIENCE | {
            name: value for name, value in os.environ.items() if name not in _OF_ANOTHER_REPOSITORY
        }
        environment |= {
            "GIT_ALLOW_PROTOCOL": "https:http:ssh:git:file",
            "GIT_TERMINAL_PROMPT": "0",
            "LC_ALL": "C",
        }
        try:
            done = subprocess.run(
                # Under safe.bareRepository=explicit, git uses a bare repository only if it is named.
                ["git", "--git-dir=.", *_OWN_SETTINGS, *arguments],
                cwd=self.path,
                env=environment,
                stdin=subprocess.DEVNULL,
                capture_output=True,
                check=False,
            )
        except FileNotFoundError:
            raise self._refuse("git is needed to fetch this and was not found", "install it") from None
        if done.returncode:
            complaint = _CREDENTIALS.sub("", done.stderr.decode(errors="replace")).strip().partition("\n")[0]
            raise self._refuse(f"git cannot {task} ({complaint.removeprefix('fatal: ')})", mend)
        return done.stdout.decode(errors="surrogateescape")

    def _refuse(self, what: str, mend: str) -> BadInput:
        return BadInput(Problem(self.public, None, what, mend))
