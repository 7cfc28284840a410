"""The counts of an election, or of a choice among motions, follow from its votes, and its winner from its counts."""

from collections.abc import Iterator

from statutebook.analysis.audit.findings import Checked, Code, Finding, Results, Unchecked
from statutebook.events import Number
from statutebook.record import ElectionCount, Record, Round

Faults = Iterator[tuple[Code, dict[str, object]]]


def check(record: Record) -> Results:
    counts = [*record.elections, *record.choices]
    for election in counts:
        for code, facts in _faults(election):
            yield Finding.at(election.placed, code, election=election, **facts)
    rounds = [each for election in counts for each in election.rounds if each.tally]
    yield Checked(len(rounds), "election-rounds")
    if unvoted := sum(each.counted is None for each in rounds):
        yield Unchecked("rounds-without-votes", unvoted)
    if bare := sum(not any(each.tally for each in election.rounds) for election in counts):
        yield Unchecked("elections-without-count", bare)


def _faults(election: ElectionCount) -> Faults:
    standing = election.candidates or list(
        dict.fromkeys(name for each in election.rounds for name in each.tally)
    )
    for number, each in enumerate(election.rounds, 1):
        for code, facts in (*_count(each, standing), *_eliminations(each, standing)):
            yield code, {"round": number, **facts}
        standing = [name for name in standing if name not in each.eliminated]
    if election.winner and (election.candidates or any(each.tally for each in election.rounds)):
        yield from _winner(election, election.winner, standing)


def _count(each: Round, standing: list[str]) -> Faults:
    for name in each.tally | (each.counted or {}):
        stated = each.tally.get(name, 0)
        counted = stated if each.counted is None else each.counted.get(name, 0)
        if stated != counted:
            yield "election-count-mismatch", {"candidate": name, "stated": stated, "counted": counted}
        if counted and name not in standing:
            yield "election-ineligible", {"candidate": name}


def _eliminations(each: Round, standing: list[str]) -> Faults:
    survivors = {name: each.tally.get(name, 0) for name in standing if name not in each.eliminated}
    if not survivors or not each.tally:
        return
    weakest = min(survivors, key=lambda name: survivors[name])
    for name in each.eliminated:
        votes = each.tally.get(name, 0)
        if votes > survivors[weakest]:
            yield "election-elimination", {"candidate": name, "rival": weakest}
        elif votes == survivors[weakest] and not each.event.tie_break:
            yield "election-tie", {"candidate": name, "rivals": [weakest]}


def _winner(election: ElectionCount, winner: str, standing: list[str]) -> Faults:
    if winner not in standing:
        yield "election-winner-mismatch", {}
        return
    if not election.rounds or not (last := election.rounds[-1]).tally:
        return
    votes: dict[str, Number] = {name: last.tally.get(name, 0) for name in standing}
    most = max(votes.values())
    rivals = [name for name in standing if votes[name] == most and name != winner]
    if votes[winner] < most:
        yield "election-winner-mismatch", {"votes": votes[winner], "rival": rivals[0], "rival_votes": most}
    elif rivals and not last.event.tie_break:
        yield "election-tie", {"candidate": winner, "rivals": rivals}
