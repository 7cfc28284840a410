"""The pull requests that the settings name: a repository's, or those of a list that `gh` saved."""

import re
from collections import Counter
from pathlib import Path

from pydantic import ValidationError

from statutebook.importers.memory import Memory
from statutebook.importers.proposals.listed import BOT, ListedRequest
from statutebook.importers.settings import Settings
from statutebook.problems import BadInput, Problem, quoted
from statutebook.readers.files import read_text
from statutebook.readers.json_source import json_items

FIELDS = (
    "number,title,body,author,state,isDraft,url,createdAt,closedAt,baseRefName,headRefOid,mergeCommit,"
    "comments,reviews,reactionGroups"
)
_SAVE = f"save it with 'gh pr list --state all --limit 9999 --json {FIELDS}'"
_REPOSITORY = re.compile(r"(?:https://github\.com/)?([\w-]+/[\w.-]+?)(?:\.git)?/?")
_MOST_LISTED = 100
"""`gh pr list` gives no more comments or reviews than this, and does not say that it stopped."""
_GITHUBS_BOTS = ("github-actions", "dependabot", "copilot-pull-request-reviewer")


def listed_requests(settings: Settings, memory: Memory) -> list[ListedRequest]:
    """Returns them in the order of their numbers."""
    if not (name := settings.options.pull_requests):
        return []
    if (path := settings.locate(name)).is_file():
        requests = _saved(path)
    elif (repository := _REPOSITORY.fullmatch(name)) and not name.lower().endswith(".json"):
        # The HTTP client is slow to load, and most imports do not need it.
        from statutebook.importers.proposals.github import fetch_pull_requests

        requests = fetch_pull_requests(repository[1], memory)
    else:
        mend = "name one, or a repository as OWNER/NAME"
        raise BadInput(Problem(name, None, "there is no such file", mend))
    return sorted(requests, key=lambda each: each.number)


def _saved(path: Path) -> list[ListedRequest]:
    """The list may be followed by what `gh pr view` gives, which is whole and replaces the list's own entry."""
    text, problems = read_text(path), list[Problem]()
    if not text.lstrip().startswith("["):
        raise BadInput(Problem(str(path), None, "this is not a list of pull requests", _SAVE))
    items = [fields for _, fields in json_items(text, path, problems)]
    if problems:
        raise BadInput(problems[0])
    entries = [_entry(fields, path, f"entry {count}") for count, fields in enumerate(items, 1)]
    times_given = Counter(each.number for each in entries)
    if cut := [
        each.number
        for each in entries
        if times_given[each.number] == 1
        and _MOST_LISTED in (len(each.comments or ()), len(each.reviews or ()))
    ]:
        raise BadInput(*(_cut_short(number, path) for number in cut))
    _mark_bots(entries)
    return list({each.number: each for each in entries}.values())


def _entry(fields: object, path: Path, place: str) -> ListedRequest:
    try:
        request = ListedRequest.model_validate(fields)
    except ValidationError as error:
        field = quoted(".".join(map(str, error.errors()[0]["loc"])))
        raise BadInput(Problem(str(path), place, f"{field} is missing or unreadable", _SAVE)) from None
    if not request.model_fields_set & {"state", "closed_at"}:
        raise BadInput(Problem(str(path), place, "'state' is missing", _SAVE))
    return request


def _cut_short(number: int, path: Path) -> Problem:
    what = f"'gh pr list' stops at {_MOST_LISTED} comments or reviews, so later votes may be missing"
    mend = f"add the rest with 'gh pr view {number} --json {FIELDS} >> {path.name}'"
    return Problem(str(path), f"pull request {number}", what, mend)


def _mark_bots(requests: list[ListedRequest]) -> None:
    """`gh` says whether an account is a bot only where it opened a pull request."""
    known = dict.fromkeys(_GITHUBS_BOTS, True)
    known |= {each.login.removesuffix(BOT): each.login.endswith(BOT) for each in requests if each.login}
    for remark in (remark for each in requests for remark in each.remarks):
        if remark.author and remark.author.is_bot is None:
            remark.author.is_bot = known.get(remark.login)
