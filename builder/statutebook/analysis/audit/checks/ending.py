"""A log closes with an end or a halt, where the engine promises that."""

from statutebook.analysis.audit.findings import Finding, Results
from statutebook.record import Record


def check(record: Record) -> Results:
    if record.game.conventions.records_end and record.ending is None and not record.game.unfinished:
        yield (
            Finding.at(record.placed_events[-1], "no-ending")
            if record.placed_events
            else Finding("no-ending", {})
        )
