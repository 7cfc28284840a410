"""One starting rule, followed through every game that began with it."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from statutebook.analysis.across.summary import GameSummary, Removal, RuleSummary
from statutebook.analysis.wordings import WordingPeriod
from statutebook.text.order import natural_key
from statutebook.text.sameness import wording_key

_StartingRules = frozenset[tuple[str, str]]


class GameRule(NamedTuple):
    game: GameSummary
    position: int
    """In the game's list of rules."""

    @property
    def rule(self) -> RuleSummary:
        return self.game.rules[self.position]


@dataclass(slots=True)
class Variant:
    """One wording, as it was reached from one starting text."""

    text: str
    is_starting: bool
    start: int
    """Which of the family's starting texts it comes from. The commonest is 0."""
    uses: list[tuple[GameRule, WordingPeriod]] = field(default_factory=list)

    @property
    def games(self) -> int:
        return len({member.game.id for member, _ in self.uses})


@dataclass(eq=False)
class Family:
    """The rules with one starting number in games whose starting rules have a common origin."""

    number: str
    members: list[GameRule] = field(default_factory=list)

    @cached_property
    def variants(self) -> list[Variant]:
        """Each starting text, followed by what play made of it, the most widely used first."""
        starts = [wording_key(member.rule.starting_text or "") for member in self.members]
        ranks = {key: rank for rank, (key, _) in enumerate(Counter(starts).most_common())}
        found: dict[tuple[str, str], Variant] = {}
        for member, start in zip(self.members, starts, strict=True):
            for period in member.rule.wording_periods:
                key = start if period.text == member.rule.starting_text else wording_key(period.text)
                variant = found.setdefault((start, key), Variant(period.text, key == start, ranks[start]))
                variant.uses.append((member, period))
        return sorted(found.values(), key=lambda each: (each.start, not each.is_starting, -each.games))

    @property
    def wordings(self) -> int:
        return len(self.variants) + sum(member.rule.omitted_wordings for member in self.members)

    @property
    def removals(self) -> list[tuple[GameRule, Removal]]:
        return [(member, removal) for member in self.members for removal in member.rule.removals]

    @property
    def changed_in(self) -> int:
        return sum(member.rule.was_changed for member in self.members)

    @property
    def stands_changed_in(self) -> int:
        return sum(member.rule.stands_changed for member in self.members)

    @property
    def repealed_in(self) -> int:
        return sum(bool(member.rule.removals) for member in self.members)


def rules_of(games: Sequence[GameSummary]) -> list[GameRule]:
    return [GameRule(game, position) for game in games for position in range(len(game.rules))]


def families(games: Sequence[GameSummary]) -> dict[str, list[Family]]:
    """By number, in order. A number has several families where unrelated rulesets use it; the largest first."""
    rulesets = {game.id: _starting_rules(game) for game in games}
    origins = _origins(Counter(rulesets.values()))
    origin_of = {game: origins[ruleset] for game, ruleset in rulesets.items()}
    found: dict[tuple[str, int], Family] = {}
    for member in rules_of(games):
        if member.rule.is_starting:
            key = member.rule.first_number, origin_of[member.game.id]
            if key not in found:
                found[key] = Family(key[0])
            found[key].members.append(member)
    by_number: dict[str, list[Family]] = {}
    for family in sorted(found.values(), key=lambda each: (natural_key(each.number), -len(each.members))):
        by_number.setdefault(family.number, []).append(family)
    return by_number


def _starting_rules(game: GameSummary) -> _StartingRules:
    """A wording that is lost matches nothing, so it is made particular to its game."""
    starting = (rule for rule in game.rules if rule.is_starting)
    return frozenset(
        (rule.first_number, wording_key(rule.starting_text or f"\0{game.id}")) for rule in starting
    )


def _origins(rulesets: Counter[_StartingRules]) -> dict[_StartingRules, int]:
    """A ruleset goes with the most played one with which it shares over half its rules, number and wording."""
    founders: list[_StartingRules] = []
    origins = {}
    for ruleset, _ in rulesets.most_common():
        kindred = (
            origin
            for origin, each in enumerate(founders)
            if 2 * len(each & ruleset) > max(len(each), len(ruleset))
        )
        origins[ruleset] = next(kindred, len(founders))
        if origins[ruleset] == len(founders):
            founders.append(ruleset)
    return origins
