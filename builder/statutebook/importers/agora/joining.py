"""Joining what git saw of a rule (texts, titles, powers) to the entries of its recorded history.

Each version of a rule's file shows the history as it then stood, and so which entry the version reflects.
"""

import datetime
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field
from itertools import groupby

from statutebook.importers.agora.entries import RecordedEntry, numbers_in
from statutebook.importers.agora.source import RuleVersion
from statutebook.importers.sources.git.repository import Commit

_CLOCK_SLACK = datetime.timedelta(days=1)


@dataclass(frozen=True, slots=True)
class Sighting:
    commit: Commit
    """The first to show the value."""
    version: RuleVersion
    """The last to show it, which has the tidiest layout."""
    struck: RecordedEntry | None = None
    """The entry that came with it, and that the history no longer has."""


@dataclass(slots=True)
class Join:
    """Both mappings go by the index of an entry."""

    explained: dict[int, Sighting] = field(default_factory=dict)
    unexplained: dict[int, list[Sighting]] = field(default_factory=dict)
    """The values that followed an entry's without an entry of their own."""


def join(
    entries: Sequence[RecordedEntry],
    versions: Sequence[RuleVersion],
    kinds: Collection[str],
    value: Callable[[RuleVersion], object],
) -> Join:
    """`kinds` are the entries that can change `value`. The first entry is always one of them."""
    relevant = {index: entry for index, entry in enumerate(entries) if entry.kind in kinds}
    runs = [list(run) for _, run in groupby(versions, key=value)]
    openings = [_reflected(run[0], relevant, kinds) for run in runs]
    joined, reached = Join(), -1
    for run, (opening, struck), (next_opening, _) in zip(
        runs, openings, [*openings[1:], (None, None)], strict=True
    ):
        commit = run[0].commit
        closing, _ = _reflected(run[-1], relevant, kinds)
        # A clerk may write the entry before the text or after it, in a commit of its own.
        later = [
            index for index in relevant if max(reached, opening) < index <= closing and index != next_opening
        ]
        overdue = [index for index in later if _precedes(entries[index], commit)]
        cause = max([opening, *overdue])
        due = _due(commit, relevant, reached)
        if cause <= reached and due and entries[due].proposal in numbers_in(commit):
            cause = due
        if cause > reached and not (struck and reached >= 0):
            joined.explained[cause] = Sighting(commit, run[-1])
        else:
            joined.unexplained.setdefault(max(reached, cause), []).append(Sighting(commit, run[-1], struck))
        reached = max(reached, cause)
        for index in later:
            if index > reached:
                first = next(each for each in run if _reflected(each, relevant, kinds)[0] >= index)
                joined.explained[index], reached = Sighting(first.commit, run[-1]), index
    return joined


def _reflected(
    version: RuleVersion, relevant: dict[int, RecordedEntry], kinds: Collection[str]
) -> tuple[int, RecordedEntry | None]:
    """The index of the latest relevant entry that `version` has, which may have been corrected since.

    With it comes the version's own last entry, if that has since been struck from the history.
    """
    own = [entry for entry in version.entries if entry.kind in kinds]
    for count in range(len(own), 0, -1):
        last = own[count - 1]
        fits = (
            (agreements, bool(agreements) and entry.kind == last.kind, -abs(position - count), index)
            for position, (index, entry) in enumerate(relevant.items(), 1)
            for agreements in [(_agent(entry) == _agent(last)) + (entry.when.date == last.when.date)]
        )
        agreements, *_, index = max(fits, key=lambda fit: fit[:3])
        if not agreements and last.when.date:
            continue
        if count == len(own):
            return index, None
        # An entry that should have been there by then is this one with its number and date put right.
        following = _due(version.commit, relevant, index)
        return (following, None) if following else (index, own[-1])
    return max(
        (index for index, entry in relevant.items() if _precedes(entry, version.commit)), default=0
    ), None


def _due(commit: Commit, relevant: dict[int, RecordedEntry], reached: int) -> int | None:
    """The entry after `reached`, if its date had come by the time of the commit."""
    following = next((index for index in relevant if index > reached), None)
    date = relevant[following].when.date if following else None
    return following if date and commit.date and date <= commit.date else None


def _agent(entry: RecordedEntry) -> object:
    return next(iter(entry.agent.items()), None)


def _precedes(entry: RecordedEntry, commit: Commit) -> bool:
    return bool(entry.when.date and commit.date and entry.when.date <= commit.date + _CLOCK_SLACK)
