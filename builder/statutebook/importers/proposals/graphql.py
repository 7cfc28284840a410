"""Asking GitHub's GraphQL API. A reply counts only if it is whole."""

import os
import re
import time
from typing import Any, Generic, TypeVar

from pydantic import BaseModel

from statutebook.importers.web import Busy, Client, Refused, Reply, Unreachable, WrongShape
from statutebook.problems import BadInput, Problem

_SET_TOKEN = "set GITHUB_TOKEN to a token that may read its contents, issues and pull requests"
_REFUSALS = {
    401: ("GitHub refuses the token", _SET_TOKEN),
    403: ("GitHub refuses access", _SET_TOKEN),
    "FORBIDDEN": ("GitHub refuses access", _SET_TOKEN),
    "INSUFFICIENT_SCOPES": ("GitHub refuses access", _SET_TOKEN),
    "NOT_FOUND": ("GitHub has no such repository, or it is private", f"check the name, or {_SET_TOKEN}"),
}
_TIMED_OUT = (502, 504)
_USUAL_WAIT = 60

Data = TypeVar("Data", bound=BaseModel)


class TooHeavy(BadInput):
    """GitHub gave up on the query, and may answer a smaller one."""


class _Error(BaseModel):
    type: str = ""
    message: str = ""
    path: list[str | int] | None = None


class _Errors(BaseModel):
    errors: list[_Error] | None = None


class _Answer(BaseModel, Generic[Data]):
    data: Data


def connect(repository: str) -> Client:
    token = (os.environ.get("GITHUB_TOKEN") or os.environ.get("GH_TOKEN") or "").strip()
    if not token:
        what = "without a token GitHub does not say which comments were hidden"
        mend = "set GITHUB_TOKEN (as 'gh auth token' prints it), or name a list that 'gh' saved"
        raise BadInput(Problem(repository, None, what, mend))
    if not re.fullmatch(r"[!-~]+", token):
        what = "the token has a character that no token has"
        raise BadInput(Problem(repository, None, what, "set GITHUB_TOKEN again"))
    # GitHub Enterprise Server has REST at /api/v3, and GraphQL at /api/graphql.
    root = (os.environ.get("GITHUB_API_URL") or "https://api.github.com").rstrip("/").removesuffix("/v3")
    headers = {"Authorization": f"Bearer {token}"}
    return Client(f"{root}/graphql", name=repository, headers=headers, asks_to_wait=_rate_limit)


def ask(client: Client, shape: type[Data], query: str, **variables: Any) -> Data:
    try:
        reply = client.send("POST", json={"query": query, "variables": variables})
        if errors := client.checked(_Errors, reply).errors:
            raise _failure(client.name, errors[0])
        return client.checked(_Answer[shape], reply).data  # type: ignore[valid-type]
    except Busy as failure:
        if (wait := _rate_limit(failure.reply)) is not None:
            mend = f"try again in {wait // 60 + 1:.0f} minutes"
            raise failure.advising(mend, "GitHub's rate limit is used up") from None
        raise TooHeavy(failure.problem) if failure.reply.status in _TIMED_OUT else failure from None
    except Refused as failure:
        what, mend = _REFUSALS.get(failure.reply.status, (None, "check GITHUB_API_URL"))
        raise failure.advising(mend, what) from None
    except Unreachable as failure:
        raise failure.advising("try again, or name a file that 'gh pr list --json' saved") from None
    except WrongShape as failure:
        raise failure.advising("try again, or check GITHUB_API_URL") from None


def _failure(repository: str, error: _Error) -> BadInput:
    """GitHub sends errors with status 200, beside whatever data it did find."""
    what, mend = f"GitHub's reply is not whole ({error.message[:200]!r})", "try again"
    # Deeper in the reply, what is not found was deleted while we read.
    if error.type != "NOT_FOUND" or error.path == ["repository"]:
        what, mend = _REFUSALS.get(error.type, (what, mend))
    kind = TooHeavy if error.type == "RESOURCE_LIMITS_EXCEEDED" else BadInput
    return kind(Problem(repository, None, what, mend))


def _rate_limit(reply: Reply) -> float | None:
    """Returns the seconds until a limit that was met is lifted. Only its words mark a secondary limit."""
    body = reply.json if isinstance(reply.json, dict) else {}
    complaint = str(body.get("errors") or body.get("message") or "")
    if reply.status not in (403, 429) and not complaint:
        return None
    reset = reply.headers.get("X-RateLimit-Reset", "")
    if reply.headers.get("X-RateLimit-Remaining") == "0" and reset.isdecimal():
        return max(float(reset) - time.time(), 0) + 1
    return _USUAL_WAIT if reply.status == 429 or re.search(r"(?i)rate.limit", complaint) else None
