"""What the pages across games need to know of one game."""

import datetime
from collections import Counter
from dataclasses import dataclass, field

from statutebook.analysis import outcomes
from statutebook.analysis.game_analysis import GameAnalysis
from statutebook.analysis.observations import Measure, measures
from statutebook.analysis.standings import Seat, balances_by_turn
from statutebook.analysis.wordings import WordingPeriod, wording_periods
from statutebook.events import POINTS
from statutebook.record import Appeal, Record, Rule

SCORE_SAMPLES = 24


@dataclass(frozen=True, slots=True)
class RuleSummary:
    number: str
    title: str | None
    first_number: str
    is_starting: bool
    starting_text: str | None
    wording_periods: list[WordingPeriod]
    amendments: int
    """Those that had an effect and stood."""
    was_changed: bool
    """Some entry after the first had an effect, if only until an appeal."""
    stands_changed: bool
    enacted: int
    removed: int | None
    fate: str
    """"in force", "repealed" (expiry included) or "overturned"."""


@dataclass(frozen=True, slots=True)
class AppealSummary:
    index: int
    turn: int
    challengers: list[str]
    motion: str | None
    mover: str | None
    outcome: str
    restored: list[str]


@dataclass(frozen=True, slots=True)
class GameSummary:
    id: str
    title: str
    outcome: str
    has_log: bool = False
    byline: str | None = None
    era: str | None = None
    judge: str | None = None
    invented: bool = False
    period: str = "turn"
    turns: int = 0
    date: datetime.date | None = None
    """The last date in the log."""
    contradictions: int = 0
    seats: list[Seat] = field(default_factory=list)
    rules: list[RuleSummary] = field(default_factory=list)
    appeals: list[AppealSummary] = field(default_factory=list)
    motions: dict[str, dict[str, int]] = field(default_factory=dict)
    """By kind, then by outcome. Carried motions that changed nothing count under "no effect"."""
    adoptions: int = 0
    refusals: dict[str, int] = field(default_factory=dict)
    scores: list[list[float]] = field(default_factory=list)
    """Each player's points at evenly spaced turns, the leader first."""
    measures: dict[str, Measure] = field(default_factory=dict)

    @property
    def motion_count(self) -> int:
        return sum(sum(by_outcome.values()) for by_outcome in self.motions.values())


def summarise(analysis: GameAnalysis) -> GameSummary:
    record = analysis.record
    game, info = record.game, record.game.info
    motions: dict[str, Counter[str]] = {}
    for motion in record.motions:
        is_void = motion.outcome == "carried" and motion.had_no_effect
        motions.setdefault(motion.kind, Counter())["no effect" if is_void else motion.outcome] += 1
    return GameSummary(
        id=game.id,
        title=game.title,
        outcome=outcomes.game_outcome(record),
        has_log=game.log is not None,
        byline=info.byline,
        era=info.era,
        judge=info.judge,
        invented=info.invented,
        period=record.period,
        turns=record.last_turn,
        date=max((event.date for event in game.events if event.date), default=None),
        contradictions=len(analysis.audit.contradictions),
        seats=analysis.seats,
        rules=[_rule(record, rule) for rule in record.rules],
        appeals=[_appeal(appeal) for appeal in record.appeals],
        motions={kind: dict(counts) for kind, counts in motions.items()},
        adoptions=outcomes.adoptions(record).total(),
        refusals=dict(outcomes.refusals(record)),
        scores=_sampled_scores(record),
        measures=measures(analysis.course),
    )


def _rule(record: Record, rule: Rule) -> RuleSummary:
    first, *later = rule.history
    removal = rule.removal
    return RuleSummary(
        number=rule.number,
        title=rule.state.title,
        first_number=first.state.number,
        is_starting=rule.is_starting,
        starting_text=first.state.text if rule.is_starting else None,
        wording_periods=list(wording_periods(record, rule)),
        amendments=rule.amendments,
        was_changed=any(entry.change != "unchanged" for entry in later),
        stands_changed=any(entry.is_adoption for entry in later),
        enacted=first.turn,
        removed=removal.turn if removal else None,
        fate="in force" if removal is None else "overturned" if removal.change == "reverted" else "repealed",
    )


def _appeal(appeal: Appeal) -> AppealSummary:
    motion = appeal.motion
    restored = [entry.state.number for entry in appeal.reversals]
    subject = (motion.id, motion.by) if motion else (None, None)
    return AppealSummary(appeal.index, appeal.turn, appeal.challengers, *subject, appeal.outcome, restored)


def _sampled_scores(record: Record) -> list[list[float]]:
    ledger = record.ledgers.get(POINTS)
    if ledger is None or not ledger.movements:
        return []
    history = balances_by_turn(ledger)
    steps = max(1, min(SCORE_SAMPLES, record.last_turn))
    samples = [
        history[max(turn for turn in history if turn <= record.last_turn * step / steps)]
        for step in range(steps + 1)
    ]
    leaders = sorted(ledger.balances, key=lambda name: -ledger.balances[name])[:8]
    return [[float(sample[name]) for sample in samples] for name in leaders]
