"""The pull requests that a git history shows by itself."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from urllib.parse import urlsplit

from statutebook.importers.sources.git import GitSource
from statutebook.importers.sources.revision import Revision
from statutebook.text.tokens import words

_MERGED = re.compile(
    r"Merge pull request #(?P<number>\d+) from (?P<login>[^/\s]+)/?(?P<branch>\S*)\s*(?P<title>.*)"
)
_SQUASHED = re.compile(r"(?P<title>.+?) \(#(?P<number>\d+)\)[ \t]*(?:\n|$)")
_GITLAB = re.compile(r"Merge branch .*\s+(?P<title>.*)(?s:.*)See merge request \S*!(?P<number>\d+)")
_OTHER_FORGES = [
    re.compile(r"Merge pull request '(?P<title>.*)' \(#(?P<number>\d+)\) from "),  # Gitea and Forgejo
    re.compile(r"Merged in \S+ \(pull request #(?P<number>\d+)\)\s*(?P<title>.*)"),  # Bitbucket
    re.compile(r"Merged PR (?P<number>\d+): (?P<title>.*)"),  # Azure DevOps
]
_EDITED_ON_THE_WEB = re.compile(r"(.+)-patch-\d+")


@dataclass(frozen=True, slots=True)
class MergedRequest:
    number: str
    title: str | None
    proposer: str
    revision: Revision


def merged_requests(source: GitSource) -> dict[str, MergedRequest]:
    """By number.

    A merge names the account that holds the branch. For a fork that is the proposer. In the repository itself
    anyone may have a branch, so there it is whoever began it, by their own account where that is known.
    """
    found = [(revision, match) for revision in source.revisions if (match := _request(revision.message))]
    authors = _first_authors(source, [revision for revision, _ in found]) if found else {}
    branches = [(match["login"], authors[each.id], each) for each, match in found if match.re is _MERGED]
    owner = _owner(source, branches)
    logins = {
        author: login
        for (login, author), _ in reversed(Counter(branch[:2] for branch in branches).most_common())
        if login != owner or _could_be(login, author)
    }
    requests = {}
    for revision, match in found:
        proposer = logins.get(authors[revision.id], authors[revision.id])
        if match.re is _MERGED and match["login"] != owner:
            proposer = match["login"]
        elif match.re is _MERGED and (on_the_web := _EDITED_ON_THE_WEB.fullmatch(match["branch"])):
            proposer = on_the_web[1]
        title = match["title"].strip() or None
        requests[match["number"]] = MergedRequest(match["number"], title, proposer, revision)
    return requests


def _owner(source: GitSource, branches: list[tuple[str, str, Revision]]) -> str | None:
    """Without an address, it is the account whose branches are most often merged by those who began them."""
    if source.address:
        return urlsplit(source.address).path.split("/")[1]
    merged_by_author = Counter(login for login, author, merge in branches if author == merge.author)
    return max(merged_by_author, key=merged_by_author.__getitem__, default=None)


def _could_be(login: str, author: str) -> bool:
    """The owner may be an organisation, which is nobody's account."""
    return any(len(word) > 2 and word in login.casefold() for word in words(author))


def _request(message: str) -> re.Match[str] | None:
    patterns = (_MERGED, _GITLAB, *_OTHER_FORGES, _SQUASHED)
    return next(filter(None, (pattern.match(message) for pattern in patterns)), None)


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
