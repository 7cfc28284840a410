"""A rule's page: its text, who wrote it, and its history."""

import html
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple
from urllib.parse import urlencode

from statutebook.analysis.authorship import words_by_origin
from statutebook.analysis.moments import Moment
from statutebook.analysis.statuses import (
    ChangeStatus,
    Purpose,
    Rewordings,
    change_status,
    motion_purpose,
    rewordings,
)
from statutebook.events import Number
from statutebook.pages.charts.axes import COLOURS
from statutebook.pages.game.cases import CaseLine, JudgedWording, case_line, judged_wording, rule_filter
from statutebook.pages.game.changes import ChangeView, change_view, latest_wording
from statutebook.pages.game.context import GameContext
from statutebook.pages.game.debate import Saying, appeal_sayings
from statutebook.pages.game.describing import Describer, opening_words
from statutebook.pages.game.law_data import INDEX
from statutebook.pages.game.motions import MotionState, motion_state
from statutebook.pages.lawtext import AuthorMark, SetText
from statutebook.pages.naming import RuleHead, RuleLink
from statutebook.pages.slugs import unique_slugs
from statutebook.pages.views import Href, PageView
from statutebook.record import Entry, Motion, Rule

LONG_HISTORY = 100_000
"""In characters over all wordings. In a longer history, redlines leave out most of what did not change."""


class Author(NamedTuple):
    name: str | None
    colour: int
    words: int
    is_inferred: bool
    """Some of the words are theirs only by an inferred link."""


class FailedMotion(NamedTuple):
    when: Moment
    href: Href
    by: str | None
    purpose: Purpose
    state: MotionState


class Namesake(NamedTuple):
    link: RuleLink
    since: Moment


class HistoryEntry(NamedTuple):
    number: int
    change: ChangeView
    grounds: tuple[Saying, ...]
    """The challenge and the ballots, for a reversal on appeal."""
    is_comparable: bool
    page: Href | None
    """Its own, by which it is cited."""


class RuleView(NamedTuple):
    head: RuleHead
    summary: str | None
    law: str | None
    section: str | None
    is_starting: bool
    above: tuple[RuleLink, ...]
    """The rules that it stands under, the topmost first."""
    removal: ChangeStatus | None
    mutable: bool | None
    power: Number | None
    former_numbers: tuple[str, ...]
    rewordings: Rewordings
    text: SetText | None
    is_known: bool
    below: tuple[RuleLink, ...]
    precedents: Href | None
    namesakes: tuple[Namesake, ...]
    authors: tuple[Author, ...]
    authorship: SetText | None
    cases: tuple[tuple[CaseLine, JudgedWording], ...]
    all_cases: Href
    failed: tuple[FailedMotion, ...]
    cited_by: tuple[tuple[RuleLink, bool], ...]
    """Each with whether it is in force."""
    wordings: Href
    """The data from which a script compares entries."""
    history: tuple[HistoryEntry, ...]
    """Oldest first."""


class RenumberedView(NamedTuple):
    number: str
    now: RuleLink


class RulePages:
    def __init__(self, game: GameContext) -> None:
        self.game = game
        rules = game.record.rules
        self.holders: dict[str, list[Rule]] = {}
        """Every rule that has borne each number."""
        for rule in rules:
            for number in (rule.number, *rule.former_numbers):
                self.holders.setdefault(number, []).append(rule)
        self.children: dict[Rule | None, list[Rule]] = {}
        for provision in game.record.arrangement.statute().values():
            self.children.setdefault(provision.parent, []).append(provision.rule)

    def page(self, rule: Rule) -> PageView:
        game, state, analysis = self.game, rule.state, self.game.analysis
        page = Describer(game, game.rule_paths[rule])
        authors = _authors(game, rule)
        is_long = sum(len(entry.state.text or "") for entry in rule.history) > LONG_HISTORY
        view = RuleView(
            head=game.last_head(rule),
            summary=opening_words(state.text, 200),
            law=state.law,
            section=state.section,
            is_starting=rule.is_starting,
            above=tuple(page.rule(each) for each in self._above(rule)),
            removal=change_status(rule.removal) if rule.removal else None,
            mutable=state.mutable if state.in_force else None,
            power=state.power,
            former_numbers=tuple(rule.former_numbers),
            rewordings=rewordings(rule),
            text=latest_wording(page, rule.history[-1], anchors=True),
            is_known=state.text is not None,
            below=tuple(page.rule(each) for each in self.children.get(rule, ())),
            precedents=page.precedents(state.text),
            namesakes=tuple(
                Namesake(page.rule(other), game.moment(other.history[0].turn))
                for other in self.holders[rule.number]
                if other is not rule
            ),
            authors=tuple(authors.values()),
            authorship=_authorship(page, rule, authors) if authors else None,
            cases=tuple(_cases(page, rule)),
            all_cases=page.to.in_game("cases/index", "?" + urlencode({"rule": rule_filter(game, rule)})),
            failed=tuple(_failed(page, motion) for motion in analysis.failed_motions.get(rule, ())),
            cited_by=tuple(
                (page.rule(other), other.state.in_force) for other in analysis.cited_by.get(rule, ())
            ),
            wordings=page.to.download(INDEX),
            history=tuple(_history_entry(page, entry, is_long) for entry in rule.history),
        )
        return page.page("game/rule", view)

    def renumbered_pages(self) -> Iterator[PageView]:
        """A former number leads to its last bearer, unless another rule bears it now."""
        game = self.game
        taken = [path.removeprefix("rules/") for path in game.rule_paths.values()]
        free = [
            number for number, rules in self.holders.items() if all(rule.number != number for rule in rules)
        ]
        for number, slug in zip(free, unique_slugs(taken + free)[len(taken) :], strict=True):
            page = Describer(game, f"rules/{slug}")
            yield page.page("game/renumbered", RenumberedView(number, page.rule(self.holders[number][-1])))

    def _above(self, rule: Rule) -> list[Rule]:
        above: list[Rule] = []
        while (
            parent := self.game.record.arrangement.parent(above[0] if above else rule)
        ) and parent not in above:
            above.insert(0, parent)
        return above


def _authors(game: GameContext, rule: Rule) -> dict[str | None, Author]:
    if all(entry.cause is None for entry in rule.history):
        return {}
    words: Counter[str | None] = Counter()
    inferred = set()
    for origin, count in words_by_origin(game.analysis.provenance[rule]).items():
        if origin and origin.cause:
            words[origin.by] += count
            inferred |= {origin.by} if origin.link_inferred else set()
    return {
        name: Author(name, rank % COLOURS, count, name in inferred)
        for rank, (name, count) in enumerate(words.most_common())
    }


def _authorship(page: Describer, rule: Rule, authors: dict[str | None, Author]) -> SetText:
    note = page.game.templates.macros("parts/rule_panels").passage_note
    marks = {
        entry.index: AuthorMark(
            classes=f"by c{authors[entry.by].colour}",
            href=page.to.motion(entry.motion) if entry.motion else page.to.event(entry.placed),
            note=html.unescape(note(entry.by, page.game.moment(entry.turn), entry.link_inferred)),
        )
        for entry in words_by_origin(page.game.analysis.provenance[rule])
        if entry and entry.cause
    }
    return page.texts.authorship(rule, marks)


def _cases(page: Describer, rule: Rule) -> Iterator[tuple[CaseLine, JudgedWording]]:
    for concern in page.game.analysis.case_law.of_rule.get(rule, ()):
        case, line = concern.case, case_line(page, concern.case, in_full=True)._replace(rules=())
        if concern.held and concern.held != case.event.text:
            line = line._replace(question=None, held=page.texts.speech(concern.held, case.placed.order))
        yield line, judged_wording(page, concern)


def _failed(page: Describer, motion: Motion) -> FailedMotion:
    when, href = page.game.moment(motion.turn), page.to.motion(motion)
    return FailedMotion(when, href, motion.by, motion_purpose(motion), motion_state(motion))


def _history_entry(page: Describer, entry: Entry, brief: bool) -> HistoryEntry:
    appeal = entry.placed.appeal
    return HistoryEntry(
        number=entry.index,
        change=change_view(page, entry, worded=len(entry.rule.history) > 1, brief=brief),
        grounds=appeal_sayings(page, appeal) if appeal else (),
        is_comparable=entry.state.text is not None,
        page=page.to.in_game(names[0]) if (names := page.game.wording_names.get(entry)) else None,
    )
