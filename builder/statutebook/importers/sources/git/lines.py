"""Which commits are revisions of the game, and in what order."""

import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from fnmatch import fnmatchcase

from statutebook.importers.messages import read_message
from statutebook.importers.sources.dates import date_in
from statutebook.importers.sources.git.landings import StatedMerges, with_landings
from statutebook.importers.sources.git.repository import Commit, Repository
from statutebook.problems import quoted, suggest

_PULL = re.compile(
    r"Merge (?:branch '(?P<own>[^']+)' of \S+|remote(?:-tracking)? branch '(?:refs/remotes/)?[^'/]+/(?P<tracked>[^']+)'"
    r"|branch '(?P<trunk>main|master|trunk)'(?= into))(?: into (?P<into>\S+))?"
)
_TRUNKS = ("main", "master", "trunk")
_PULL_REQUEST = re.compile(r"Merge pull request|See merge request")


def main_line(
    repository: Repository, stated: StatedMerges, turns: Mapping[str, str]
) -> tuple[list[Commit], dict[str, list[Commit]]]:
    """The commits of HEAD, oldest first, and by each merge the commits beside the line that count on their own.

    A merged branch is one revision, however it was merged, since its commits are drafts. But `git pull` merges
    two lines of finished work: the line that was pulled is the main one, and the puller's commits follow it.
    A branch whose commits name several proposals is finished work too, unless it was one pull request.
    `turns` gives the parent to follow at each merge by which the rules came in with a history of their own.
    """
    graph = repository.log(repository.head)
    line, commit = [], next(iter(graph.values()))
    while True:
        # A player's pull request may come from the main branch of a fork, and its merge then reads like a pull.
        is_request = commit.id in stated and stated[commit.id].head in commit.parents[1:]
        before = commit.parents[-1 if _is_pull(commit) and not is_request else 0] if commit.parents else None
        before = turns.get(commit.id, before)
        line.append((commit, before))
        if before is None:
            break
        commit = graph[before]
    line.reverse()
    seen: set[str] = set()
    sides: dict[str, list[Commit]] = {}
    for commit, before in line:
        others = [parent for parent in commit.parents if parent != before]
        side = _unseen_line(graph, others[0], seen) if others else []
        is_finished = _is_pull(commit) or (not _PULL_REQUEST.search(commit.message) and _names_several(side))
        if is_finished and commit.id not in turns:
            sides[commit.id] = side
        while others:
            if (ancestor := others.pop()) not in seen:
                seen.add(ancestor)
                others += graph[ancestor].parents
        seen.add(commit.id)
    kept = with_landings(repository, [commit for commit, _ in line], stated)
    sides = {each.id: sides[each.id] for each in kept if each.id in sides and each.id not in stated}
    beside = [(commit, commit.parents[0]) for side in sides.values() for commit in side]
    along = zip(kept, [None, *(commit.id for commit in kept)], strict=False)
    changed = {commit.id: commit for commit in repository.with_changes([*along, *beside])}
    return (
        [changed[commit.id] for commit in kept],
        {merge: [changed[commit.id] for commit in side] for merge, side in sides.items()},
    )


def editions(repository: Repository, glob: str) -> list[Commit]:
    """The tagged commits, each with its tag's name as its message, and any date in that name as its date."""
    fields = "%(refname:strip=2)%00%(objectname)%00%(*objectname)"
    tags = [
        line.split("\0")
        for line in repository.git("for-each-ref", f"--format={fields}", "refs/tags").splitlines()
    ]
    names = {peeled or target: name for name, target, peeled in tags if fnmatchcase(name, glob)}
    if not names:
        mend = suggest(
            glob,
            (name for name, _, _ in tags),
            "see the tags with 'git tag', and fetch them if there are none",
        )
        raise repository.refuse(f"--tags {quoted(glob)} matches no tag", mend)
    line = []
    for commit in reversed(repository.log(*names).values()):
        if name := names.get(commit.id):
            day = None
            with suppress(ValueError):
                day = date_in(name)
            line.append(
                replace(
                    commit,
                    message=name,
                    parents=(),
                    date=day or commit.date,
                    time=None if day else commit.time,
                )
            )
    return repository.with_changes(list(zip(line, [None, *(commit.id for commit in line)], strict=False)))


def _is_pull(commit: Commit) -> bool:
    if len(commit.parents) != 2 or not (match := _PULL.match(commit.message)):
        return False
    branch = match["own"] or match["tracked"] or match["trunk"]
    return branch in _TRUNKS or branch == match["into"]


def _unseen_line(graph: dict[str, Commit], tip: str, seen: set[str]) -> list[Commit]:
    """Oldest first. An earlier pull on it brought only what the main line has."""
    side = []
    while tip not in seen and graph[tip].parents:
        if not _is_pull(graph[tip]):
            side.append(graph[tip])
        tip = graph[tip].parents[0]
    return side[::-1]


def _names_several(side: list[Commit]) -> bool:
    return (
        len({read_message(commit, ()).proposal for commit in side if "ropos" in commit.message} - {None}) > 1
    )
