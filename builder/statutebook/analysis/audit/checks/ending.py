"""A log closes with an end or a halt, where the engine promises that."""

from statutebook.analysis.audit.findings import Finding, Results
from statutebook.record import Record


def check(record: Record) -> Results:
    if record.game.conventions.records_end and record.ending is None:
        sentence = "The record stops here, with neither an end nor a halt."
        yield (
            Finding.at(record.placed_events[-1], "no-ending", sentence)
            if record.placed_events
            else Finding("no-ending", sentence)
        )
