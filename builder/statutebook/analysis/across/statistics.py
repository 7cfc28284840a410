"""Figures over the whole archive."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import median

from statutebook.analysis.across.families import Place, places_of
from statutebook.analysis.across.summary import GameSummary
from statutebook.analysis.standings import Seat

TOP = 10


@dataclass(slots=True)
class Judge:
    name: str
    games: int = 0
    motions: int = 0
    appeals: int = 0
    overturned: int = 0
    refusals: int = 0


@dataclass(frozen=True, slots=True)
class Survival:
    origin: str
    rules: int
    in_force: int
    never_changed: int
    repealed: int
    overturned: int
    median_life: float | None
    """Turns from enactment to repeal, of the rules that were repealed."""


def highest_scores(games: Sequence[GameSummary]) -> list[tuple[GameSummary, Seat]]:
    scored = [(game, seat) for game in games for seat in game.seats if seat.score is not None]
    return sorted(scored, key=lambda each: -(each[1].score or 0))[:TOP]


def winners(games: Sequence[GameSummary]) -> list[tuple[GameSummary, Seat]]:
    return [(game, seat) for game in games for seat in game.seats if seat.won]


def judges(games: Sequence[GameSummary]) -> list[Judge]:
    found: dict[str, Judge] = {}
    for game in games:
        if game.judge and game.has_log:
            judge = found.setdefault(game.judge, Judge(game.judge))
            judge.games += 1
            judge.motions += game.motion_count
            judge.appeals += len(game.appeals)
            judge.overturned += sum(appeal.outcome == "overturned" for appeal in game.appeals)
            judge.refusals += sum(game.refusals.values())
    return sorted(found.values(), key=lambda judge: (-judge.games, judge.name))


def motions_by_kind(games: Sequence[GameSummary]) -> list[tuple[str, Counter[str]]]:
    kinds: dict[str, Counter[str]] = {}
    for game in games:
        for kind, by_outcome in game.motions.items():
            kinds.setdefault(kind, Counter()).update(by_outcome)
    return sorted(kinds.items(), key=lambda each: -each[1].total())


def most_amended(games: Sequence[GameSummary]) -> list[Place]:
    amended = (place for place in places_of(games) if place.rule.amendments)
    return sorted(amended, key=lambda place: -place.rule.amendments)[:TOP]


def survival(games: Sequence[GameSummary]) -> list[Survival]:
    rows = []
    for origin, is_starting in (("Starting rules", True), ("Made in play", False)):
        if rules := [rule for game in games for rule in game.rules if rule.is_starting == is_starting]:
            fates = Counter(rule.fate for rule in rules)
            lives = [(rule.removed or 0) - rule.enacted for rule in rules if rule.fate == "repealed"]
            untouched = sum(rule.fate == "in force" and not rule.stands_changed for rule in rules)
            counts = (fates["in force"], untouched, fates["repealed"], fates["overturned"])
            rows.append(Survival(origin, len(rules), *counts, median(lives) if lives else None))
    return rows


def refusals_by_kind(games: Sequence[GameSummary]) -> list[tuple[str, int, int]]:
    """Each kind, how often it happened, and in how many games."""
    counts: Counter[str] = Counter()
    for game in games:
        counts.update(game.refusals)
    return [
        (kind, count, sum(kind in game.refusals for game in games)) for kind, count in counts.most_common()
    ]
