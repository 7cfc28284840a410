"""A change is one that the rule, as it stood, could take."""

from statutebook import events as ev
from statutebook.analysis.audit.findings import Finding, Results
from statutebook.analysis.statuses import change_status
from statutebook.record import Record


def check(record: Record) -> Results:
    for entry in record.entries:
        if entry.previous is None or entry.cause == "correction" or entry.is_editorial:
            continue
        before = entry.previous.state
        if isinstance(entry.placed.event, ev.Repeal) and not before.in_force:
            yield Finding.at(entry.placed, "repealed-twice", rule=before.number)
        elif entry.change in ("amended", "repealed") and before.mutable is False:
            yield Finding.at(
                entry.placed, "immutable-changed", rule=before.number, change=change_status(entry).as_made
            )
