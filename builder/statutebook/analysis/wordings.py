"""The spans of turns during which each of a rule's wordings was law."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from statutebook.analysis.words import plural_of
from statutebook.record import Entry, Rule
from statutebook.record.wording import same_wording

Status = Literal["in force", "superseded", "repealed", "overturned"]


@dataclass(frozen=True, slots=True)
class Reign:
    text: str
    number: str
    entry: int
    """The index of the history entry that began it."""
    since: int
    until: int | None
    status: Status
    by: str | None

    def span(self, period: str) -> str:
        if self.until is None:
            return f"from {period} {self.since}" if self.since else "throughout"
        if self.since == self.until:
            return f"within {period} {self.since}"
        return (
            f"in {plural_of(period)} {self.since}–{self.until}"
            if self.since
            else f"until {period} {self.until}"
        )


def reigns(rule: Rule) -> Iterator[Reign]:
    first: Entry | None = None
    for entry in rule.history:
        if first and not (entry.state.in_force and same_wording(entry.state.text, first.state.text)):
            yield _reign(first, entry)
            first = None
        if first is None and entry.state.in_force and entry.state.text is not None:
            first = entry
    if first:
        yield _reign(first, None)


def _reign(first: Entry, end: Entry | None) -> Reign:
    status: Status = "in force"
    if end:
        status = (
            "overturned" if end.change == "reverted" else "superseded" if end.state.in_force else "repealed"
        )
    author = first
    while author.restores or (author.change == "unchanged" and author.previous):
        author = author.restores or author.previous or author
    number = (end.previous if end and end.previous else first.rule.history[-1]).state.number
    until = end.turn if end else None
    return Reign(first.state.text or "", number, first.index, first.turn, until, status, author.by)
