"""The records that a game holds against the rest of its archive."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction

from statutebook.analysis.course import Course
from statutebook.analysis.observations.model import FLOOR, STANDINGS, Evidence, Observation, rule_page, turns
from statutebook.events.values import Amount

_MOST_HOLDERS = 3
_RECORDS = (
    *("most-lead-changes", "most-motions", "most-changes"),
    *("largest-statute", "most-amended", "longest-deadlock", "most-overturned"),
)


@dataclass(frozen=True, slots=True)
class Measure:
    value: Amount
    """The greatest holds the record."""
    evidence: tuple[Evidence, ...]
    """Empty where there is nothing to show: the game can then be beaten, but holds no record."""


def measures(course: Course) -> dict[str, Measure]:
    """Lengths are in motions, since one game's turn is not another's session. Scores share no scale."""
    return {} if course.record.game.log is None else dict((*_of_scores(course), *_of_law(course)))


def archive_records(measures_by_game_id: Mapping[str, Mapping[str, Measure]]) -> dict[str, list[Observation]]:
    """By the id of each game that holds any. A record must beat some game, and be shared by few."""
    held: dict[str, list[Observation]] = {}
    for code in _RECORDS:
        rivals = {game: each[code] for game, each in measures_by_game_id.items() if code in each}
        best = max((Fraction(measure.value) for measure in rivals.values()), default=0)
        holders = {game: measure for game, measure in rivals.items() if measure.value == best}
        if best <= 0 or len(holders) == len(rivals) or len(holders) > _MOST_HOLDERS:
            continue
        for game, measure in holders.items():
            if measure.evidence:
                facts = {"measure": measure, "shared_with": len(holders) - 1}
                held.setdefault(game, []).append(Observation(code, facts, measure.evidence))
    return held


def _of_scores(course: Course) -> Iterator[tuple[str, Measure]]:
    if course.race.final:
        yield "most-lead-changes", Measure(len(course.race.lead_changes), (STANDINGS,))


def _of_law(course: Course) -> Iterator[tuple[str, Measure]]:
    record = course.record

    def measure(value: int, moments: list[int]) -> Measure:
        return Measure(value, tuple(turns(record, moments)))

    yield "most-motions", Measure(len(record.motions), (FLOOR,))
    changes = [entry.turn for entry in course.adoptions]
    yield "most-changes", measure(len(changes), changes[:1] + changes[-1:])
    yield "largest-statute", measure(sum(rule.state.in_force for rule in record.rules), changes[-1:])
    if rule := max(record.rules, key=lambda rule: rule.amendments, default=None):
        yield "most-amended", Measure(rule.amendments, (rule_page(record, rule),))
    run = [motion.turn for motion in course.deadlock]
    yield "longest-deadlock", measure(len(run), [run[0], run[-1]] if run[1:] else [])
    won = [appeal.turn for appeal in record.appeals if appeal.overturned]
    yield "most-overturned", measure(len(won), won)
