"""The pull requests that were merged into the history of the rules."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple
from urllib.parse import urlsplit

from statutebook.importers.messages import read_message
from statutebook.importers.proposals.listed import ListedRequest
from statutebook.importers.sources.git import GitSource
from statutebook.importers.sources.git.landings import SQUASHED, Landing, StatedMerge, StatedMerges
from statutebook.importers.sources.revision import Revision
from statutebook.text.tokens import words

_MERGED = re.compile(
    r"Merge pull request #(?P<number>\d+) from (?P<login>[^/\s]+)/?(?P<branch>\S*)\s*(?P<title>.*)"
)
_GITLAB = re.compile(r"Merge branch .*\s+(?P<title>.*)(?s:.*)See merge request \S*!(?P<number>\d+)")
_OTHER_FORGES = [
    re.compile(r"Merge pull request '(?P<title>.*)' \(#(?P<number>\d+)\) from "),  # Gitea and Forgejo
    re.compile(r"Merged in \S+ \(pull request #(?P<number>\d+)\)\s*(?P<title>.*)"),  # Bitbucket
    re.compile(r"Merged PR (?P<number>\d+): (?P<title>.*)"),  # Azure DevOps
]
_EDITED_ON_THE_WEB = re.compile(r"(.+)-patch-\d+")


class _Branch(NamedTuple):
    login: str
    author: str
    merge: Revision


@dataclass(frozen=True, slots=True)
class MergedRequest:
    number: str
    title: str | None
    proposer: str
    revision: Revision
    url: str | None


def stated_merges(listed: Sequence[ListedRequest]) -> StatedMerges:
    """Of several that one commit merged, the latest is the one that held the others."""
    return {
        each.merged_as: StatedMerge(str(each.number), each.title, each.ended, each.head_ref_oid, each.drafts)
        for each in listed
        if each.merged_as
    }


def merged_requests(source: GitSource) -> dict[str, MergedRequest]:
    """Returns those that git shows, by number.

    A merge names the account that holds the branch. For a fork that is the proposer. In the repository itself
    anyone may have a branch, so there it is whoever began it, by their own account where that is known.
    """
    plain = [each for each in source.revisions if not isinstance(each, Landing)]
    found = {each.id: match for each in plain if (match := _request(each.message))}
    authors = _first_authors(source, [each for each in plain if each.id in found]) if found else {}
    branches = [
        _Branch(match["login"], authors[each.id], each)
        for each in plain
        if (match := found.get(each.id)) and match.re is _MERGED
    ]
    origin = urlsplit(source.address).path.split("/")[1].casefold() if source.address else None
    owner = _owner(origin, branches)
    homes = (origin, owner)
    logins = {
        author: login
        for (login, author), _ in reversed(Counter(branch[:2] for branch in branches).most_common())
        if login.casefold() not in homes or _could_be(login, author)
    }
    # What a fork inherited was proposed elsewhere, so its own address does not lead there.
    elsewhere = [each.merge for each in branches if each.login.casefold() == owner != origin]
    inherited = source.revisions.index(elsewhere[-1]) if elsewhere else -1
    is_on_github = (source.address or "").startswith("https://github.com/")
    requests = {}
    for index, revision in enumerate(source.revisions):
        author = authors.get(revision.id, revision.author)
        proposer = logins.get(author, author)
        if match := found.get(revision.id):
            number, title = match["number"], match["title"].strip() or None
            proposer = (match.re is _MERGED and _account(match, homes)) or proposer
        elif isinstance(revision, Landing) and revision.number:
            number, title = revision.number, read_message(revision, ()).summary
        else:
            continue
        url = f"{source.address}/pull/{number}" if is_on_github and index > inherited else None
        requests[number] = MergedRequest(number, title, proposer, revision, url)
    return requests


def _account(merge: re.Match[str], homes: tuple[str | None, ...]) -> str | None:
    """Returns the proposer's account, if the name of the branch gives it."""
    if merge["login"].casefold() not in homes:
        return merge["login"]
    return on_the_web[1] if (on_the_web := _EDITED_ON_THE_WEB.fullmatch(merge["branch"])) else None


def _owner(origin: str | None, branches: list[_Branch]) -> str | None:
    """Returns the account, in lower case, in whose repository the game was played.

    The origin may be a fork, so an account in which more people began branches comes before it. With no such
    account and no origin, it is the one whose branches are most often merged by those who began them.
    """
    pairs = dict.fromkeys((each.login.casefold(), each.author) for each in branches)
    people = Counter(login for login, _ in pairs)
    merged_by_author = Counter(each.login.casefold() for each in branches if each.author == each.merge.author)
    busiest = max(people, key=lambda login: (people[login], merged_by_author[login]), default=None)
    if busiest and people[busiest] > max(people[origin or ""], 1):
        return busiest
    return origin or max(merged_by_author, key=merged_by_author.__getitem__, default=None)


def _could_be(login: str, author: str) -> bool:
    """The owner may be an organisation, which is nobody's account."""
    return any(len(word) > 2 and word in login.casefold() for word in words(author))


def _request(message: str) -> re.Match[str] | None:
    patterns = (_MERGED, _GITLAB, *_OTHER_FORGES, SQUASHED)
    return next(filter(None, (pattern.match(message) for pattern in patterns)), None)


def _first_authors(source: GitSource, merges: Sequence[Revision]) -> dict[str, str]:
    """Who began each merged branch. Whoever merges may have added to it."""
    graph = source.repository.log(source.repository.head)
    trunk = {revision.id for revision in source.revisions}
    authors = {}
    for merge in merges:
        first, parents = merge, merge.parents[1:]
        while parents and parents[0] in graph and parents[0] not in trunk:
            first = graph[parents[0]]
            parents = first.parents
        authors[merge.id] = first.author
    return authors
