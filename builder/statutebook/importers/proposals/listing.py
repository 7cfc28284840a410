"""The pull requests or issues that the settings name: a repository's, or those of a list that `gh` saved."""

import re
from collections import Counter
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from pydantic import ValidationError

from statutebook.events import SourcePart
from statutebook.importers.memory import Memory
from statutebook.importers.proposals.listed import BOT, ListedRequest
from statutebook.importers.settings import Settings
from statutebook.problems import BadInput, Problem, quoted
from statutebook.readers.files import read_text
from statutebook.readers.json_source import json_items


class Listing(NamedTuple):
    command: str
    """The word by which `gh` knows them."""
    noun: str
    fields: str

    @property
    def advice(self) -> str:
        return f"save it with 'gh {self.command} list --state all --limit 9999 --json {self.fields}'"


PULL_REQUESTS = Listing(
    "pr",
    "pull request",
    "number,title,body,author,state,isDraft,url,createdAt,closedAt,baseRefName,headRefOid,mergeCommit,"
    "comments,reviews,reactionGroups",
)
ISSUES = Listing(
    "issue", "issue", "number,title,body,author,state,url,createdAt,closedAt,labels,comments,reactionGroups"
)
_REPOSITORY = re.compile(r"(?:https://github\.com/)?([\w-]+/[\w.-]+?)(?:\.git)?/?")
_MOST_LISTED = 100
"""`gh pr list` gives no more comments or reviews than this, and does not say that it stopped."""
_GITHUBS_BOTS = ("github-actions", "dependabot", "copilot-pull-request-reviewer")


def listed_on_github(
    listing: Listing, name: str | None, settings: Settings, memory: Memory
) -> list[ListedRequest]:
    """Returns them in the order of their numbers."""
    if not name:
        return []
    if (path := settings.locate(name)).is_file():
        requests = _saved(listing, path)
    elif (repository := _REPOSITORY.fullmatch(name)) and not name.lower().endswith(".json"):
        # The HTTP client is slow to load, and most imports do not need it.
        from statutebook.importers.proposals.github import fetch_issues, fetch_pull_requests

        requests = (fetch_issues if listing is ISSUES else fetch_pull_requests)(repository[1], memory)
    else:
        mend = "name one, or a repository as OWNER/NAME"
        raise BadInput(Problem(name, None, "there is no such file", mend))
    return sorted(requests, key=lambda each: each.number)


def name_of_list(listing: Listing, name: str) -> SourcePart:
    """A file on the publisher's disk goes by its name alone."""
    is_on_disk = name.startswith((".", "/", "~"))
    return SourcePart(
        name=PurePosixPath(name.replace("\\", "/")).name if is_on_disk else name, note=f"{listing.noun}s"
    )


def _saved(listing: Listing, path: Path) -> list[ListedRequest]:
    """The list may be followed by what `gh pr view` gives, which is whole and replaces the list's own entry."""
    text, problems = read_text(path), list[Problem]()
    if not text.lstrip().startswith("["):
        raise BadInput(Problem(str(path), None, f"this is not a list of {listing.noun}s", listing.advice))
    items = [fields for _, fields in json_items(text, path, problems)]
    if problems:
        raise BadInput(problems[0])
    entries = [_entry(listing, fields, path, f"entry {count}") for count, fields in enumerate(items, 1)]
    times_given = Counter(each.number for each in entries)
    if cut := [
        each.number
        for each in entries
        if times_given[each.number] == 1
        and _MOST_LISTED in (len(each.comments or ()), len(each.reviews or ()))
    ]:
        raise BadInput(*(_cut_short(listing, number, path) for number in cut))
    _mark_bots(entries)
    return list({each.number: each for each in entries}.values())


def _entry(listing: Listing, fields: object, path: Path, place: str) -> ListedRequest:
    try:
        request = ListedRequest.model_validate(fields)
    except ValidationError as error:
        field = quoted(".".join(map(str, error.errors()[0]["loc"])))
        raise BadInput(
            Problem(str(path), place, f"{field} is missing or unreadable", listing.advice)
        ) from None
    if not request.model_fields_set & {"state", "closed_at"}:
        raise BadInput(Problem(str(path), place, "'state' is missing", listing.advice))
    return request


def _cut_short(listing: Listing, number: int, path: Path) -> Problem:
    what = f"'gh {listing.command} list' stops at {_MOST_LISTED} comments or reviews, so later votes may be missing"
    mend = f"add the rest with 'gh {listing.command} view {number} --json {listing.fields} >> {path.name}'"
    return Problem(str(path), f"{listing.noun} {number}", what, mend)


def _mark_bots(requests: list[ListedRequest]) -> None:
    """`gh` says whether an account is a bot only where it opened a pull request."""
    known = dict.fromkeys(_GITHUBS_BOTS, True)
    known |= {each.login.removesuffix(BOT): each.login.endswith(BOT) for each in requests if each.login}
    for remark in (remark for each in requests for remark in each.remarks):
        if remark.author and remark.author.is_bot is None:
            remark.author.is_bot = known.get(remark.login)
