"""The entries of a rule's recorded history, as mappings today and as sentences until November 2017."""

import datetime
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache
from typing import Any

from statutebook.events.values import long_date, parse_date
from statutebook.importers.sources.git.repository import Commit

_VERBS = {
    "enactment": "created|enacted|initial",
    "reenactment": "re-?enacted",
    "amendment": "amended",
    "retitling": "retitled|title changed",
    "power-change": "power changed",
    "repeal": "repealed",
}
_AGENT = re.compile(r"(?i)\b(proposal|rule) (\d+)(?: \"([^\"]*)\")?(?: \(([^,;)]+))?")
_DATE = re.compile(r"\d{1,2} [A-Z][a-z]+,? \d{4}|[A-Z][a-z]+\.? \d{1,2},? \d{4}")
_NUMBERS = re.compile(
    r"(?i)(\bup to (?:proposal )?)?\b(\d{2,5})[a-z]?\b(?: ?(?:[-–]|to|through) ?(\d{2,5})[a-z]?\b)?"
)
_LONGEST_BATCH = 200


@dataclass(frozen=True, slots=True)
class When:
    date: datetime.date | None
    note: str | None = None


@dataclass(frozen=True, slots=True)
class RecordedEntry:
    kind: str
    when: When
    change: dict[str, Any] = field(default_factory=dict)
    agent: dict[str, Any] = field(default_factory=dict)
    commit: Commit | None = None
    """Set where the entry is not on record, and this commit is the evidence for it."""

    @property
    def proposal(self) -> str | None:
        return phrase(self.agent.get("proposal"))


def mapping(value: Any) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}


def sequence(value: Any) -> list[Any]:
    return value if isinstance(value, list) else []


def phrase(value: Any) -> str | None:
    return " ".join(value.split()) or None if isinstance(value, str) else None


def read_entries(history: Any) -> Iterator[RecordedEntry]:
    for item in sequence(history):
        if isinstance(item, str):
            yield from _from_sentence(item)
        elif kind := phrase((change := mapping(mapping(item).get("change"))).get("type")):
            misplaced = {"proposal": item["proposal"]} if "proposal" in item else {}
            yield RecordedEntry(
                kind, read_when(item.get("date")), change, mapping(item.get("agent")) or misplaced
            )


def numbers_in(commit: Commit) -> set[str]:
    """All that its subject lists, as in "Proposals 8129, 31 and 23-26", where a short number follows a full one."""
    numbers: set[str] = set()
    full = ""
    for up_to, first, last in _NUMBERS.findall(commit.message.partition("\n")[0]):
        full = full[: -len(first)] + first
        end = int(full[: -len(last)] + last if last else full)
        start = end - _LONGEST_BATCH if up_to else int(full)
        numbers.update(map(str, range(max(start, end - _LONGEST_BATCH), end + 1)))
    return numbers


def read_when(value: Any) -> When:
    fields = mapping(value)
    if around := _date(fields.get("around")):
        return When(around, f"around {long_date(around)}")
    if (first := _date(fields.get("between"))) and (last := _date(fields.get("and"))):
        return When(first, f"between {long_date(first)} and {long_date(last)}")
    date = _date(value)
    return When(date, None if date else "date unknown")


def _date(value: Any) -> datetime.date | None:
    return date_in(value) if isinstance(value, str) else None


@cache
def date_in(text: str) -> datetime.date | None:
    """Every version of a rule repeats its history, and cases share their days."""
    with suppress(ValueError):
        return parse_date(text)
    return None


def _from_sentence(sentence: str) -> Iterator[RecordedEntry]:
    action = sentence.partition(" by ")[0]
    agent, dates = _AGENT.search(sentence.removeprefix(action)), _DATE.findall(sentence)
    fields = {agent[1].lower(): agent[2], "title": agent[3], "author": agent[4]} if agent else {}
    for kind, verbs in _VERBS.items():
        if re.search(rf"(?i)(?<![\w-])(?:{verbs})\b", action):
            yield RecordedEntry(kind, read_when(dates[-1] if dates else None), agent=fields)
