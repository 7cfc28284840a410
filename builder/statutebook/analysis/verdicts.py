"""How each case stands, and the course by which it came to stand so. Every page and table reads this."""

import datetime
from collections.abc import Container, Iterator
from dataclasses import dataclass
from typing import Literal

from statutebook import events as ev
from statutebook.events.cases import AppealOutcome
from statutebook.record import Case, Record
from statutebook.record.decisions import Effect, effect_of


@dataclass(frozen=True, slots=True)
class CaseStage:
    """A judgement, or an appeal against the judgement before it."""

    kind: Literal["judgement", "appeal"]
    by: str | None
    """The judge."""
    date: datetime.date | None
    verdict: str | None
    """The judge's, or the one that an appeal put in its place."""
    appeal: int | None = None
    """Its place among the case's appeals, from 1."""
    outcome: AppealOutcome | None = None
    decision: str | None = None
    """The appeal's own words."""


@dataclass(frozen=True, slots=True)
class Verdict:
    code: Literal["judged", "upheld", "overturned", "set-aside", "appealed", "unjudged", "unread"]
    """A verdict that is only "appealed" was challenged, and the record does not show what came of that."""
    word: str | None
    """The one that stands, where it is put in a word or two."""
    first: str | None
    """That of the first judge."""
    is_inferred: bool
    course: tuple[CaseStage, ...]

    @property
    def appeals(self) -> list[CaseStage]:
        return [stage for stage in self.course if stage.kind == "appeal"]


def verdicts(record: Record) -> dict[Case, Verdict]:
    given = {case.event.verdict.upper() for case in record.cases if case.event.verdict}
    return {case: _verdict(record, case, given) for case in record.cases}


def _verdict(record: Record, case: Case, given: Container[str]) -> Verdict:
    event = case.event
    course = tuple(_course(record, event, given))
    status = event.status or ("judged" if event.verdict or event.text or event.annotations else "unjudged")
    last = max(index for index, stage in enumerate(course) if stage.kind == "judgement")
    verdict = Verdict(status, event.verdict, course[0].verdict, event.verdict_inferred, course)
    for appeal in course[last + 1 :]:
        verdict = _after(appeal, verdict)
    return verdict


def _after(appeal: CaseStage, verdict: Verdict) -> Verdict:
    rest = verdict.first, verdict.is_inferred, verdict.course
    if appeal.outcome == "overturned" and appeal.verdict:
        return Verdict("overturned", appeal.verdict, *rest)
    if appeal.outcome in ("overturned", "remanded"):
        return Verdict("set-aside", None, *rest)
    if verdict.code not in ("judged", "upheld", "appealed"):
        return verdict
    return Verdict("upheld" if appeal.outcome else "appealed", verdict.word, *rest)


def _course(record: Record, event: ev.Judgement, given: Container[str]) -> Iterator[CaseStage]:
    judgements: list[ev.EarlierJudgement | ev.Judgement] = [*event.earlier, event]
    against: dict[int, list[CaseStage]] = {}
    for number, appeal in enumerate(event.appeals, 1):
        place = appeal.against or len(judgements)
        effect = Effect(appeal.outcome, appeal.ruling)
        if appeal.verdict and not appeal.outcome:
            effect = effect_of(appeal.verdict, judgements[place - 1].verdict, given)
            # A log that leaves the outcome to be read from words may also leave out the judgement that was appealed.
            if not appeal.against and _was_judged_again(event, appeal, effect):
                place = len(event.earlier)
        stage = CaseStage("appeal", None, appeal.date, effect.ruling, number, effect.outcome, appeal.verdict)
        against.setdefault(place, []).append(stage)
    yield from against.get(0, ())
    for place, each in enumerate(judgements, 1):
        yield CaseStage("judgement", each.by and record.name(each.by), each.date, each.verdict)
        yield from against.get(place, ())


def _was_judged_again(event: ev.Judgement, appeal: ev.CaseAppeal, effect: Effect) -> bool:
    return effect.outcome == "remanded" and not (event.date and appeal.date and event.date < appeal.date)
