"""What a check can say, and the report that gathers it."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Literal, Self, get_args

from statutebook.record import PlacedEvent

Contradiction = Literal[
    "tally-mismatch",
    "outcome-mismatch",
    "no-aye",
    "no-quorum",
    "ruling-mismatch",
    "weight-mismatch",
    "unseated-voter",
    "double-vote",
    "change-without-mandate",
    "reversal-mismatch",
    "reversal-without-mandate",
    "reversal-missing",
    "die-mismatch",
    "die-out-of-range",
    "election-count-mismatch",
    "election-ineligible",
    "election-winner-mismatch",
    "balance-mismatch",
    "sequence-gap",
]
Remark = Literal[
    "late-ballot",
    "changed-vote",
    "text-differs",
    "change-differs",
    "not-applied",
    "immutable-changed",
    "repealed-twice",
    "unrelated-reversal",
    "overturned-change-stands",
    "threshold-changed",
    "threshold-uncited",
    "threshold-rule-not-in-force",
    "threshold-unreachable",
    "election-elimination",
    "election-tie",
    "overdraft",
    "score-jump",
    "missing-award",
    "unclaimed-win",
    "proposal-number",
    "no-ending",
]
Code = Contradiction | Remark
Severity = Literal["contradiction", "remark"]

CODES: dict[str, Severity] = {
    **dict.fromkeys(get_args(Contradiction), "contradiction"),
    **dict.fromkeys(get_args(Remark), "remark"),
}


@dataclass(frozen=True, slots=True)
class Finding:
    code: Code
    facts: Mapping[str, object]
    """The particulars, which differ from code to code: the motion, the figures compared, and so on."""
    turn: int | None = None
    place: str | None = None
    order: int = 0
    """The index of its event in the game."""

    @classmethod
    def at(cls, placed: PlacedEvent, code: Code, **facts: object) -> Self:
        return cls(code, facts, placed.turn, placed.place, placed.order)

    @property
    def severity(self) -> Severity:
        return CODES[self.code]


@dataclass(frozen=True, slots=True)
class Checked:
    """How many things a check compared. What the replay itself derived is never counted."""

    count: int
    code: str


@dataclass(frozen=True, slots=True)
class Unchecked:
    """What the log gives no means to check."""

    code: str
    count: int = 0


Results = Iterator[Finding | Checked | Unchecked]


@dataclass(frozen=True, slots=True)
class Report:
    findings: tuple[Finding, ...] = ()
    checked: tuple[Checked, ...] = ()
    unchecked: tuple[Unchecked, ...] = ()
    sha256: str | None = None
    """None where no log survives."""

    @property
    def code(self) -> Literal["failed", "passed", "nothing-to-check"]:
        return "failed" if self.contradictions else "passed" if self.checked else "nothing-to-check"

    @property
    def contradictions(self) -> tuple[Finding, ...]:
        return tuple(finding for finding in self.findings if finding.severity == "contradiction")

    @property
    def remarks(self) -> tuple[Finding, ...]:
        return tuple(finding for finding in self.findings if finding.severity == "remark")
