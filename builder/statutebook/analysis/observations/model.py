"""An observation, its evidence, and how strongly it competes for a place."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Literal

from statutebook.analysis.words import sentence
from statutebook.record import Record, Rule

_MOST_TURNS = 4


@dataclass(frozen=True, slots=True)
class Evidence:
    """Points to exactly one of a turn, a rule or a page."""

    label: str
    turn: int | None = None
    rule: int | None = None
    """An index into the record's rules."""
    page: Literal["standings", "floor"] | None = None


@dataclass(frozen=True, slots=True)
class Observation:
    title: str
    sentence: str
    evidence: tuple[Evidence, ...]


@dataclass(frozen=True, slots=True)
class Candidate:
    salience: float
    """From 0 for what any game has, to 1 for what this game will be remembered by."""
    observation: Observation


Candidates = Iterator[Candidate]
STANDINGS = Evidence("The standings", page="standings")
FLOOR = Evidence("The floor", page="floor")


def candidate(salience: float, title: str, sentence: str, *evidence: Evidence) -> Candidate:
    return Candidate(salience, Observation(title, sentence, evidence))


def scaled(value: float, ordinary: float, extreme: float) -> float:
    """Where `value` lies between the ordinary and the extreme, from 0 to 1."""
    return min(1.0, max(0.0, (value - ordinary) / (extreme - ordinary)))


def turns(record: Record, numbers: Iterable[int]) -> list[Evidence]:
    """Of many turns, the first few and the last. The start of a game is no turn."""
    first = record.turns[0].number if record.turns else 1
    distinct = sorted({number for number in numbers if number >= first})
    del distinct[_MOST_TURNS - 1 : -1]
    return [Evidence(sentence(record.turn_name(number)), turn=number) for number in distinct]


def rule_page(record: Record, rule: Rule) -> Evidence:
    return Evidence(f"Rule {rule.number}", rule=record.rules.index(rule))
