"""The spans of turns during which each of a rule's wordings was law."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from statutebook.analysis.moments import Span, span
from statutebook.record import Entry, Record, Rule
from statutebook.text.sameness import same_wording

Status = Literal["in force", "superseded", "repealed", "overturned"]


@dataclass(frozen=True, slots=True)
class WordingPeriod:
    text: str
    number: str
    entry: int
    """The index of the history entry that began it."""
    during: Span
    status: Status
    by: str | None
    end: int | None = None
    """The index of the entry that ended it."""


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
        is_overturned = end.change == "reverted" or first.overturned
        status = "overturned" if is_overturned else "superseded" if end.state.in_force else "repealed"
    author = first
    while earlier := author.restores or (author.previous if author.change == "unchanged" else None):
        author = earlier
    number = (end.previous if end and end.previous else first.rule.history[-1]).state.number
    during = span(record, first.turn, end.turn if end else None)
    return WordingPeriod(
        first.state.text or "", number, first.index, during, status, author.by, end.index if end else None
    )
