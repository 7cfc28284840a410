"""Figures over the whole archive."""

from collections import Counter
from collections.abc import Sequence
from heapq import nlargest
from statistics import median
from typing import NamedTuple

from statutebook.analysis.across.families import GameRule, rules_of
from statutebook.analysis.across.summary import GameSummary
from statutebook.analysis.standings import Standing

TOP = 10


class JudgeRecord(NamedTuple):
    name: str | None
    """None for the games that name no judge."""
    games: int
    motions: int
    appeals: int
    overturned: int
    refusals: int


class MotionFates(NamedTuple):
    kind: str
    moved: int
    adopted: int
    no_effect: int
    overturned: int
    undone: int
    """No appeal against them succeeded, yet all that they did was reversed."""
    defeated: int
    other: int


class Survival(NamedTuple):
    are_starting: bool
    rules: int
    in_force: int
    never_changed: int
    repealed: int
    overturned: int
    median_life: float | None
    """Turns from enactment to repeal, of the rules that were repealed."""


def winners(games: Sequence[GameSummary]) -> list[tuple[GameSummary, Standing]]:
    return [(game, standing) for game in games for standing in game.standings if standing.won]


def judges(games: Sequence[GameSummary]) -> list[JudgeRecord]:
    """Every game with a log is in one row, unless no game names a judge."""
    by_judge: dict[str | None, list[GameSummary]] = {}
    for game in games:
        if game.has_log:
            by_judge.setdefault(game.judge, []).append(game)
    rows = [
        JudgeRecord(
            name=name,
            games=len(judged),
            motions=sum(game.motions for game in judged),
            appeals=sum(len(game.appeals) for game in judged),
            overturned=sum(appeal.outcome == "overturned" for game in judged for appeal in game.appeals),
            refusals=sum(sum(game.figures.refusals.values()) for game in judged),
        )
        for name, judged in by_judge.items()
    ]
    return sorted(rows, key=lambda row: (row.name is None, -row.games, row.name)) if any(by_judge) else []


def motions_by_kind(games: Sequence[GameSummary]) -> list[MotionFates]:
    kinds: dict[str, Counter[str]] = {}
    for game in games:
        for kind, by_status in game.figures.motions.items():
            kinds.setdefault(kind, Counter()).update(by_status)
    rows = []
    for kind, counts in kinds.items():
        adopted = counts["carried"] + counts["partly-undone"]
        fates = adopted, counts["no-effect"], counts["overturned"], counts["undone"], counts["defeated"]
        rows.append(MotionFates(kind, counts.total(), *fates, other=counts.total() - sum(fates)))
    return sorted(rows, key=lambda row: -row.moved)


def most_amended(games: Sequence[GameSummary]) -> list[GameRule]:
    amended = (each for each in rules_of(games) if each.rule.amendments)
    return nlargest(TOP, amended, key=lambda each: each.rule.amendments)


def survival(games: Sequence[GameSummary]) -> list[Survival]:
    rows = []
    for are_starting in (True, False):
        if rules := [rule for game in games for rule in game.rules if rule.is_starting == are_starting]:
            fates = Counter(rule.fate for rule in rules)
            lives = [rule.removals[-1].at.turn - rule.enacted for rule in rules if rule.fate == "repealed"]
            untouched = sum(rule.fate == "in-force" and not rule.stands_changed for rule in rules)
            counts = (fates["in-force"], untouched, fates["repealed"], fates["overturned"])
            rows.append(Survival(are_starting, len(rules), *counts, median(lives) if lives else None))
    return rows


def refusals_by_kind(games: Sequence[GameSummary]) -> list[tuple[str, int, int]]:
    """Each kind, how often it happened, and in how many games."""
    times: Counter[str] = Counter()
    in_games: Counter[str] = Counter()
    for game in games:
        times.update(game.figures.refusals)
        in_games.update(game.figures.refusals.keys())
    return [(kind, count, in_games[kind]) for kind, count in times.most_common()]
