"""A stated tally is the sum of the ballots and their weights."""

from dataclasses import astuple
from operator import le

from statutebook.analysis.audit.divisions import divisions, states_figures
from statutebook.analysis.audit.findings import Checked, Finding, Results, Unchecked
from statutebook.record import Record, Tally


def check(record: Record) -> Results:
    compared = without_ballots = 0
    gaps = [placed.order for placed in record.placed_events if placed.event.type == "gap"]
    for subject, division in divisions(record):
        if division.tally is None or not states_figures(division.placed.event):
            continue
        may_be_lost = "ballots" in record.unrecorded or any(
            subject.placed.order < gap < division.placed.order for gap in gaps
        )
        if division.counted is None or (may_be_lost and _falls_short(division.counted, division.tally)):
            without_ballots += 1
            continue
        compared += 1
        if division.tally != division.counted:
            yield Finding.at(division.placed, "tally-mismatch", subject=subject, division=division)
    yield Checked(compared, "tallies")
    if without_ballots:
        yield Unchecked("tallies", without_ballots)


def _falls_short(counted: Tally, stated: Tally) -> bool:
    """Missing ballots explain a count that is too low, but not one that is too high."""
    return counted != stated and all(map(le, astuple(counted), astuple(stated)))
