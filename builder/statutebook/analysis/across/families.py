"""One starting rule, followed through every game that began with it."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from statutebook.analysis.across.summary import GameSummary, RuleSummary
from statutebook.analysis.wordings import WordingPeriod
from statutebook.text.order import natural_key
from statutebook.text.sameness import plain

Ruleset = frozenset[tuple[str, str]]


class Place(NamedTuple):
    """A rule of a game."""

    game: GameSummary
    position: int
    """In the game's list of rules."""

    @property
    def rule(self) -> RuleSummary:
        return self.game.rules[self.position]


@dataclass(slots=True)
class Wording:
    text: str
    uses: list[tuple[Place, WordingPeriod]] = field(default_factory=list)

    @property
    def games(self) -> int:
        return len({place.game.id for place, _ in self.uses})


@dataclass(eq=False)
class Family:
    """The rules with one starting number in games whose starting rules have a common origin."""

    number: str
    places: list[Place] = field(default_factory=list)

    @property
    def starting_text(self) -> str:
        return Counter(place.rule.starting_text or "" for place in self.places).most_common(1)[0][0]

    @cached_property
    def wordings(self) -> list[Wording]:
        """The common starting text first, then the most widely used."""
        start = plain(self.starting_text)
        return sorted(group_wordings(self.places), key=lambda each: (plain(each.text) != start, -each.games))

    @property
    def changed_in(self) -> int:
        return sum(place.rule.was_changed for place in self.places)

    @property
    def stands_changed_in(self) -> int:
        return sum(place.rule.stands_changed for place in self.places)

    @property
    def amendments(self) -> int:
        return sum(place.rule.amendments for place in self.places)


def places_of(games: Sequence[GameSummary]) -> list[Place]:
    return [Place(game, position) for game in games for position in range(len(game.rules))]


def group_wordings(places: Sequence[Place]) -> list[Wording]:
    wordings: dict[str, Wording] = {}
    for place in places:
        for period in place.rule.wording_periods:
            wordings.setdefault(plain(period.text), Wording(period.text)).uses.append((place, period))
    return list(wordings.values())


def families(games: Sequence[GameSummary]) -> dict[str, list[Family]]:
    """By number, in order. A number has several families where unrelated rulesets use it; the largest first."""
    rulesets = {game.id: _ruleset(game) for game in games}
    origins = _origins(Counter(rulesets.values()))
    found: dict[tuple[str, Ruleset], Family] = {}
    for place in places_of(games):
        if place.rule.is_starting:
            number = place.rule.first_number
            found.setdefault((number, origins[rulesets[place.game.id]]), Family(number)).places.append(place)
    by_number: dict[str, list[Family]] = {}
    for family in sorted(found.values(), key=lambda each: (natural_key(each.number), -len(each.places))):
        by_number.setdefault(family.number, []).append(family)
    return by_number


def _ruleset(game: GameSummary) -> Ruleset:
    """A wording that is lost matches nothing, so it is made particular to its game."""
    starting = (rule for rule in game.rules if rule.is_starting)
    return frozenset((rule.first_number, plain(rule.starting_text or f"\0{game.id}")) for rule in starting)


def _origins(rulesets: Counter[Ruleset]) -> dict[Ruleset, Ruleset]:
    """Each ruleset and the most played one with which it shares over half its rules, number and wording."""
    founders: list[Ruleset] = []
    origins = {}
    for ruleset, _ in rulesets.most_common():
        kindred = (each for each in founders if 2 * len(each & ruleset) > max(len(each), len(ruleset)))
        origins[ruleset] = next(kindred, ruleset)
        if origins[ruleset] is ruleset:
            founders.append(ruleset)
    return origins
