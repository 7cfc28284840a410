"""A record with the analyses that several pages and exports share, each made once."""

from collections import Counter
from functools import cached_property

from statutebook.analysis.audit import Report, audit
from statutebook.analysis.authorship import Provenance, trace
from statutebook.analysis.course import Course
from statutebook.analysis.figures import Figures, count_figures
from statutebook.analysis.latest_changes import News, all_news
from statutebook.analysis.observations import Observation, observe
from statutebook.analysis.standings import Standing, standings, words_in_force
from statutebook.analysis.story import TurningPoint, tell
from statutebook.analysis.wordings import WordingPeriod, wording_periods
from statutebook.record import Motion, Record, Rule


class GameAnalysis:
    def __init__(self, record: Record) -> None:
        self.record = record
        self._wordings: dict[Rule, list[WordingPeriod]] = {}
        self.course = Course(record)
        self.citations = self.course.citations
        self.case_law = self.course.case_law
        self.numbers = self.citations.numbers

    def wordings(self, rule: Rule) -> list[WordingPeriod]:
        if rule not in self._wordings:
            self._wordings[rule] = list(wording_periods(self.record, rule))
        return self._wordings[rule]

    @cached_property
    def provenance(self) -> dict[Rule, Provenance]:
        return {rule: trace(rule) for rule in self.record.rules}

    @cached_property
    def words(self) -> Counter[str | None]:
        return words_in_force(traced for rule, traced in self.provenance.items() if rule.state.in_force)

    @cached_property
    def standings(self) -> list[Standing]:
        return standings(self.record, self.words)

    @cached_property
    def figures(self) -> Figures:
        return count_figures(self.course)

    @cached_property
    def news(self) -> list[list[News]]:
        return all_news(self.record)

    @cached_property
    def story(self) -> list[TurningPoint]:
        return tell(self.course)

    @cached_property
    def audit(self) -> Report:
        return audit(self.record, self.course)

    @cached_property
    def observations(self) -> list[Observation]:
        return observe(self.course)

    @cached_property
    def cited_by(self) -> dict[Rule, list[Rule]]:
        return self.citations.citing_rules

    @cached_property
    def failed_motions(self) -> dict[Rule, list[Motion]]:
        """For each rule, the motions that were aimed at it and left no lasting change in it."""
        failed: dict[Rule, list[Motion]] = {}
        for motion in self.record.motions:
            changed = {entry.rule for entry in motion.changes if entry.is_adoption}
            if motion.outcome != "undecided" and (motion.kind != "enact" or not changed):
                for target in filter(None, motion.targets.values()):
                    if target.rule not in changed:
                        failed.setdefault(target.rule, []).append(motion)
        return failed
