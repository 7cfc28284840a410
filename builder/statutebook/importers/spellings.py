"""One name for each person, where the record spells them in several ways."""

import json
import re
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from difflib import SequenceMatcher
from itertools import combinations
from typing import Any, TypeVar

from pydantic import BaseModel

from statutebook import events as ev
from statutebook.readers.names import NAMING_FIELDS

Model = TypeVar("Model", bound=BaseModel)
LIKELY_PAIRS = "Names that may be one person's. To join them, paste the lines that are right under 'players'"
_NAMING = frozenset((*NAMING_FIELDS, "caller", "appellants", "panel"))
_PARTS = frozenset(("earlier", "appeals", "arguments", "rounds"))
_PUNCTUATION = re.compile(r"(?<!\d)[\W_](?<! )|[\W_](?<! )(?!\d)")
"""A mark between two digits keeps them apart, as in 12.1 and 1.21."""
_ALIKE = 0.8
_SHORTEST = 5
"""Shorter names, such as Ann and Dan, are alike by chance."""


def spelling_key(name: str) -> str:
    return " ".join(_PUNCTUATION.sub("", name.casefold()).split()) or name


def names_in(events: Iterable[ev.Event]) -> Counter[str]:
    found: list[str] = []

    def note(name: str) -> str:
        found.append(name)
        return name

    for event in events:
        _renamed(event, note)
    return Counter(found)


def with_names_joined(
    events: Sequence[ev.Event], stated: Collection[str]
) -> tuple[list[ev.Event], list[str]]:
    """Joins names that differ only in case or punctuation, and returns lines of settings for other likely pairs.

    The spelling that the settings state stands, or else the commonest.
    """
    counts, company = names_in(events), _company(events)
    chosen: dict[str, str] = {}
    groups: dict[str, list[str]] = {}
    for name in sorted(counts, key=lambda name: (name not in stated, -counts[name])):
        group = groups.setdefault(spelling_key(name), [])
        is_another = name in stated or any(_have_met(name, other, company) for other in group)
        chosen[name] = group[0] if group and not is_another else name
        group.append(name)
    joined = [_renamed(event, chosen.__getitem__) for event in events]
    people = [name for name in chosen if chosen[name] == name]
    return joined, list(_likely_pairs(people, stated, _company(joined)))


def _likely_pairs(
    people: list[str], stated: Collection[str], company: dict[str, set[object]]
) -> Iterator[str]:
    """`people` come in order of precedence. Only names with one initial are compared, which keeps this quick."""
    initials: dict[str, list[str]] = {}
    for name in people:
        initials.setdefault(spelling_key(name)[0], []).append(name)
    others: dict[str, list[str]] = {}
    taken: set[str] = set()
    for one, other in (pair for names in initials.values() for pair in combinations(names, 2)):
        is_free = other not in stated and taken.isdisjoint((one, other))
        if (
            is_free
            and _are_alike(spelling_key(one), spelling_key(other))
            and not _have_met(one, other, company)
        ):
            others.setdefault(one, []).append(other)
            taken.add(other)
    for name, alike in others.items():
        yield f"{json.dumps(name, ensure_ascii=False)}: {json.dumps(alike, ensure_ascii=False)}"


def _are_alike(one: str, other: str) -> bool:
    """One is the other with a surname or an initial, or with a slip. Names that differ in a figure are labels."""
    short, long = sorted((one, other), key=len)
    if re.findall(r"\d+", one) != re.findall(r"\d+", other):
        return False
    if long.startswith(f"{short} ") and len(short) > 2:
        return True
    likeness = SequenceMatcher(None, short.replace(" ", ""), long.replace(" ", ""))
    return len(short) >= _SHORTEST and likeness.quick_ratio() > _ALIKE and likeness.ratio() > _ALIKE


def _have_met(one: str, other: str, company: dict[str, set[object]]) -> bool:
    return not company.get(one, set()).isdisjoint(company.get(other, ()))


def _company(events: Sequence[ev.Event]) -> dict[str, set[object]]:
    """The occasions at which each name was present, and at which one person cannot be present twice."""
    company: dict[str, set[object]] = {}
    for index, event in enumerate(events):
        occasion: object = index
        names: Iterable[str] = ()
        if isinstance(event, ev.Ballot):
            occasion, names = event.motion, [event.by]
        elif isinstance(event, ev.Seat):
            occasion, names = ev.Seat, [event.player]
        elif isinstance(event, ev.Scores | ev.Rename | ev.Result):
            names = names_in([event])
        for name in names:
            company.setdefault(name, set()).add(occasion)
    return company


def _renamed(model: Model, rename: Callable[[str], str]) -> Model:
    update: dict[str, Any] = {}
    for field, value in vars(model).items():
        if value and field in _PARTS:
            update[field] = tuple(_renamed(each, rename) for each in value)
        elif value and field in _NAMING and not (field == "to" and isinstance(model, ev.Renumber)):
            update[field] = _each_renamed(value, rename, isinstance(model, ev.ElectionRound))
    changed = {field: value for field, value in update.items() if value != getattr(model, field)}
    return model.model_copy(update=changed) if changed else model


def _each_renamed(value: Any, rename: Callable[[str], str], is_election: bool) -> Any:
    if isinstance(value, dict):
        return {
            rename(name): rename(each) if is_election and isinstance(each, str) else each
            for name, each in value.items()
        }
    return rename(value) if isinstance(value, str) else tuple(dict.fromkeys(map(rename, value)))
