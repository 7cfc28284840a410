"""Whoever reaches the winning score wins."""

from statutebook.analysis.audit.findings import Finding, Results, Unchecked
from statutebook.analysis.audit.winning import targets_by_turn, unclaimed_wins
from statutebook.analysis.words import plural
from statutebook.record import Record


def check(record: Record) -> Results:
    for arrival in unclaimed_wins(record):
        yield Finding.at(
            arrival.placed,
            "unclaimed-win",
            f"{arrival.player} has {plural(arrival.score, 'point')}, and rule "
            f"{arrival.target.entry.state.number} gives the game to the first to reach "
            f"{arrival.target.score}, but no such win is recorded.",
        )
    if any(record.scores.values()) and not any(targets_by_turn(record).values()):
        yield Unchecked("No winning score was recognised in the rules, so a win could have gone unclaimed.")
