"""A stated outcome follows from the tally, the threshold and the quorum."""

from statutebook import events as ev
from statutebook.analysis.audit.divisions import divisions
from statutebook.analysis.audit.findings import Checked, Finding, Results, Unchecked
from statutebook.analysis.audit.phrases import decided, figures, named, opening
from statutebook.analysis.words import plural
from statutebook.events import Number, format_number
from statutebook.record import Division, Record


def check(record: Record) -> Results:
    compared = unknowable = 0
    for subject, division in divisions(record):
        event = division.placed.event
        if not isinstance(event, ev.Result | ev.AppealResult) or event.outcome is None:
            continue
        claim = f"{opening(named(subject))} is recorded as {decided(subject, division.carried)}"
        turnout = _turnout(division)
        if division.carried and division.quorum and turnout is not None and turnout < division.quorum:
            shortfall = f"{format_number(turnout)} voted and the quorum is {division.quorum}"
            yield Finding.at(division.placed, "no-quorum", f"{claim}, but {shortfall}.")
        elif division.follows is None or division.tally is None or division.threshold is None:
            unknowable += 1
            continue
        elif division.follows != division.carried:
            yield Finding.at(
                division.placed,
                "outcome-mismatch",
                f"{claim}, but {figures(division.tally)} {'meets' if division.follows else 'misses'} "
                f"its threshold of {division.threshold.describe()}.",
            )
        compared += 1
    yield Checked(compared, "outcome")
    if unknowable:
        yield Unchecked(
            f"{plural(unknowable, 'outcome')} had to be taken as stated, "
            "for want of a tally, a threshold or a count of those present."
        )


def _turnout(division: Division) -> Number | None:
    """How many players took part, which a weighted tally without ballots does not tell."""
    if division.votes:
        return len({vote.by for vote in division.votes})
    tally = division.tally
    return tally.ayes + tally.nays + tally.abstentions if tally and not division.weights else None
