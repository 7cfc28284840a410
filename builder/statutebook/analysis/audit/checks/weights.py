"""The weight on a ballot is the weight that the vote's own table gives that player."""

from statutebook import events as ev
from statutebook.analysis.audit.divisions import divisions
from statutebook.analysis.audit.findings import Checked, Finding, Results
from statutebook.events import Number
from statutebook.record import Appeal, Division, Motion, Record, Vote


def check(record: Record) -> Results:
    compared = 0
    for subject, division in divisions(record):
        for vote in division.votes if division.weights else ():
            due = (division.weights or {}).get(vote.by)
            if due is None or vote.stated_weight is None:
                continue
            compared += 1
            if vote.stated_weight != due and vote.stated_weight != _held(record, subject, division, vote):
                yield Finding.at(vote.placed, "weight-mismatch", vote=vote, subject=subject, due=due)
    yield Checked(compared, "ballot-weights")


def _held(record: Record, subject: Motion | Appeal, division: Division, vote: Vote) -> Number | None:
    """Where balances are the weights, the voter's balance as the ballot was cast. It may move before the close."""
    terms = (division.placed.event, subject.placed.event)
    currency = next(
        (each.weighted_by for each in terms if isinstance(each, ev.Result | ev.Move) and each.weighted_by), ""
    )
    for ledger in record.ledgers.values():
        if ledger.currency.casefold() == currency.casefold():
            own = [each for each in ledger.movements if each.player == vote.by]
            earlier = [each.balance for each in own if each.placed.order < vote.placed.order]
            return earlier[-1] if earlier else ledger.opening.get(vote.by, 0)
    return None
