"""The weight on a ballot is the weight that the vote's own table gives that player."""

from statutebook.analysis.audit.divisions import divisions
from statutebook.analysis.audit.findings import Checked, Finding, Results
from statutebook.analysis.audit.phrases import named
from statutebook.events import format_number
from statutebook.record import Record


def check(record: Record) -> Results:
    compared = 0
    for subject, division in divisions(record):
        for vote in division.votes if division.weights else ():
            due = (division.weights or {}).get(vote.by)
            if due is None or vote.stated_weight is None:
                continue
            compared += 1
            if vote.stated_weight != due:
                yield Finding.at(
                    vote.placed,
                    "weight-mismatch",
                    f"{vote.by}’s ballot on {named(subject)} claims a weight of "
                    f"{format_number(vote.stated_weight)}, but the vote’s weights give {format_number(due)}.",
                )
    yield Checked(compared, "ballot weight")
