"""All that one game adds to the archive, in parts that can be made in any order and in any process."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import TypeVar

from statutebook.pages.game.cases import case_lists, case_page
from statutebook.pages.game.context import GameContext
from statutebook.pages.game.floor import FloorPages
from statutebook.pages.game.labels import label_pages
from statutebook.pages.game.law_data import law_data_tasks
from statutebook.pages.game.missing import no_log_page
from statutebook.pages.game.motion_words import motion_words
from statutebook.pages.game.numbered import Numbered
from statutebook.pages.game.proposals import proposal_lists, proposal_page
from statutebook.pages.game.recent import recent_feed, recent_pages
from statutebook.pages.game.rulebook import rulebook
from statutebook.pages.game.rules import RulePages
from statutebook.pages.game.statute import statute_pages
from statutebook.pages.game.timeline import timeline_page
from statutebook.pages.game.transcript import Transcript
from statutebook.pages.game.turns import turn_page
from statutebook.pages.reports.audit import audit_page
from statutebook.pages.reports.observations import observations_page
from statutebook.pages.reports.sources import sources_page
from statutebook.pages.reports.standings import standings_pages
from statutebook.pages.views import DataFile, PageView, VersionedFile

Task = Callable[[], Iterable[PageView | DataFile | VersionedFile]]
Subject = TypeVar("Subject")

PAGES_IN_A_TASK = 40


def game_tasks(game: GameContext) -> list[Task]:
    record = game.record
    if record.game.log is None:
        return [lambda: [no_log_page(game)], partial(_reports, game)]
    floor, rules = FloorPages(game), RulePages(game)
    proposals = Numbered(game, "proposals", record.motions if game.has_proposal_pages else [])
    cases = Numbered(game, "cases", record.cases)
    transcript = Transcript(game)
    turns = [
        (index, floor.page_of_turn[turn.number], transcript.page_of_turn.get(turn.number))
        for index, turn in enumerate(record.turns)
    ]
    return [
        partial(_reports, game),
        partial(_law, game),
        *law_data_tasks(game),
        partial(_floor, game, floor),
        partial(proposal_lists, game, proposals),
        partial(case_lists, game, cases),
        partial(label_pages, game, transcript),
        *(partial(map, transcript.page, [name]) for name in transcript.parts),
        rules.renumbered_pages,
        *_in_batches(rules.page, record.rules),
        *_in_batches(lambda turn: turn_page(game, *turn), turns),
        *_in_batches(partial(proposal_page, game, proposals), proposals.in_order),
        *_in_batches(partial(case_page, game, cases), cases.in_order),
    ]


def _in_batches(make: Callable[[Subject], PageView], subjects: Sequence[Subject]) -> Iterator[Task]:
    for start in range(0, len(subjects), PAGES_IN_A_TASK):
        yield partial(map, make, subjects[start : start + PAGES_IN_A_TASK])


def _law(game: GameContext) -> Iterator[PageView | DataFile]:
    yield from statute_pages(game)
    yield rulebook(game)
    if "law" in game.tabs:
        yield timeline_page(game)
    if "changes" in game.tabs:
        yield from recent_pages(game)
        yield recent_feed(game)


def _floor(game: GameContext, floor: FloorPages) -> Iterator[PageView | DataFile]:
    yield from map(floor.page, floor.parts)
    if game.record.motions:
        yield motion_words(game)


def _reports(game: GameContext) -> Iterator[PageView]:
    if "observations" in game.tabs:
        yield observations_page(game)
    if "standings" in game.tabs:
        yield from standings_pages(game)
    if "audit" in game.tabs:
        yield audit_page(game)
    if "sources" in game.tabs:
        yield sources_page(game)
