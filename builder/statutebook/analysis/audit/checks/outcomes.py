"""A stated outcome follows from the tally, the threshold and the quorum."""

from statutebook import events as ev
from statutebook.analysis.audit.divisions import divisions, states_figures
from statutebook.analysis.audit.findings import Checked, Finding, Results, Unchecked
from statutebook.events import Number
from statutebook.record import Division, Record


def check(record: Record) -> Results:
    compared = unknowable = 0
    for subject, division in divisions(record):
        event = division.placed.event
        if not isinstance(event, ev.Result | ev.AppealResult) or event.outcome is None:
            continue
        if _may_lack_ballots(record, event):
            unknowable += 1
            continue
        turnout = _turnout(division)
        if division.carried and division.quorum and turnout is not None and turnout < division.quorum:
            yield Finding.at(
                division.placed, "no-quorum", subject=subject, division=division, turnout=turnout
            )
        elif division.carried and division.tally and not division.tally.ayes and division.threshold is None:
            # No share of a vote is met by nobody. A game that adopts without objection says so in a threshold's label.
            yield Finding.at(division.placed, "no-aye", subject=subject, division=division)
        elif division.follows is None or division.tally is None or division.threshold is None:
            unknowable += 1
            continue
        elif division.follows != division.carried:
            yield Finding.at(division.placed, "outcome-mismatch", subject=subject, division=division)
        compared += 1
    yield Checked(compared, "outcomes")
    if unknowable:
        yield Unchecked("outcomes", unknowable)


def _may_lack_ballots(record: Record, result: ev.Result | ev.AppealResult) -> bool:
    """A tally that was only counted from the ballots that survive says nothing against an outcome."""
    return "ballots" in record.unrecorded and not states_figures(result)


def _turnout(division: Division) -> Number | None:
    """How many players took part, which a weighted tally without ballots does not tell."""
    if division.votes:
        return len({vote.by for vote in division.votes})
    tally = division.tally
    return tally.ayes + tally.nays + tally.abstentions if tally and not division.weights else None
