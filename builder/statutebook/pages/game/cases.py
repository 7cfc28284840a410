"""Judgements: a page for each case, and their list."""

import datetime
from collections.abc import Iterator
from typing import NamedTuple

from statutebook import events as ev
from statutebook.analysis.case_law import Concern
from statutebook.analysis.moments import Moment
from statutebook.analysis.statuses import ChangeStatus, change_status
from statutebook.analysis.verdicts import CaseStage, Verdict
from statutebook.pages.game.context import GameContext
from statutebook.pages.game.describing import Dated, Describer, EventSource, dated, opening_words
from statutebook.pages.game.numbered import Numbered
from statutebook.pages.lawtext import SetText
from statutebook.pages.naming import CaseLink, RuleHead, RuleLink
from statutebook.pages.parts import ListPart, list_parts
from statutebook.pages.views import Href, Link, PageView
from statutebook.record import Case, Rule
from statutebook.text.order import natural_key

GIST_LENGTH = 160
SHORT_JUDGEMENT = 1500
"""In characters. A longer question or judgement stands in full on the case's own page alone."""


class JudgedWording(NamedTuple):
    """A rule as a case found it."""

    link: RuleLink
    """To the wording of that day, or to the rule if it was made later."""
    entry: int | None
    is_known: bool
    was_in_force: bool
    has_changed: bool
    removal: ChangeStatus | None
    """What has since taken it out of force."""
    since: Href | None
    """The comparison of that wording with the latest."""
    when_called: Href | None


class CaseLine(NamedTuple):
    link: CaseLink
    judge: str | None
    caller: str | None
    verdict: Verdict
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
    stage: CaseStage
    appellants: tuple[str, ...]
    panel: tuple[tuple[Link, str | None], ...]
    history: tuple[StepView, ...]
    arguments: tuple[ArgumentView, ...]


class CaseView(NamedTuple):
    line: CaseLine
    judge: Link | None
    caller: Link | None
    called: datetime.date | None
    is_dated: bool
    """The day of the judgement is known."""
    turn: Href
    question: SetText | None
    held: SetText | None
    rules: tuple[tuple[JudgedWording, SetText | None], ...]
    """Each with what was held for it."""
    law: Href | None
    is_placed_by_guess: bool
    """It has no date, in a record that has dates."""
    cites: tuple[tuple[CaseLink, Verdict], ...]
    cited_by: tuple[tuple[CaseLink, Verdict], ...]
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
    rules: tuple[tuple[str, RuleHead], ...]
    """Those that any case concerns, each with the name by which the filter knows it."""
    lines: tuple[tuple[CaseLine, tuple[tuple[str, RuleHead], ...]], ...]


def case_line(page: Describer, case: Case, *, in_full: bool = False) -> CaseLine:
    """`in_full` adds the rules, and the question and the judgement if they are short."""
    event, case_law = case.event, page.game.analysis.case_law

    def short(text: str | None) -> SetText | None:
        return _speech(page, case, text) if in_full and len(text or "") <= SHORT_JUDGEMENT else None

    return CaseLine(
        link=page.case(case),
        judge=case.judge,
        caller=case.caller,
        verdict=case_law.verdicts[case],
        date=dated(event),
        when=page.game.moment(case.turn),
        gist=opening_words(
            event.question or event.text or next(filter(None, case.rules.values()), None), GIST_LENGTH
        ),
        question=short(event.question),
        held=short(event.text),
        rules=tuple(_link(page, each) for each in case_law.concerns[case]) if in_full else (),
    )


def judged_wording(page: Describer, concern: Concern) -> JudgedWording:
    wording, rule = concern.wording, concern.rule
    is_known = bool(wording and wording.state.text is not None)
    query = f"?from={wording.index}&to={len(rule.history)}" if wording else ""
    is_comparable = is_known and concern.has_changed and rule.state.text is not None
    return JudgedWording(
        link=_link(page, concern),
        entry=wording.index if wording else None,
        is_known=is_known,
        was_in_force=concern.was_in_force,
        has_changed=concern.has_changed,
        removal=change_status(rule.removal) if rule.removal and concern.was_in_force else None,
        since=page.to.rule(rule, query) if is_comparable else None,
        when_called=page.to.entry(concern.when_called) if concern.when_called else None,
    )


def _link(page: Describer, concern: Concern) -> RuleLink:
    then = concern.rule.after_event(concern.case.placed.order)
    if not (then and concern.wording):
        return page.rule(concern.rule)
    return RuleLink(page.game.head(then, concern.case.turn), page.to.entry(concern.wording))


def case_page(game: GameContext, cases: Numbered[Case], case: Case) -> PageView:
    page, event = Describer(game, game.page_names[case]), case.event
    before, after = cases.neighbours(case)
    case_law, day = game.analysis.case_law, event.date or event.called
    has_days = game.record.turn_dates.get(case.turn) is not None
    view = CaseView(
        line=case_line(page, case),
        judge=page.player(case.judge) if case.judge else None,
        caller=page.player(case.caller) if case.caller else None,
        called=event.called,
        is_dated=event.date is not None,
        turn=page.to.turn(case.turn, f"#{case.placed.anchor}"),
        question=_speech(page, case, event.question),
        held=_speech(page, case, event.text),
        rules=tuple(
            (judged_wording(page, each), None if each.held == event.text else _speech(page, case, each.held))
            for each in case_law.concerns[case]
        ),
        law=page.to.in_game("law", f"?at={day if day and has_days else case.turn}")
        if "law" in game.tabs
        else None,
        is_placed_by_guess=not day and event.date_note is not None,
        cites=tuple((page.case(each), case_law.verdicts[each]) for each in case_law.cites[case]),
        cited_by=tuple(
            (page.case(each), case_law.verdicts[each]) for each in case_law.cited_by.get(case, ())
        ),
        history=_history(event),
        arguments=_arguments(page, case, event),
        appeals=tuple(_appeal(page, case, stage) for stage in case_law.verdicts[case].appeals),
        before=page.case(before) if before else None,
        after=page.case(after) if after else None,
        url=event.url,
        source=page.source(event),
    )
    return page.page("game/case", view)


def case_lists(game: GameContext, numbered: Numbered[Case]) -> Iterator[PageView]:
    cases, case_law = game.record.cases, game.analysis.case_law
    verdicts = sorted({game.templates.words.say(each) for each in case_law.verdicts.values()})
    rules = {
        rule: (rule_filter(game, rule), game.last_head(rule))
        for rule in game.record.rules
        if rule in case_law.of_rule
    }
    judges = sorted({case.judge for case in cases if case.judge}, key=natural_key)
    for name, part in numbered.parts.items():
        page = Describer(game, name)
        lines = tuple(
            (case_line(page, case), tuple(rules[each.rule] for each in case_law.concerns[case]))
            for case in part
        )
        offered = tuple(rules[rule] for rule in sorted(rules, key=lambda rule: natural_key(rules[rule][0])))
        view = CaseListView(
            len(cases), list_parts(page.to, numbered.spans), tuple(verdicts), tuple(judges), offered, lines
        )
        yield page.page("game/cases", view)


def rule_filter(game: GameContext, rule: Rule) -> str:
    """Unlike its number, the name of its page is no other rule's."""
    return game.rule_paths[rule].removeprefix("rules/")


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


def _appeal(page: Describer, case: Case, stage: CaseStage) -> CaseAppealView:
    appeal = case.event.appeals[(stage.appeal or 0) - 1]
    panel = tuple((page.player(name), opinion) for name, opinion in appeal.panel.items())
    return CaseAppealView(
        appeal.id, stage, appeal.appellants, panel, _history(appeal), _arguments(page, case, appeal)
    )
