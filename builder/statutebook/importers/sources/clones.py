"""Copies, in the user's cache, of repositories that are given by their address."""

import hashlib
import os
import re
import subprocess
from pathlib import Path

from filelock import FileLock
from platformdirs import user_cache_path

from statutebook.problems import BadInput, Problem

_ADDRESS = re.compile(r"(?:https?|ssh|git|file)://|[\w.-]+@[\w.-]+:")
_CREDENTIALS = re.compile(r"(?i)(?<=://)[^/\s]*@")
_SSH_USER = re.compile(r"ssh://[\w.-]+@")
_HEAD = "refs/statutebook/head"
_FETCHED = (f"+HEAD:{_HEAD}", *(f"+refs/{kind}:refs/{kind}" for kind in ("heads/*", "tags/*", "pull/*/head")))
_PATIENCE = {"GIT_HTTP_LOW_SPEED_LIMIT": "1", "GIT_HTTP_LOW_SPEED_TIME": "120"}


def is_address(source: str) -> bool:
    return bool(_ADDRESS.match(source))


def public_address(address: str) -> str:
    """Without a password or a token. Over SSH the user's name is neither."""
    return address if _SSH_USER.match(address) else re.sub(r"[?#].*", "", _CREDENTIALS.sub("", address))


def local_copy(address: str) -> Path:
    """A bare clone that is up to date. `address` may be the path of a bundle. No credentials are stored."""
    public = public_address(address)
    copy = user_cache_path("statutebook") / "clones" / hashlib.sha256(os.fsencode(public)).hexdigest()[:16]
    copy.mkdir(parents=True, exist_ok=True)
    with FileLock(copy.with_suffix(".lock")):
        _git(copy, public, "init", "--quiet", "--bare")
        _git(copy, public, "config", "remote.origin.url", public)
        _git(copy, public, "fetch", "--quiet", "--prune", "--no-write-fetch-head", "--", address, *_FETCHED)
        _git(copy, public, "symbolic-ref", "HEAD", _HEAD)
    return copy


def _git(copy: Path, public: str, *arguments: str) -> None:
    # The user's own settings for proxies and credentials apply, but a hook's GIT_DIR must not.
    environment = _PATIENCE | {
        name: value for name, value in os.environ.items() if name not in ("GIT_DIR", "GIT_WORK_TREE")
    }
    environment |= {
        "GIT_ALLOW_PROTOCOL": "https:http:ssh:git:file",
        "GIT_TERMINAL_PROMPT": "0",
        "LC_ALL": "C",
    }
    try:
        done = subprocess.run(
            ["git", *arguments],
            cwd=copy,
            env=environment,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            check=False,
        )
    except FileNotFoundError:
        raise BadInput(
            Problem(public, None, "git is needed to fetch this and was not found", "install it")
        ) from None
    if done.returncode:
        complaint = _CREDENTIALS.sub("", done.stderr.decode(errors="replace")).strip().partition("\n")[0]
        what = f"git cannot fetch this ({complaint.removeprefix('fatal: ')})"
        raise BadInput(Problem(public, None, what, "check the address, and that 'git clone' can reach it"))
