"""A stated tally is the sum of the ballots and their weights."""

from statutebook import events as ev
from statutebook.analysis.audit.divisions import divisions
from statutebook.analysis.audit.findings import Checked, Finding, Results, Unchecked
from statutebook.analysis.audit.phrases import figures, named
from statutebook.analysis.words import plural
from statutebook.record import Record


def check(record: Record) -> Results:
    compared = without_ballots = 0
    for subject, division in divisions(record):
        if division.tally is None or not _states_figures(division.placed.event):
            continue
        if division.counted is None:
            without_ballots += 1
            continue
        compared += 1
        if division.tally != division.counted:
            ballots = "weighted ballots" if division.is_weighted else "ballots"
            yield Finding.at(
                division.placed,
                "tally-mismatch",
                f"The tally of {named(subject)} is given as {figures(division.tally)}, "
                f"but the {ballots} add up to {figures(division.counted)}.",
            )
    yield Checked(compared, "tally")
    if without_ballots:
        yield Unchecked(f"{plural(without_ballots, 'tally')} could not be recounted, for want of ballots.")


def _states_figures(event: ev.Event) -> bool:
    if isinstance(event, ev.AppealResult):
        return (event.overturn, event.uphold) != (None, None)
    return isinstance(event, ev.Result) and (event.ayes, event.nays, event.abstentions) != (None, None, None)
