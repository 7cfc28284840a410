"""Joining what git saw of a rule (texts, titles, powers) to the entries of its recorded history.

Each version of a rule's file shows the history as it then stood, and so which entry the version reflects.
"""

import datetime
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field
from itertools import groupby

from statutebook.importers.agora.entries import Entry
from statutebook.importers.agora.source import Version
from statutebook.importers.git import Commit

_CLOCK_SLACK = datetime.timedelta(days=1)


@dataclass(frozen=True, slots=True)
class Sighting:
    commit: Commit
    """The first to show the value."""
    version: Version
    """The last to show it, which has the tidiest layout."""


@dataclass(slots=True)
class Join:
    """Both mappings go by the index of an entry."""

    explained: dict[int, Sighting] = field(default_factory=dict)
    unexplained: dict[int, list[Sighting]] = field(default_factory=dict)
    """The values that followed an entry's without an entry of their own."""


def join(
    entries: Sequence[Entry],
    versions: Sequence[Version],
    kinds: Collection[str],
    value: Callable[[Version], object],
) -> Join:
    """`kinds` are the entries that can change `value`. The first entry is always one of them."""
    relevant = [index for index, entry in enumerate(entries) if entry.kind in kinds]
    runs = [list(run) for _, run in groupby(versions, key=value)]
    openings = [_reflected(run[0], entries, relevant, kinds) for run in runs]
    joined, reached = Join(), -1
    for run, opening, next_opening in zip(runs, openings, [*openings[1:], None], strict=True):
        sighting = Sighting(run[0].commit, run[-1])
        closing = _reflected(run[-1], entries, relevant, kinds)
        # A clerk may write the entry before the text or after it, in a commit of its own.
        later = [
            index for index in relevant if max(reached, opening) < index <= closing and index != next_opening
        ]
        overdue = [index for index in later if _precedes(entries[index], sighting.commit)]
        cause = max([opening, *overdue])
        if cause > reached:
            joined.explained[cause] = sighting
        else:
            joined.unexplained.setdefault(reached, []).append(sighting)
        reached = max(reached, cause)
        for index in later:
            if index > reached:
                joined.explained[index], reached = sighting, index
    return joined


def _reflected(
    version: Version, entries: Sequence[Entry], relevant: list[int], kinds: Collection[str]
) -> int:
    """The index of the latest relevant entry that `version` has, which may have been corrected since."""
    own = [entry for entry in version.entries if entry.kind in kinds]
    if not own:
        return max((index for index in relevant if _precedes(entries[index], version.commit)), default=0)

    def fit(position: int) -> tuple[int, bool, int]:
        entry, last = entries[relevant[position]], own[-1]
        agreements = (_agent(entry) == _agent(last)) + (entry.when.date == last.when.date)
        return agreements, bool(agreements) and entry.kind == last.kind, -abs(position + 1 - len(own))

    return relevant[max(range(len(relevant)), key=fit)]


def _agent(entry: Entry) -> object:
    return next(iter(entry.agent.items()), None)


def _precedes(entry: Entry, commit: Commit) -> bool:
    return bool(entry.when.date and commit.date and entry.when.date <= commit.date + _CLOCK_SLACK)
