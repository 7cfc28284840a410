"""What the pages across games need to know of one game."""

import datetime
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal

from statutebook.analysis.figures import Figures
from statutebook.analysis.game_analysis import GameAnalysis
from statutebook.analysis.moments import Moment, moment
from statutebook.analysis.observations import Measure, measures
from statutebook.analysis.seats import Seat, seats, shown_values
from statutebook.analysis.standings import Standing, balances_by_turn, cases_judged, leading_holders
from statutebook.analysis.statuses import ChangeStatus, GameOutcome, change_status, game_outcome, last_date
from statutebook.analysis.verdicts import CaseStage
from statutebook.analysis.wordings import WordingPeriod
from statutebook.events import POINTS
from statutebook.record import Appeal, Record, Rule

SCORE_SAMPLES = 24
SAMPLED_PLAYERS = 8
REWORDED_CHARACTERS = 120_000
"""How much of its starting rules' later wordings a game brings to the pages across games."""


@dataclass(frozen=True, slots=True)
class Removal:
    """A change that took a rule out of force."""

    entry: int
    at: Moment
    status: ChangeStatus


@dataclass(frozen=True, slots=True)
class RuleSummary:
    number: str
    title: str | None
    first_number: str
    is_starting: bool
    text: str | None
    """The last wording of a rule that was made in play."""
    wording_periods: list[WordingPeriod]
    """Of a starting rule only."""
    omitted_wordings: int
    """Those that were too much for `wording_periods`."""
    removals: list[Removal]
    amendments: int
    """Those that had an effect and stood."""
    was_changed: bool
    """Play changed it, if only until an appeal."""
    stands_changed: bool
    enacted: int
    fate: Literal["in-force", "repealed", "overturned"]
    """A rule that expired counts as repealed."""

    @property
    def starting_text(self) -> str | None:
        return next((period.text for period in self.wording_periods[:1] if period.entry == 1), None)


@dataclass(frozen=True, slots=True)
class AppealSummary:
    index: int
    at: Moment
    challengers: list[str]
    motion: str | None
    mover: str | None
    outcome: str
    reversals: list[tuple[str, ChangeStatus]]
    """Each rule's number, and what the appeal did to it."""


@dataclass(frozen=True, slots=True)
class CaseAppealSummary:
    case: int
    """The case's index."""
    id: str | None
    at: Moment
    judgement: CaseStage
    appeal: CaseStage
    appellants: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class GameSummary:
    id: str
    title: str
    outcome: GameOutcome
    has_log: bool = False
    byline: str | None = None
    era: str | None = None
    judge: str | None = None
    invented: bool = False
    featured: bool = False
    period: str = "turn"
    turns: int = 0
    date: datetime.date | None = None
    """The last date in the log."""
    contradictions: int = 0
    lacks_defeats: bool = False
    """Only the motions that carried are on record."""
    standings: list[Standing] = field(default_factory=list)
    meta: dict[str, str] = field(default_factory=dict)
    seats: list[Seat] = field(default_factory=list)
    cases_judged: dict[str, int] = field(default_factory=dict)
    rules: list[RuleSummary] = field(default_factory=list)
    appeals: list[AppealSummary] = field(default_factory=list)
    case_appeals: list[CaseAppealSummary] = field(default_factory=list)
    origin: str = ""
    """Games of one origin come from one circle of players, in which a name means one person."""
    figures: Figures = field(default_factory=lambda: Figures({}, {}, {}, {}))
    scores: list[list[float]] = field(default_factory=list)
    """The leading players' points at evenly spaced turns, the leader first."""
    measures: dict[str, Measure] = field(default_factory=dict)

    @property
    def motions(self) -> int:
        return sum(sum(by_status.values()) for by_status in self.figures.motions.values())

    @property
    def appeal_outcomes(self) -> list[str | None]:
        """Of those against the verdicts on motions, and against judgements."""
        return [
            *(each.outcome for each in self.appeals),
            *(each.appeal.outcome for each in self.case_appeals),
        ]

    @property
    def adoptions(self) -> int:
        return sum(self.figures.adoptions.values())

    @property
    def changed_rules(self) -> int:
        """Those that play made, or changed in a way that stood."""
        return sum(
            rule.stands_changed or (not rule.is_starting and rule.fate != "overturned") for rule in self.rules
        )

    @property
    def models(self) -> list[str]:
        return list(dict.fromkeys(standing.model for standing in self.standings if standing.model))

    @property
    def leaders(self) -> list[Standing]:
        return [standing for standing in self.standings if standing.rank == 1]


def summarise(analysis: GameAnalysis) -> GameSummary:
    record = analysis.record
    game, info = record.game, record.game.info
    periods = _starting_rule_periods(analysis)
    return GameSummary(
        id=game.id,
        title=game.title,
        outcome=game_outcome(record),
        has_log=game.log is not None,
        byline=info.byline,
        era=info.era,
        judge=info.judge,
        invented=info.invented,
        featured=info.featured,
        period=record.period,
        turns=record.last_turn,
        date=last_date(record),
        contradictions=len(analysis.audit.contradictions),
        lacks_defeats="defeats" in record.unrecorded,
        standings=analysis.standings,
        meta=shown_values(info.meta),
        seats=seats(analysis),
        cases_judged=dict(cases_judged(analysis.case_law.verdicts)),
        rules=[_rule(record, rule, *periods.get(rule, ([], 0))) for rule in record.rules],
        appeals=[_appeal(record, appeal) for appeal in record.appeals],
        case_appeals=list(_case_appeals(analysis)),
        origin=f"import {game.id}" if "roster" in record.unrecorded or info.sources else info.credit or "",
        figures=analysis.figures,
        scores=_sampled_scores(record),
        measures=measures(analysis.course),
    )


def _starting_rule_periods(analysis: GameAnalysis) -> dict[Rule, tuple[list[WordingPeriod], int]]:
    """Those kept, and a count of the rest. Every rule's latest wording is taken first, then the one before."""
    periods = {rule: analysis.wordings(rule) for rule in analysis.record.rules if rule.is_starting}
    later = (
        (age, rule, period)
        for rule, found in periods.items()
        for age, period in enumerate(reversed(found))
        if period.text != rule.history[0].state.text
    )
    omitted: dict[Rule, set[int]] = {rule: set() for rule in periods}
    characters = 0
    for _, rule, period in sorted(later, key=lambda each: each[0]):
        characters += len(period.text)
        if characters > REWORDED_CHARACTERS:
            omitted[rule].add(period.entry)
    return {
        rule: ([period for period in found if period.entry not in omitted[rule]], len(omitted[rule]))
        for rule, found in periods.items()
    }


def _rule(record: Record, rule: Rule, periods: list[WordingPeriod], omitted: int) -> RuleSummary:
    first, *later = rule.history
    removal = rule.removal
    return RuleSummary(
        number=rule.number,
        title=rule.state.title,
        first_number=first.state.number,
        is_starting=rule.is_starting,
        text=None if rule.is_starting else rule.state.text,
        wording_periods=periods,
        omitted_wordings=omitted,
        removals=[
            Removal(entry.index, moment(record, entry.turn), change_status(entry))
            for before, entry in zip(rule.history, later, strict=False)
            if before.state.in_force and not entry.state.in_force
        ],
        amendments=rule.amendments,
        was_changed=any(entry.change != "unchanged" and not entry.is_editorial for entry in later),
        stands_changed=any(entry.is_adoption for entry in later),
        enacted=first.turn,
        fate="in-force" if removal is None else "overturned" if removal.change == "reverted" else "repealed",
    )


def _appeal(record: Record, appeal: Appeal) -> AppealSummary:
    motion = appeal.motion
    return AppealSummary(
        index=appeal.index,
        at=moment(record, appeal.turn),
        challengers=appeal.challengers,
        motion=motion.id if motion else None,
        mover=motion.by if motion else None,
        outcome=appeal.outcome,
        reversals=[(entry.state.number, change_status(entry)) for entry in appeal.reversals],
    )


def _case_appeals(analysis: GameAnalysis) -> Iterator[CaseAppealSummary]:
    record = analysis.record
    for case, verdict in analysis.case_law.verdicts.items():
        judgement = CaseStage("judgement", None, None, None)
        for stage in verdict.course:
            if stage.appeal is None:
                judgement = stage
            else:
                appellants = tuple(map(record.name, case.event.appeals[stage.appeal - 1].appellants))
                yield CaseAppealSummary(
                    case.index, case.id, moment(record, case.turn), judgement, stage, appellants
                )


def _sampled_scores(record: Record) -> list[list[float]]:
    ledger = record.ledgers.get(POINTS)
    if ledger is None or not ledger.movements:
        return []
    leaders = leading_holders(record, ledger)[:SAMPLED_PLAYERS]
    history = balances_by_turn(ledger, leaders)
    turns, steps = list(history), max(1, min(SCORE_SAMPLES, record.last_turn))
    samples = [turns[bisect_right(turns, record.last_turn * step / steps) - 1] for step in range(steps + 1)]
    return [[float(history[turn][name]) for turn in samples] for name in leaders]
