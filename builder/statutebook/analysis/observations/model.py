"""An observation, its evidence, and how strongly it competes for a place."""

from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Literal, TypeVar

from statutebook.analysis.moments import Moment, moment
from statutebook.record import PlacedEvent, Record, Rule

T = TypeVar("T", bound=Hashable)
_MOST_TURNS = 4


@dataclass(frozen=True, slots=True)
class RuleName:
    position: int
    """In the record's list of rules."""
    number: str
    title: str | None


@dataclass(frozen=True, slots=True)
class ProposalName:
    position: int
    """In the record's list of motions."""
    number: str
    is_pull_request: bool


@dataclass(frozen=True, slots=True)
class Evidence:
    """Points to exactly one of a turn, a rule, a proposal or a page."""

    moment: Moment | None = None
    rule: RuleName | None = None
    proposal: ProposalName | None = None
    page: Literal["standings", "floor"] | None = None


@dataclass(frozen=True, slots=True)
class Observation:
    code: str
    facts: Mapping[str, object]
    """The particulars, which differ from code to code."""
    evidence: tuple[Evidence, ...]


@dataclass(frozen=True, slots=True)
class Candidate:
    salience: float
    """From 0 for what any game has, to 1 for what this game will be remembered by."""
    observation: Observation


Candidates = Iterator[Candidate]
STANDINGS = Evidence(page="standings")
FLOOR = Evidence(page="floor")


def candidate(salience: float, code: str, /, *evidence: Evidence, **facts: object) -> Candidate:
    return Candidate(salience, Observation(code, facts, evidence))


def scaled(value: float, ordinary: float, extreme: float) -> float:
    """Where `value` lies between the ordinary and the extreme, from 0 to 1."""
    return min(1.0, max(0.0, (value - ordinary) / (extreme - ordinary)))


def sole_most(counts: Counter[T]) -> tuple[T, int] | None:
    """The commonest, unless it is tied."""
    top = counts.most_common(2)
    return top[0] if len(top) == 1 or (top and top[0][1] > top[1][1]) else None


def turns(record: Record, numbers: Iterable[int]) -> list[Evidence]:
    """Of many turns, the first few and the last. The start of a game is no turn."""
    first = record.turns[0].number if record.turns else 1
    distinct = sorted({number for number in numbers if number >= first})
    del distinct[_MOST_TURNS - 1 : -1]
    return [Evidence(moment(record, number)) for number in distinct]


def motions_of(record: Record, events: Iterable[PlacedEvent]) -> list[Evidence]:
    """The turns of some motions' events. Proposals that are documents of their own are named instead."""
    events = list(events)
    names = [
        ProposalName(motion.index - 1, motion.id, motion.id == motion.event.pull_request)
        for placed in events
        if (motion := placed.motion) and motion.event.prose and motion.id
    ]
    if len(names) < len(events):
        return turns(record, (placed.turn for placed in events))
    distinct = list(dict.fromkeys(names))
    del distinct[_MOST_TURNS - 1 : -1]
    return [Evidence(proposal=name) for name in distinct]


def rule_name(record: Record, rule: Rule) -> RuleName:
    return RuleName(record.rules.index(rule), rule.number, rule.state.title)


def rule_page(record: Record, rule: Rule) -> Evidence:
    return Evidence(rule=rule_name(record, rule))
