"""Turns of phrase that several observations share."""

from collections import Counter
from collections.abc import Hashable, Sequence
from typing import TypeVar

from statutebook.analysis.words import listed, plural, plural_of
from statutebook.record import Record, Rule

T = TypeVar("T", bound=Hashable)
_MOST_NAMES = 4


def times(count: int) -> str:
    return {1: "once", 2: "twice"}.get(count, plural(count, "time"))


def share(part: int, whole: int, noun: str) -> str:
    """For example "3 of the 7 motions", "all 7 motions" or "the only motion"."""
    if whole == 1:
        return f"the only {noun}"
    if part < whole:
        return f"{part:,} of the {plural(whole, noun)}"
    return f"both {plural_of(noun)}" if whole == 2 else f"all {plural(whole, noun)}"


def some(names: Sequence[str]) -> str:
    if len(names) <= _MOST_NAMES:
        return listed(names)
    return listed([*names[: _MOST_NAMES - 1], plural(len(names) - _MOST_NAMES + 1, "other")])


def span(record: Record, first: int, last: int) -> str:
    if first == last:
        return f"within {record.turn_name(first)}"
    return f"from {record.turn_name(first)} to {record.turn_name(last)}"


def after(record: Record, turn: int) -> str:
    return f"after {record.turn_name(turn)}" if turn else "at the outset"


def rule_name(rule: Rule) -> str:
    title = " ".join((rule.state.title or "").split())
    return f"{rule.number} (“{title}”)" if 0 < len(title) <= 60 else rule.number


def sole_most(counts: Counter[T]) -> tuple[T, int] | None:
    """The commonest, unless it is tied."""
    top = counts.most_common(2)
    return top[0] if len(top) == 1 or (top and top[0][1] > top[1][1]) else None
