"""The records that a game holds against the rest of its archive."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction

from statutebook.analysis.observations.model import FLOOR, STANDINGS, Evidence, Observation, rule_page, turns
from statutebook.analysis.observations.pace import longest_deadlock
from statutebook.analysis.observations.phrases import rule_name, some, times
from statutebook.analysis.observations.race import lead_changes, standings
from statutebook.analysis.words import plural
from statutebook.events import Number
from statutebook.record import Record

_MOST_HOLDERS = 3
_RECORDS = {
    "highest score": ("Highest score", "the highest final score"),
    "lowest score": ("Lowest score", "the lowest final score"),
    "lead changes": ("Most lead changes", "the most"),
    "motions": ("Most motions", "the most"),
    "rule changes": ("Most rule changes", "the most"),
    "rules": ("Largest statute", "the largest statute"),
    "amendments": ("Most amended rule", "the most rewritten rule"),
    "deadlock": ("Longest deadlock", "the longest such run"),
    "overturned": ("Most verdicts overturned", "the most"),
}


@dataclass(frozen=True, slots=True)
class Measure:
    value: str
    """An exact number, such as "-12" or "7/3". The greatest holds the record."""
    fact: str
    """The start of a sentence that states it."""
    evidence: tuple[Evidence, ...]
    """Empty where there is nothing to show: the game can then be beaten, but holds no record."""


def measures(record: Record) -> dict[str, Measure]:
    """Lengths are in motions, since one game's turn is not another's session."""
    if record.game.log is None:
        return {}
    return {
        name: Measure(str(value), fact, tuple(evidence) if value > 0 else ())
        for name, value, fact, evidence in (*_of_scores(record), *_of_law(record))
    }


def archive_records(measures_by_game_id: Mapping[str, Mapping[str, Measure]]) -> dict[str, list[Observation]]:
    """By the id of each game that holds any. A record must beat some game, and be shared by few."""
    held: dict[str, list[Observation]] = {}
    for name, (title, superlative) in _RECORDS.items():
        rivals = {game: each[name] for game, each in measures_by_game_id.items() if name in each}
        values = {game: Fraction(measure.value) for game, measure in rivals.items()}
        best = max(values.values(), default=None)
        holders = [game for game, value in values.items() if value == best]
        if len(holders) == len(rivals) or len(holders) > _MOST_HOLDERS:
            continue
        shared = f", a record shared with {plural(len(holders) - 1, 'other game')}" if holders[1:] else ""
        for game in holders:
            if evidence := rivals[game].evidence:
                sentence = f"{rivals[game].fact}: {superlative} of any game in this archive{shared}."
                held.setdefault(game, []).append(Observation(title, sentence, evidence))
    return held


_Measured = Iterator[tuple[str, Number, str, list[Evidence]]]


def _of_scores(record: Record) -> _Measured:
    if not (table := standings(record)):
        return
    scores, verb = table[-1].scores, "finished on" if record.ending else "last stood on"
    best, worst = max(scores.values()), min(scores.values())
    for name, score, value in (("highest score", best, best), ("lowest score", worst, -worst)):
        players = some([player for player in scores if scores[player] == score])
        yield name, value, f"{players} {verb} {plural(score, 'point')}", [STANDINGS]
    changes = len(lead_changes(table))
    yield "lead changes", changes, f"The lead changed hands {times(changes)}", [STANDINGS]


def _of_law(record: Record) -> _Measured:
    yield (
        "motions",
        len(record.motions),
        f"The players moved {plural(len(record.motions), 'motion')}",
        [FLOOR],
    )
    adoptions = [entry.turn for entry in record.entries if entry.is_adoption]
    ends = turns(record, adoptions[:1] + adoptions[-1:])
    yield (
        "rule changes",
        len(adoptions),
        f"The game made {plural(len(adoptions), 'rule change')} that stood",
        ends,
    )
    size = sum(rule.state.in_force for rule in record.rules)
    yield "rules", size, f"The law came to {plural(size, 'rule')} in force", turns(record, adoptions[-1:])
    if rule := max(record.rules, key=lambda rule: rule.amendments, default=None):
        fact = f"Rule {rule_name(rule)} was amended {times(rule.amendments)}"
        yield "amendments", rule.amendments, fact, [rule_page(record, rule)]
    run = [motion.turn for motion in longest_deadlock(record)]
    fact = f"{plural(len(run), 'motion')} in a row failed to change the law"
    yield "deadlock", len(run), fact, turns(record, run[:1] + run[-1:]) if run[1:] else []
    won = [appeal.turn for appeal in record.appeals if appeal.overturned]
    yield "overturned", len(won), f"{plural(len(won), 'verdict')} fell on appeal", turns(record, won)
