"""A stated tally is the sum of the ballots and their weights."""

from statutebook import events as ev
from statutebook.analysis.audit.divisions import divisions
from statutebook.analysis.audit.findings import Checked, Finding, Results, Unchecked
from statutebook.record import Record


def check(record: Record) -> Results:
    compared = without_ballots = 0
    gaps = [placed.order for placed in record.placed_events if placed.event.type == "gap"]
    for subject, division in divisions(record):
        if division.tally is None or not _states_figures(division.placed.event):
            continue
        # Ballots may have been lost in a gap that the log admits.
        if division.counted is None or any(
            subject.placed.order < gap < division.placed.order for gap in gaps
        ):
            without_ballots += 1
            continue
        compared += 1
        if division.tally != division.counted:
            yield Finding.at(division.placed, "tally-mismatch", subject=subject, division=division)
    yield Checked(compared, "tallies")
    if without_ballots:
        yield Unchecked("tallies", without_ballots)


def _states_figures(event: ev.Event) -> bool:
    if isinstance(event, ev.AppealResult):
        return (event.overturn, event.uphold) != (None, None)
    return isinstance(event, ev.Result) and (event.ayes, event.nays, event.abstentions) != (None, None, None)
