"""Pull requests that reached the main line as several commits, each made into one revision at its merge.

"Rebase and merge" copies a branch's commits, and a fast-forward takes them as they are. Either way they are
drafts, which keep the dates on which they were written. No message marks them, so other evidence must.
"""

import datetime
import re
from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, fields, replace
from typing import NamedTuple

from statutebook.importers.messages import read_message
from statutebook.importers.sources.git.repository import Commit, Repository

SQUASHED = re.compile(r"(?P<title>.+?) \(#(?P<number>\d+)\)[ \t]*(?:\n|$)")
_AT_ONCE = datetime.timedelta(seconds=10)
"""A forge makes the commits of one merge within this time of each other."""


@dataclass(frozen=True, slots=True)
class StatedMerge:
    """What a forge says of a merged pull request."""

    number: str
    title: str | None = None
    time: datetime.datetime | None = None
    head: str | None = None
    drafts: tuple[datetime.datetime, ...] = ()
    """When each of its commits was written, which a rebase does not change."""


StatedMerges = Mapping[str, StatedMerge]
"""By the commit to which each merge brought its branch."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Landing(Commit):
    """The last commit of a pull request, which stands for all of them."""

    number: str | None
    length: int


class _Stamp(NamedTuple):
    tree: str
    committed: datetime.datetime
    is_by_forge: bool


def with_landings(repository: Repository, line: list[Commit], stated: StatedMerges) -> list[Commit]:
    """Returns the line, oldest first, without the drafts of its pull requests."""
    evidence, rest, revisions = _Evidence(repository, line, stated), list(line), []
    while rest:
        tip = rest.pop()
        run = evidence.run_ending_in(tip, rest)
        del rest[len(rest) - len(run[1:]) :]
        merge = stated.get(tip.id) or evidence.copied.get(tip.id)
        if run:
            tip = _landing(run, merge)
        time = (merge and merge.time) or (evidence.stamps[tip.id].committed if run else None)
        # A merge that was made on someone's own machine took effect only when it was pushed.
        if time and (not tip.time or time - tip.time > _AT_ONCE):
            tip = replace(tip, time=time, date=time.date())
        revisions.append(tip)
    return revisions[::-1]


def _landing(run: list[Commit], merge: StatedMerge | None) -> Landing:
    """Its message is the pull request's title, and then that of the draft which best says what it is."""
    naming = (each for each in reversed(run) if read_message(each, ()).proposal)
    message = "\n\n".join(filter(None, [merge.title if merge else None, next(naming, run[0]).message]))
    facts = {each.name: getattr(run[-1], each.name) for each in fields(Commit)}
    facts |= {"message": message, "author": run[0].author, "parents": run[0].parents[:1]}
    return Landing(**facts, number=merge.number if merge else None, length=len(run))


def _mark(commit: Commit) -> tuple[object, ...]:
    """Returns what a copy of the commit has too. A rebase may tidy the white space of its message."""
    return commit.time, commit.author, *commit.message.split()


class _Evidence:
    def __init__(self, repository: Repository, line: list[Commit], stated: StatedMerges) -> None:
        self.repository, self.stated = repository, stated
        rows = repository.git(
            "rev-list", "--format=%T %cI %ce", "--glob=refs/pull/*/head", repository.head, "--"
        )
        self.stamps = {}
        for row in f"\n{rows}".split("\ncommit ")[1:]:
            id_, tree, committed, email = row.replace("\n", " ", 1).split(" ", 3)
            time = datetime.datetime.fromtimestamp(0, datetime.UTC)
            with suppress(ValueError):
                time = datetime.datetime.fromisoformat(committed)
            self.stamps[id_] = _Stamp(tree, time, email.startswith("noreply@"))
        self.copied = dict(self._copied_branches(line))
        """The pull requests whose branches the clone shows to have been copied, by the last copy."""

    def run_ending_in(self, tip: Commit, earlier: list[Commit]) -> list[Commit]:
        """Returns the drafts of which `tip` is the last, oldest first, or nothing if it is not a draft."""
        merge, copied = self.stated.get(tip.id), self.copied.get(tip.id)
        drafts: Counter[datetime.datetime | None] = Counter(
            (merge and merge.drafts) or (copied.drafts if copied else ())
        )
        is_known = bool(drafts)
        if not (merge or copied or self.stamps[tip.id].is_by_forge):
            return []
        run = [tip]
        if not (drafts[tip.time] if is_known else self._was_rebased(tip)):
            return run if merge and merge.head == tip.id else []
        for commit in reversed(earlier):
            drafts[run[-1].time] -= 1
            is_together = self._are_together(commit, run[-1])
            is_draft = drafts[commit.time] > 0 if is_known else is_together and self._was_rebased(commit)
            # One branch may set out from another, and then each has the commits that were merged with it.
            ends_another = commit.id in self.stated or (commit.id in self.copied and not is_together)
            if not is_draft or ends_another or not commit.parents:
                break
            run.append(commit)
        return run[::-1]

    def _was_rebased(self, commit: Commit) -> bool:
        """A squash may also be older than its commit, but it is a whole pull request and says so."""
        committed = self.stamps[commit.id].committed
        is_plain = len(commit.parents) == 1 and not SQUASHED.match(commit.message)
        return is_plain and committed - (commit.time or committed) > _AT_ONCE

    def _are_together(self, one: Commit, other: Commit) -> bool:
        first, second = self.stamps[one.id], self.stamps[other.id]
        return first.is_by_forge == second.is_by_forge and abs(first.committed - second.committed) <= _AT_ONCE

    def _copied_branches(self, line: list[Commit]) -> Iterator[tuple[str, StatedMerge]]:
        """Where several pull requests offered the same commits, the latest comes last."""
        refs = self.repository.git("for-each-ref", "--format=%(refname) %(objectname)", "refs/pull/*/head")
        heads = {ref.split("/")[2]: head for ref, head in map(str.split, refs.splitlines())}
        if not heads:
            return
        graph, merged = (
            self.repository.log("--glob=refs/pull/*/head", self.repository.head),
            self.repository.log(self.repository.head),
        )
        by_mark = {_mark(each): each for each in line}

        def copy_of(draft: Commit) -> Commit | None:
            copy = by_mark.get(_mark(draft))
            # A branch may also take a commit from the main line, and then the branch has the later of the two.
            is_later = copy and self.stamps[copy.id].committed > self.stamps[draft.id].committed
            return copy if is_later else None

        for number in sorted(filter(str.isdecimal, heads), key=int):
            copies = [copy_of(each) for each in self._drafts(heads[number], graph, merged)]
            if copies and copies[0]:
                times = tuple(each.time for each in copies if each and each.time)
                yield copies[0].id, StatedMerge(number, drafts=times)

    def _drafts(self, head: str, graph: dict[str, Commit], merged: dict[str, Commit]) -> Iterator[Commit]:
        """Yields a branch's own commits, newest first, less the merges and empty ones that a rebase drops."""
        while head in graph and head not in merged and (parents := graph[head].parents):
            if len(parents) == 1 and self.stamps[head].tree != self.stamps[parents[0]].tree:
                yield graph[head]
            head = parents[0]
