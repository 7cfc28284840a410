"""The winning score: reached in vain, or moved."""

from itertools import pairwise

from statutebook.analysis.audit.phrases import when
from statutebook.analysis.audit.winning import targets_by_turn, unclaimed_wins
from statutebook.analysis.observations.model import Candidates, candidate, rule_page, scaled, turns
from statutebook.analysis.observations.phrases import some, times
from statutebook.analysis.words import plural
from statutebook.record import Record


def notice(record: Record) -> Candidates:
    yield from _unclaimed(record)
    yield from _moved(record)


def _unclaimed(record: Record) -> Candidates:
    if not (arrivals := unclaimed_wins(record)):
        return
    first = min(arrivals, key=lambda arrival: (arrival.placed.turn, -arrival.score))
    setting = first.target.entry
    sentence = f"{first.player} had {plural(first.score, 'point')} {when(record, first.placed.turn)}, "
    sentence += f"when rule {setting.state.number} made {first.target.score} enough to win"
    if setting.by == first.player:
        sentence += f", in {first.player}’s own wording"
    sentence += ". No win was declared"
    remaining = sum(turn.number > first.placed.turn for turn in record.turns)
    sentence += f", and play went on for {plural(remaining, f'more {record.period}')}." if remaining else "."
    if others := [arrival.player for arrival in arrivals if arrival is not first]:
        sentence += f" {some(others)} reached the winning score too."
    yield candidate(
        0.95,
        "Wins left unclaimed" if others else "An unclaimed win",
        sentence,
        *turns(record, (arrival.placed.turn for arrival in arrivals)),
        rule_page(record, setting.rule),
    )


def _moved(record: Record) -> Candidates:
    targets = [target for target in targets_by_turn(record).values() if target]
    moves = [after for before, after in pairwise(targets) if before.score != after.score]
    if not moves:
        return
    scores = [target.score for target in (targets[0], *moves)]
    if len(moves) <= 4:
        course = f"from {scores[0]} to {scores[1]}" + "".join(f", then {each}" for each in scores[2:])
    else:
        course = f"ranging from {min(scores)} to {max(scores)} and last set at {scores[-1]}"
    yield candidate(
        0.25 + 0.55 * scaled(len(moves), 1, 6) + 0.2 * (2 * min(scores) < scores[0]),
        "Moving goalposts",
        f"The score needed to win changed {times(len(moves))}, {course}.",
        rule_page(record, moves[-1].entry.rule),
        *turns(record, (target.entry.turn for target in moves)),
    )
