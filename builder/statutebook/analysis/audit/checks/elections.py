"""An election's counts follow from its votes, and its winner from its counts."""

from collections.abc import Iterator

from statutebook.analysis.audit.findings import Checked, Code, Finding, Results, Unchecked
from statutebook.analysis.audit.phrases import named
from statutebook.analysis.words import listed, plural
from statutebook.events import Number, format_number
from statutebook.record import Election, Record, Round

Faults = Iterator[tuple[Code, str]]


def check(record: Record) -> Results:
    for election in record.elections:
        for code, sentence in _faults(record, election):
            yield Finding.at(election.placed, code, sentence)
    rounds = [each for election in record.elections for each in election.rounds if each.tally]
    yield Checked(len(rounds), "election round")
    if unvoted := sum(each.counted is None for each in rounds):
        yield Unchecked(f"{plural(unvoted, 'election round')} could not be recounted, for want of votes.")
    if bare := sum(not any(each.tally for each in election.rounds) for election in record.elections):
        yield Unchecked(f"For {plural(bare, 'election')} the log gives no count.")


def _faults(record: Record, election: Election) -> Faults:
    listed_candidates = [record.name(name) for name in election.event.candidates]
    standing = listed_candidates or list(
        dict.fromkeys(name for each in election.rounds for name in each.tally)
    )
    for number, each in enumerate(election.rounds, 1):
        where = f"round {number} of {named(election)}" if len(election.rounds) > 1 else named(election)
        yield from _count(each, standing, where)
        yield from _eliminations(each, standing, where)
        standing = [name for name in standing if name not in each.eliminated]
    if election.winner and (listed_candidates or any(each.tally for each in election.rounds)):
        yield from _winner(election, election.winner, standing)


def _count(each: Round, standing: list[str], where: str) -> Faults:
    for name in each.tally | (each.counted or {}):
        stated = each.tally.get(name, 0)
        counted = stated if each.counted is None else each.counted.get(name, 0)
        if stated != counted:
            yield (
                "election-count-mismatch",
                f"In {where}, {name} is given {plural(stated, 'vote')}, "
                f"but the ballots add up to {format_number(counted)}.",
            )
        if counted and name not in standing:
            yield "election-ineligible", f"In {where}, votes count for {name}, who is not in the running."


def _eliminations(each: Round, standing: list[str], where: str) -> Faults:
    survivors = {name: each.tally.get(name, 0) for name in standing if name not in each.eliminated}
    if not survivors or not each.tally:
        return
    weakest = min(survivors, key=lambda name: survivors[name])
    for name in each.eliminated:
        votes = each.tally.get(name, 0)
        if votes > survivors[weakest]:
            yield (
                "election-elimination",
                f"In {where}, {name} is eliminated though {weakest} has fewer votes.",
            )
        elif votes == survivors[weakest] and not each.event.tie_break:
            yield (
                "election-tie",
                f"In {where}, {name} is eliminated on a tie with {weakest}, with no tie-break.",
            )


def _winner(election: Election, winner: str, standing: list[str]) -> Faults:
    wins = f"{winner} wins {named(election)}"
    if winner not in standing:
        yield "election-winner-mismatch", f"{wins} without being in the running."
        return
    if not election.rounds or not (last := election.rounds[-1]).tally:
        return
    votes: dict[str, Number] = {name: last.tally.get(name, 0) for name in standing}
    most = max(votes.values())
    rivals = [name for name in standing if votes[name] == most and name != winner]
    if votes[winner] < most:
        margin = f"{plural(votes[winner], 'vote')} to {rivals[0]}’s {format_number(most)}"
        yield "election-winner-mismatch", f"{wins} with {margin}."
    elif rivals and not last.event.tie_break:
        yield "election-tie", f"{wins} on a tie with {listed(rivals)}, with no tie-break."
