"""Judgements: a page for each case, and their list."""

import datetime
from collections.abc import Iterator
from typing import NamedTuple

from statutebook import events as ev
from statutebook.analysis.moments import Moment
from statutebook.pages.game.context import GameContext
from statutebook.pages.game.describing import Dated, Describer, EventSource, dated, opening_words
from statutebook.pages.game.numbered import Numbered
from statutebook.pages.lawtext import SetText
from statutebook.pages.naming import CaseLink, RuleLink
from statutebook.pages.parts import ListPart, list_parts
from statutebook.pages.views import Href, Link, PageView
from statutebook.record import Case
from statutebook.text.order import natural_key

GIST_LENGTH = 160
SHORT_JUDGEMENT = 1500
"""In characters. A longer question or judgement stands in full on the case's own page alone."""


class CaseLine(NamedTuple):
    link: CaseLink
    judge: str | None
    caller: str | None
    verdict: str | None
    date: Dated
    when: Moment
    gist: str | None
    question: SetText | None
    held: SetText | None
    rules: tuple[RuleLink, ...]


class ArgumentView(NamedTuple):
    title: str | None
    by: str | None
    """Unless the title names them."""
    text: SetText


class StepView(NamedTuple):
    date: datetime.date | None
    text: str


class CaseAppealView(NamedTuple):
    id: str | None
    date: datetime.date | None
    verdict: str | None
    panel: tuple[tuple[Link, str | None], ...]
    history: tuple[StepView, ...]
    arguments: tuple[ArgumentView, ...]


class CaseView(NamedTuple):
    line: CaseLine
    judge: Link | None
    caller: Link | None
    called: datetime.date | None
    turn: Href
    question: SetText | None
    held: SetText | None
    rules: tuple[tuple[RuleLink, SetText | None], ...]
    """Each with what was held for it."""
    history: tuple[StepView, ...]
    arguments: tuple[ArgumentView, ...]
    appeals: tuple[CaseAppealView, ...]
    before: CaseLink | None
    after: CaseLink | None
    url: str | None
    source: EventSource | None


class CaseListView(NamedTuple):
    total: int
    parts: tuple[ListPart, ...]
    verdicts: tuple[str, ...]
    judges: tuple[str, ...]
    lines: tuple[CaseLine, ...]


def case_line(page: Describer, case: Case, *, in_full: bool = False) -> CaseLine:
    """`in_full` adds the rules, and the question and the judgement if they are short."""
    event = case.event

    def short(text: str | None) -> SetText | None:
        return _speech(page, case, text) if in_full and len(text or "") <= SHORT_JUDGEMENT else None

    return CaseLine(
        link=page.case(case),
        judge=case.judge,
        caller=case.caller,
        verdict=event.verdict,
        date=dated(event),
        when=page.game.moment(case.turn),
        gist=opening_words(
            event.question or event.text or next(filter(None, case.rules.values()), None), GIST_LENGTH
        ),
        question=short(event.question),
        held=short(event.text),
        rules=tuple(page.rule(rule, "#judgements") for rule in case.rules) if in_full else (),
    )


def case_page(game: GameContext, cases: Numbered[Case], case: Case) -> PageView:
    page, event = Describer(game, game.page_names[case]), case.event
    before, after = cases.neighbours(case)
    view = CaseView(
        line=case_line(page, case),
        judge=page.player(case.judge) if case.judge else None,
        caller=page.player(case.caller) if case.caller else None,
        called=event.called,
        turn=page.to.turn(case.turn, f"#e{case.placed.order}"),
        question=_speech(page, case, event.question),
        held=_speech(page, case, event.text),
        rules=tuple(
            (page.rule(rule), None if held == event.text else _speech(page, case, held))
            for rule, held in case.rules.items()
        ),
        history=_history(event),
        arguments=_arguments(page, case, event),
        appeals=tuple(_appeal(page, case, appeal) for appeal in event.appeals),
        before=page.case(before) if before else None,
        after=page.case(after) if after else None,
        url=event.url,
        source=page.source(event),
    )
    return page.page("game/case", view)


def case_lists(game: GameContext, numbered: Numbered[Case]) -> Iterator[PageView]:
    cases = game.record.cases
    verdicts = sorted({case.event.verdict for case in cases if case.event.verdict})
    judges = sorted({case.judge for case in cases if case.judge}, key=natural_key)
    for name, part in numbered.parts.items():
        page = Describer(game, name)
        lines = tuple(case_line(page, case) for case in part)
        view = CaseListView(
            len(cases), list_parts(page.to, numbered.spans), tuple(verdicts), tuple(judges), lines
        )
        yield page.page("game/cases", view)


def _speech(page: Describer, case: Case, text: str | None) -> SetText | None:
    return page.texts.speech(text, case.placed.order) if text else None


def _history(file: ev.Judgement | ev.CaseAppeal) -> tuple[StepView, ...]:
    return tuple(StepView(step.date, step.text) for step in file.history)


def _arguments(page: Describer, case: Case, file: ev.Judgement | ev.CaseAppeal) -> tuple[ArgumentView, ...]:
    return tuple(
        ArgumentView(
            each.title,
            None if (each.by or "") in (each.title or "") else each.by,
            page.texts.verbatim(each.text, case.placed.order),
        )
        for each in file.arguments
    )


def _appeal(page: Describer, case: Case, appeal: ev.CaseAppeal) -> CaseAppealView:
    panel = tuple((page.player(name), opinion) for name, opinion in appeal.panel.items())
    return CaseAppealView(
        appeal.id, appeal.date, appeal.verdict, panel, _history(appeal), _arguments(page, case, appeal)
    )
