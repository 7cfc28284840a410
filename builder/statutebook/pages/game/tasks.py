"""All that one game adds to the archive, in parts that can be made in any order and in any process."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator
from functools import cached_property, partial
from itertools import chain
from typing import NamedTuple

from statutebook.pages.game.cases import case_lists, case_page
from statutebook.pages.game.citation import citation_data
from statutebook.pages.game.context import GameContext
from statutebook.pages.game.floor import FloorPages
from statutebook.pages.game.labels import label_pages
from statutebook.pages.game.law_data import law_data_tasks
from statutebook.pages.game.missing import no_log_page
from statutebook.pages.game.motion_words import MOTION_WORDS, motion_words
from statutebook.pages.game.numbered import Numbered
from statutebook.pages.game.proposals import proposal_lists, proposal_page
from statutebook.pages.game.recent import recent_feed, recent_pages
from statutebook.pages.game.rulebook import rulebook
from statutebook.pages.game.rules import RulePages
from statutebook.pages.game.statute import statute_pages
from statutebook.pages.game.timeline import timeline_page
from statutebook.pages.game.transcript import Transcript
from statutebook.pages.game.turns import turn_page
from statutebook.pages.game.wordings import wording_pages
from statutebook.pages.reports.audit import audit_page
from statutebook.pages.reports.observations import observations_page
from statutebook.pages.reports.sources import sources_page
from statutebook.pages.reports.standings import standings_pages
from statutebook.pages.views import DataFile, PageView
from statutebook.record import Rule

GameFile = PageView | DataFile


class Task(NamedTuple):
    make: Callable[[], Iterable[GameFile]]
    names: Collection[str] = ()
    """Those of its files in the game's folder, where that is known before they are made."""


class GameFiles:
    def __init__(self, game: GameContext) -> None:
        self.game = game
        self._sections: dict[str, Callable[[], Iterable[Task]]] = {
            "observations": partial(self._tab, "observations", observations_page),
            "audit": partial(self._tab, "audit", audit_page),
            "sources": partial(self._tab, "sources", sources_page),
            "law": partial(self._tab, "law", timeline_page),
            "standings": lambda: [Task(partial(standings_pages, game))] * ("standings" in game.tabs),
            "index": lambda: [self._one("index", no_log_page)],
        }
        """By the word with which their files' names begin."""
        if game.record.game.log:
            self._sections |= {
                "index": self._statute,
                "changes": self._changes,
                "citation": lambda: [Task(lambda: [citation_data(game)])],
                "wordings": self._wordings,
                "floor": lambda: self._each(self._floor.page, self._floor.parts),
                "labels": lambda: [Task(partial(label_pages, game, self._transcript))],
                "transcript": lambda: self._each(self._transcript.page, self._transcript.parts),
                "rules": self._rules,
                "turns": self._turns,
                "proposals": self._proposals,
                "cases": self._cases,
            }

    def tasks(self) -> list[Task]:
        return [task for section in self._sections.values() for task in section()]

    def named(self, name: str) -> GameFile | None:
        """Makes one file, such as "rules/202", and as little else as it can."""
        word = re.split("[^a-z]", name)[0]
        section = self._sections.get({"statute": "index", "feed": "changes"}.get(word, word))
        tasks = list(section()) if section else []
        likely = [task for task in tasks if name in task.names] or [task for task in tasks if not task.names]
        files = chain.from_iterable(task.make() for task in likely)
        return next((file for file in files if file.path == f"{self.game.folder}/{name}"), None)

    @cached_property
    def _floor(self) -> FloorPages:
        return FloorPages(self.game)

    @cached_property
    def _transcript(self) -> Transcript:
        return Transcript(self.game)

    def _one(self, name: str, make: Callable[[GameContext], GameFile]) -> Task:
        return Task(lambda: [make(self.game)], [name])

    def _each(self, make: Callable[[str], PageView], names: Iterable[str]) -> list[Task]:
        return [Task(partial(map, make, [name]), [name]) for name in names]

    def _tab(self, name: str, make: Callable[[GameContext], PageView]) -> list[Task]:
        return [self._one(name, make)] if name in self.game.tabs else []

    def _statute(self) -> list[Task]:
        return [
            Task(partial(statute_pages, self.game)),
            self._one(self.game.addresses.statute_file, rulebook),
        ]

    def _changes(self) -> list[Task]:
        def files() -> Iterator[GameFile]:
            yield from recent_pages(self.game)
            yield recent_feed(self.game)

        return [Task(files)] if "changes" in self.game.tabs else []

    def _wordings(self) -> Iterator[Task]:
        yield from (Task(make, [name]) for name, make in law_data_tasks(self.game))
        if self.game.record.motions:
            yield self._one(MOTION_WORDS, motion_words)

    def _rules(self) -> Iterator[Task]:
        game, pages = self.game, RulePages(self.game)

        def files(rule: Rule) -> Iterator[PageView]:
            """They show the same redlines, which are remembered only for a while."""
            yield pages.page(rule)
            yield from wording_pages(game, rule)

        yield Task(pages.renumbered_pages)
        for rule, name in game.rule_paths.items():
            wordings = (each for entry in rule.history for each in game.wording_names.get(entry, ()))
            yield Task(partial(files, rule), [name, *wordings])

    def _turns(self) -> list[Task]:
        turns, floor, transcript = self.game.record.turns, self._floor, self._transcript
        places = {f"turns/{turn.number}": place for place, turn in enumerate(turns)}

        def page(name: str) -> PageView:
            number = turns[places[name]].number
            return turn_page(
                self.game, places[name], floor.page_of_turn[number], transcript.page_of_turn.get(number)
            )

        return self._each(page, places)

    def _proposals(self) -> Iterator[Task]:
        game = self.game
        numbered = Numbered(game, "proposals", game.record.motions if game.has_proposal_pages else [])
        motions = {game.page_names[motion]: motion for motion in numbered.in_order}
        yield Task(partial(proposal_lists, game, numbered))
        yield from self._each(lambda name: proposal_page(game, numbered, motions[name]), motions)

    def _cases(self) -> Iterator[Task]:
        game = self.game
        numbered = Numbered(game, "cases", game.record.cases)
        cases = {game.page_names[case]: case for case in numbered.in_order}
        yield Task(partial(case_lists, game, numbered))
        yield from self._each(lambda name: case_page(game, numbered, cases[name]), cases)
