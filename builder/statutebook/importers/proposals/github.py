"""GitHub's REST API, for a repository's pull requests in the shape that `gh pr list --json` gives."""

import json
import os
import re
from collections.abc import Iterator
from email.message import Message
from http.client import HTTPException
from time import sleep, time
from typing import Any
from urllib.error import HTTPError
from urllib.parse import urlsplit
from urllib.request import HTTPRedirectHandler, Request, build_opener

from statutebook import __version__
from statutebook.problems import BadInput, Problem
from statutebook.progress import with_progress

REPOSITORY = re.compile(r"(?:https://github\.com/)?([A-Za-z\d-]+/[\w.-]+?)(?:\.git)?/?")
_NEXT = re.compile(r'<([^<>]+)>\s*;\s*rel="next"')
_ATTEMPTS = 4
_LONGEST_WAIT = 300
_TIMEOUT = 60
_SET_TOKEN = "set GITHUB_TOKEN to a token that may read it"


def fetch_pull_requests(repository: str) -> list[dict[str, Any]]:
    """Comments come in two listings for the whole repository, which saves two requests for each pull request."""
    api = _GitHub(repository)
    pulls = {each["number"]: each for each in api.listing("pulls", "state=all&direction=asc")}
    comments: dict[int, list[dict[str, Any]]] = {}
    for listing, parent in (("issues/comments", "issue_url"), ("pulls/comments", "pull_request_url")):
        for each in api.listing(listing):
            comments.setdefault(int(each[parent].rpartition("/")[2]), []).append(
                _comment(each) | {"isInline": listing == "pulls/comments"}
            )
    reactions = _reactions(api)
    return [
        {
            "number": number,
            "title": pull["title"],
            "body": pull.get("body"),
            "author": _author(pull),
            "url": pull.get("html_url"),
            "state": "MERGED" if pull.get("merged_at") else pull["state"].upper(),
            "createdAt": pull["created_at"],
            "closedAt": pull.get("merged_at") or pull.get("closed_at"),
            "headRefOid": (pull.get("head") or {}).get("sha"),
            "mergeCommit": {"oid": pull.get("merge_commit_sha")},
            "isDraft": bool(pull.get("draft")),
            "comments": comments.get(number, []),
            "reactions": None if reactions is None else reactions.get(number, []),
            "reviews": [
                _comment(each) | {"state": each["state"]} for each in api.listing(f"pulls/{number}/reviews")
            ],
        }
        for number, pull in with_progress(pulls.items(), "Reading pull requests", len(pulls))
    ]


def _reactions(api: "_GitHub") -> dict[int, list[dict[str, Any]]] | None:
    """They are kept with the issues. None if the token may read only pull requests."""
    try:
        return {
            issue["number"]: [
                _comment(each) | {"content": each["content"]}
                for each in api.listing(f"issues/{issue['number']}/reactions")
            ]
            for issue in api.listing("issues", "state=all")
            if "pull_request" in issue and any(map(issue.get("reactions", {}).get, ("+1", "-1")))
        }
    except _NoAccess:
        return None


def _comment(fields: dict[str, Any]) -> dict[str, Any]:
    written = fields.get("created_at") or fields.get("submitted_at")
    return {"author": _author(fields), "body": fields.get("body"), "createdAt": written}


def _author(fields: dict[str, Any]) -> dict[str, Any]:
    user = fields.get("user") or {}
    return {"login": user.get("login"), "is_bot": user.get("type") == "Bot"}


class _NoAccess(BadInput):
    pass


class _WithinOrigin(HTTPRedirectHandler):
    """A repository that was renamed is followed, but the token goes to no other host."""

    def redirect_request(self, *arguments: Any) -> Request | None:
        request, *_, address = arguments
        return super().redirect_request(*arguments) if _same_origin(request.full_url, address) else None


class _GitHub:
    def __init__(self, repository: str) -> None:
        self.repository = repository
        self.root = os.environ.get("GITHUB_API_URL", "https://api.github.com").rstrip("/")
        self.headers = {
            "Accept": "application/vnd.github+json",
            "X-GitHub-Api-Version": "2022-11-28",
            "User-Agent": f"statutebook/{__version__}",
        }
        if token := (os.environ.get("GITHUB_TOKEN") or os.environ.get("GH_TOKEN") or "").strip():
            if not re.fullmatch(r"[!-~]+", token):
                raise self._refuse("the token has a character that no token has", "set GITHUB_TOKEN again")
            self.headers["Authorization"] = f"Bearer {token}"
        self.opener = build_opener(_WithinOrigin)

    def listing(self, path: str, query: str = "") -> Iterator[dict[str, Any]]:
        address = f"{self.root}/repos/{self.repository}/{path}?per_page=100{'&' * bool(query)}{query}"
        while address:
            page, headers = self._get(address)
            if not isinstance(page, list):
                raise self._refuse("the answer is not a list", "check GITHUB_API_URL")
            yield from page
            address = following[1] if (following := _NEXT.search(headers.get("Link", ""))) else ""
            if address and not _same_origin(self.root, address):
                raise self._refuse("the next page is on another host", "check GITHUB_API_URL")

    def _get(self, address: str, attempt: int = 1) -> tuple[Any, Message]:
        try:
            with self.opener.open(Request(address, headers=self.headers), timeout=_TIMEOUT) as answer:
                return json.load(answer), answer.headers
        except HTTPError as error:
            with error:
                wait = self._wait(error, attempt)
        except (OSError, HTTPException, ValueError) as error:
            what = f"GitHub cannot be reached or read ({getattr(error, 'reason', error)})"
            raise self._refuse(what, "try again, or name a file that 'gh pr list --json' saved") from None
        sleep(wait)
        return self._get(address, attempt + 1)

    def _wait(self, error: HTTPError, attempt: int) -> float:
        """How long GitHub asks us to wait. Raises BadInput if waiting will not help."""
        headers, wait = error.headers, None
        is_limit = error.code in (403, 429)
        if headers.get("Retry-After", "").isdecimal():
            wait = float(headers["Retry-After"])
        elif is_limit and headers.get("X-RateLimit-Remaining") == "0":
            wait = max(float(headers.get("X-RateLimit-Reset", 0)) - time(), 0) + 1
        elif error.code == 429 or (is_limit and b"rate limit" in error.read().lower()):
            wait = 60 * 2 ** (attempt - 1)
        elif error.code >= 500:
            wait = 2 ** (attempt - 1)
        if wait is not None and wait <= _LONGEST_WAIT and attempt < _ATTEMPTS:
            return wait
        if wait is not None and is_limit:
            again = f"try again in {wait // 60 + 1:.0f} minutes"
            mend = again if "Authorization" in self.headers else f"set GITHUB_TOKEN, or {again}"
            raise self._refuse("GitHub's rate limit is used up", mend)
        what, mend = {
            401: ("GitHub refuses the token", _SET_TOKEN),
            403: ("GitHub refuses access", _SET_TOKEN),
            404: ("GitHub has no such repository, or it is private", f"check the name, or {_SET_TOKEN}"),
        }.get(error.code, (f"GitHub answers with status {error.code}", "try again later"))
        refusal = _NoAccess if error.code in (403, 404) else BadInput
        raise refusal(Problem(self.repository, None, what, mend)) from None

    def _refuse(self, what: str, mend: str) -> BadInput:
        return BadInput(Problem(self.repository, None, what, mend))


def _same_origin(one: str, other: str) -> bool:
    return urlsplit(one)[:2] == urlsplit(other)[:2]
