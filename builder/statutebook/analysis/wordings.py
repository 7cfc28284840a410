"""The spans of turns during which each of a rule's wordings was law."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from statutebook.analysis.words import plural_of
from statutebook.record import Entry, Record, Rule
from statutebook.text.sameness import same_wording

Status = Literal["in force", "superseded", "repealed", "overturned"]


@dataclass(frozen=True, slots=True)
class WordingPeriod:
    text: str
    number: str
    entry: int
    """The index of the history entry that began it."""
    span: str
    """Such as "in turns 8–13"."""
    status: Status
    by: str | None


def wording_periods(record: Record, rule: Rule) -> Iterator[WordingPeriod]:
    first: Entry | None = None
    for entry in rule.history:
        if first and not (entry.state.in_force and same_wording(entry.state.text, first.state.text)):
            yield _wording_period(record, first, entry)
            first = None
        if first is None and entry.state.in_force and entry.state.text is not None:
            first = entry
    if first:
        yield _wording_period(record, first, None)


def _wording_period(record: Record, first: Entry, end: Entry | None) -> WordingPeriod:
    status: Status = "in force"
    if end:
        status = (
            "overturned" if end.change == "reverted" else "superseded" if end.state.in_force else "repealed"
        )
    author = first
    while earlier := author.restores or (author.previous if author.change == "unchanged" else None):
        author = earlier
    number = (end.previous if end and end.previous else first.rule.history[-1]).state.number
    span = _span(record, first.turn, end.turn if end else None)
    return WordingPeriod(first.state.text or "", number, first.index, span, status, author.by)


def _span(record: Record, since: int, until: int | None) -> str:
    start = record.turn_name(since)
    if until is None:
        return f"from {start}" if since else "throughout"
    if since == until:
        return f"within {start}"
    if not since:
        return f"until {record.turn_name(until)}"
    if start.startswith(record.period):
        return f"in {plural_of(record.period)} {since}–{until}"
    return f"from {start} to {record.turn_name(until)}"
