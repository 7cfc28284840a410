"""Turning commits, one at a time, into a log. What a commit adds never depends on a later one."""

import re
from collections.abc import Iterator
from typing import Any

from statutebook import events as ev
from statutebook.importers.git import Commit, Files, Repository
from statutebook.importers.likeness import share, words
from statutebook.importers.messages import Message, read_message
from statutebook.importers.reading import Reader
from statutebook.importers.settings import Settings
from statutebook.importers.shapes.rule import Ruleset, Unreadable
from statutebook.importers.shapes.scoreboard import read_scoreboard
from statutebook.importers.standings import Standings
from statutebook.importers.statute import Statute
from statutebook.importers.succession import successors

_SWEEPING = re.compile(r"(?i)\b(?:repeal|reset|restart|new (?:game|round|era|ruleset))")
_PATIENCE = 3
"""A loss of most rules is believed when this many revisions in a row show it."""


class Chronicle:
    def __init__(self, repository: Repository, settings: Settings, documents: set[str]) -> None:
        self.repository = repository
        self.settings = settings
        self.reader = Reader(repository, documents, settings.options.heading)
        self.statute = Statute(settings.options.renumberings)
        self.standings = Standings(settings)
        self.events: list[ev.Event] = []
        self.false_starts: list[tuple[Commit, Files, list[str]]] = []
        """The revisions before the first that has rules, with their faults."""
        self.coincidences: set[tuple[str, str]] = set()
        """Each number that left in a commit, with each that arrived in it."""
        self.has_scores = False
        self._scoreboard: Files = {}
        self._doubts = 0

    def add(self, commit: Commit, rules: Files | None, scores: Files | None) -> None:
        """`rules` and `scores` are None where the commit leaves them alone."""
        if scores is not None:
            self._scoreboard = scores
        if not self.events:
            if rules:
                self._begin(commit, rules)
            return
        message = read_message(commit, self.statute.numbers)
        events = [
            *(self._rule_events(commit, message, rules) if rules is not None else ()),
            *(self._score_events(commit) if scores is not None else ()),
        ]
        if events:
            self.events += [ev.NewTurn(title=message.summary or None, **self._origin(commit)), *events]

    def _begin(self, commit: Commit, files: Files) -> None:
        reading = self.reader.read(files, {})
        if not reading.rules:
            self.false_starts.append((commit, files, reading.faults))
            return
        self.events.append(ev.Start(rules=self.statute.begin(reading.rules), **self._origin(commit)))
        for earlier, stub, faults in self.false_starts:
            # A README that had no rules yet is no gap, but one that had these rules in another form is.
            if self._still_holds(stub, reading.rules) or None in map(self.repository.text, stub.values()):
                self.events.extend(self._gap(earlier, fault) for fault in faults)
        self.events.extend(self._gap(commit, fault) for fault in reading.faults)
        self.events.extend(self._score_events(commit))

    def _rule_events(self, commit: Commit, message: Message, files: Files) -> Iterator[ev.Event]:
        if not files:
            yield self._gap(commit, "The rules are missing from the repository")
            return
        old = self.statute.rules
        reading = self.reader.read(files, old)
        yield from (self._gap(commit, fault) for fault in reading.faults)
        new = reading.rules
        moves = successors(old, new, message.summary, self.settings.options.renumberings)
        lost = {number: rule for number, rule in old.items() if number not in new and number not in moves}
        # Headings in a README can pass for unnumbered rules until the real ones arrive.
        gains_numbers = not any(rule.is_numbered for rule in old.values()) and any(
            rule.has_long_number for rule in new.values()
        )
        is_loss = len(lost) > max(1, len(old) / 2) and not gains_numbers
        if is_loss and not self._believes_loss(commit, message, files, lost):
            yield self._gap(commit, f"{len(lost)} of the {len(old)} rules cannot be found")
            return
        self._doubts = 0
        self.coincidences |= {(was, now) for was in old.keys() - new for now in new.keys() - old} | set(
            moves.items()
        )
        cause = {"proposal": message.proposal, "proposal_title": message.title}
        if not any(cause.values()):
            cause = {"reason": message.summary or None}
        yield from self.statute.revise(new, moves, self._origin(commit) | cause)

    def _believes_loss(self, commit: Commit, message: Message, files: Files, lost: Ruleset) -> bool:
        if commit.id.startswith(self.settings.options.accept):
            return True
        if self._still_holds(files, lost):
            return False
        self._doubts += 1
        return self._doubts >= _PATIENCE or bool(_SWEEPING.search(message.summary))

    def _still_holds(self, files: Files, rules: Ruleset) -> bool:
        """Whether most of `rules` are there in the files, although their headings were not recognised."""
        source = " ".join(" ".join(words(self.repository.text(blob) or "")) for blob in files.values())
        openings = {" ".join(words(rule.text)[:12]) for rule in rules.values()}
        return share(openings, {opening for opening in openings if opening and opening in source}) >= 0.5

    def _score_events(self, commit: Commit) -> Iterator[ev.Event]:
        for path, blob in self._scoreboard.items():
            try:
                board = read_scoreboard(self.repository.text(blob), path)
            except Unreadable as fault:
                if self.has_scores:
                    yield self._gap(commit, f"{path} {fault}")
            else:
                self.has_scores = True
                yield from self.standings.revise(board, self._origin(commit))

    def _gap(self, commit: Commit, reason: str) -> ev.Event:
        return ev.Pause(type="gap", reason=reason, **self._origin(commit))

    def _origin(self, commit: Commit) -> dict[str, Any]:
        return {"date": commit.date, "source": commit.id, "recorded_by": self.settings.name(commit.clerk)}
