"""A document's habits are found by sorting its lines into kinds, and asking what most of a kind do."""

from collections.abc import Callable, Hashable, Iterable
from typing import TypeVar

A_HABIT = 3
"""How many times a thing must be done to be more than a slip."""

Item = TypeVar("Item")


def grouped(items: Iterable[Item], key: Callable[[Item], Hashable]) -> list[list[Item]]:
    groups: dict[Hashable, list[Item]] = {}
    for item in items:
        groups.setdefault(key(item), []).append(item)
    return list(groups.values())


def most(facts: Iterable[object], share: float = 1 / 2) -> bool:
    """Whether more than that share of them are true."""
    truths = list(map(bool, facts))
    return sum(truths) > len(truths) * share
