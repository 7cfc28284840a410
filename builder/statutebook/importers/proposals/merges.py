"""The pull requests that a git history shows by itself."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from statutebook.importers.sources.git import GitSource
from statutebook.importers.sources.revision import Revision

_MERGED = re.compile(
    r"Merge pull request #(?P<number>\d+) from (?P<login>[^/\s]+)/?(?P<branch>\S*)\s*(?P<title>.*)"
)
_SQUASHED = re.compile(r"(?P<title>.+?) \(#(?P<number>\d+)\)[ \t]*(?:\n|$)")
_GITLAB = re.compile(r"Merge branch .*\s+(?P<title>.*)(?s:.*)See merge request \S*!(?P<number>\d+)")
_EDITED_ON_THE_WEB = re.compile(r"(.+)-patch-\d+")


@dataclass(frozen=True, slots=True)
class MergedRequest:
    number: str
    title: str | None
    proposer: str
    revision: Revision


def merged_requests(source: GitSource) -> dict[str, MergedRequest]:
    """By number.

    A merge names the account that holds the branch, which is the proposer unless somebody else wrote on it, as
    happens in a shared repository. So an account stands for the author who has most often used it.
    """
    found = [(revision, match) for revision in source.revisions if (match := _request(revision.message))]
    authors = _first_authors(source, [revision for revision, _ in found]) if found else {}
    uses = Counter((match["login"], authors[revision.id]) for revision, match in found if match.re is _MERGED)
    holders: dict[str, str] = {}
    for (login, author), _ in uses.most_common():
        holders.setdefault(login, author)
    logins = {author: login for login, author in reversed(holders.items())}
    requests = {}
    for revision, match in found:
        author = authors[revision.id]
        proposer = logins.get(author, author)
        if match.re is _MERGED:
            is_shared = len({each for login, each in uses if login == match["login"]}) > 1
            on_the_web = _EDITED_ON_THE_WEB.fullmatch(match["branch"])
            if on_the_web or not is_shared or holders[match["login"]] == author:
                proposer = on_the_web[1] if on_the_web else match["login"]
        requests[match["number"]] = MergedRequest(
            match["number"], match["title"].strip() or None, proposer, revision
        )
    return requests


def _request(message: str) -> re.Match[str] | None:
    return _MERGED.match(message) or _GITLAB.match(message) or _SQUASHED.match(message)


def _first_authors(source: GitSource, merges: Sequence[Revision]) -> dict[str, str]:
    """Who began each merged branch. Whoever merges may have added to it."""
    graph = source.repository.log("HEAD")
    trunk = {revision.id for revision in source.revisions}
    authors = {}
    for merge in merges:
        first, parents = merge, merge.parents[1:]
        while parents and parents[0] in graph and parents[0] not in trunk:
            first = graph[parents[0]]
            parents = first.parents
        authors[merge.id] = first.author
    return authors
