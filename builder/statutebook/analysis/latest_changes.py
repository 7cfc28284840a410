"""Which changes to the law are news, and in what order."""

from collections import Counter
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from statutebook.record import Entry, IntroductionChange, Record
from statutebook.text.redline import gist
from statutebook.text.tokens import words

_MANY = 3
"""A replacement that is made in this many rules is one piece of news."""
_A_PHRASE = 6


class Tidying(NamedTuple):
    """What one turn did to the statute's order and style, such as renumbering all that follow a repealed rule."""

    entries: tuple[Entry, ...]


class Replacement(NamedTuple):
    """The same words gave way to the same others in several rules, and nothing else in them changed."""

    entries: tuple[Entry, ...]
    struck: str
    added: str


News = Entry | IntroductionChange | Tidying | Replacement


def all_news(record: Record) -> list[list[News]]:
    """Returns each turn's news, the oldest turn first. In each, lawmaking leads tidying."""
    changes: list[Entry | IntroductionChange] = [entry for entry in record.entries if entry.cause]
    changes += record.arrangement.introduction_changes
    changes.sort(key=lambda change: change.placed.order)
    return [
        _news_of_turn(list(each)[::-1]) for _, each in groupby(changes, lambda change: change.placed.turn)
    ]


def latest(turns: list[list[News]], most: int) -> tuple[list[News], bool]:
    """Gives the newest first, and whether any are left out. Tidying has its own allowance, and displaces no law."""
    shown: list[News] = []
    counts = Counter[bool]()
    for news in reversed(turns):
        if counts[False] >= most:
            break
        # Where a turn overfills the list, the rules that came and went keep their places in it.
        is_crowded = counts[False] + len(news) > most
        for each in sorted(news, key=lambda each: is_crowded and not _came_or_went(each)):
            counts[is_tidying(each)] += 1
            if counts[is_tidying(each)] <= most:
                shown.append(each)
    return shown, len(shown) < sum(map(len, turns))


def is_tidying(news: News) -> bool:
    """A renumbering that was itself moved and voted on is lawmaking."""
    if isinstance(news, Entry):
        return news.is_editorial or (news.change == "renumbered" and news.motion is None)
    return news.is_editorial if isinstance(news, IntroductionChange) else isinstance(news, Tidying)


def _came_or_went(news: News) -> bool:
    return isinstance(news, Entry) and news.change in ("enacted", "reenacted", "repealed")


def _news_of_turn(changes: list[Entry | IntroductionChange]) -> list[News]:
    tidied = tuple(each for each in reversed(changes) if isinstance(each, Entry) and is_tidying(each))
    groups: list[Replacement | Tidying] = [*_replacements(changes), *[Tidying(tidied)] * (len(tidied) > 1)]
    grouped = {entry for group in groups for entry in group.entries}
    return sorted([*(each for each in changes if each not in grouped), *groups], key=is_tidying)


def _replacements(changes: list[Entry | IntroductionChange]) -> Iterator[Replacement]:
    amended = [
        each for each in changes if isinstance(each, Entry) and each.change == "amended" and each.is_adoption
    ]
    groups: dict[object, list[Entry]] = {}
    for entry in reversed(amended) if len(amended) >= _MANY else ():
        old, new = (Counter(words(each.state.text or "")) for each in (entry.previous or entry, entry))
        struck, added = frozenset(old - new), frozenset(new - old)
        if old and new and 0 < len(struck | added) <= _A_PHRASE:
            cause = entry.motion, entry.proposal, entry.by, entry.link_inferred
            groups.setdefault((struck, added, cause), []).append(entry)
    for group in (each for each in groups.values() if len(each) >= _MANY):
        edits: dict[frozenset[tuple[str, str]], list[Entry]] = {}
        for entry in group:
            edits.setdefault(_edits(entry), []).append(entry)
        for edit, entries in edits.items():
            if len(edit) == 1 and len(entries) >= _MANY:
                yield Replacement(tuple(entries), *min(edit))


def _edits(entry: Entry) -> frozenset[tuple[str, str]]:
    old, new = (each.state.text or "" for each in (entry.previous or entry, entry))
    return frozenset(gist(old, new, with_context=False))
