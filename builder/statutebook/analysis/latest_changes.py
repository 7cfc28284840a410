"""Which changes to the law are news, and in what order."""

from itertools import groupby
from typing import NamedTuple

from statutebook.record import Entry, IntroductionChange, Record


class Renumbering(NamedTuple):
    """Several rules that took new numbers in one turn, as all that follow a repealed rule may."""

    entries: tuple[Entry, ...]


News = Entry | IntroductionChange | Renumbering


def latest_changes(record: Record, most: int) -> tuple[list[News], bool]:
    """Gives them newest first, and whether there are earlier ones. In each turn, lawmaking leads tidying."""
    entries = [entry for entry in record.entries if entry.cause]
    changes: list[Entry | IntroductionChange] = [*entries, *record.arrangement.introduction_changes]
    changes.sort(key=lambda change: change.placed.order)
    news: list[News] = []
    for _, in_turn in groupby(reversed(changes), lambda change: change.placed.turn):
        if len(news) > most:
            break
        news += _news_of_turn(list(in_turn), most)
    return news[:most], len(news) > most


def _news_of_turn(changes: list[Entry | IntroductionChange], most: int) -> list[News]:
    renumbered = [each for each in changes if isinstance(each, Entry) and _is_mere_renumbering(each)]
    together = set(renumbered if len(renumbered) > 1 else ())
    single = [each for each in changes if each not in together]

    def rank(change: Entry | IntroductionChange) -> tuple[bool, bool]:
        """Where a turn alone overfills the list, the rules that came and went keep their places in it."""
        came_or_went = isinstance(change, Entry) and change.change in ("enacted", "reenacted", "repealed")
        return change.is_editorial or change in renumbered[:1], len(single) > most and not came_or_went

    return [*sorted(single, key=rank), *([Renumbering(tuple(reversed(renumbered)))] if together else ())]


def _is_mere_renumbering(entry: Entry) -> bool:
    """A renumbering that was itself moved and voted on is news of its own."""
    return entry.change == "renumbered" and (entry.is_editorial or entry.motion is None)
