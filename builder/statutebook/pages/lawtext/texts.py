"""Making the values for a game's texts, with their citations resolved for one page."""

from collections.abc import Mapping

from statutebook.analysis.citations import Cited
from statutebook.analysis.game_analysis import GameAnalysis
from statutebook.analysis.moments import moment as moment_of
from statutebook.pages.lawtext.values import (
    AuthorMark,
    Authorship,
    Commentary,
    Destination,
    Destinations,
    PlayersText,
    Redline,
)
from statutebook.pages.links import GameLinks
from statutebook.record import Entry, Rule

_NOWHERE = Destinations()


class Texts:
    """A `moment` is the order of the event as of which a text cites, and `own` the entry whose wording it is."""

    def __init__(self, analysis: GameAnalysis, to: GameLinks) -> None:
        self.analysis = analysis
        self.citations = analysis.citations
        self.to = to
        self.language = analysis.record.game.info.language

    def law(self, text: str, moment: int, own: Entry | None = None, *, anchors: bool = False) -> PlayersText:
        return PlayersText(text, "law", self._destinations(text, moment, own), self.language, anchors)

    def speech(self, text: str, moment: int) -> PlayersText:
        return PlayersText(text, "speech", self._destinations(text, moment), self.language)

    def verbatim(self, text: str, moment: int) -> PlayersText:
        """Plain text, such as e-mail, in which nothing but a quotation is markup."""
        return PlayersText(text, "mail", self._destinations(text, moment), self.language)

    def redline(
        self, old: str, new: str, moment: int, own: Entry | None = None, *, brief: bool = False
    ) -> Redline:
        return Redline(old, new, self._destinations(new, moment, own), self.language, brief)

    def commentary(self, text: str) -> Commentary:
        return Commentary(text, _only_links(self._destinations(text, len(self.analysis.record.game.events))))

    def authorship(self, rule: Rule, marks: Mapping[int, AuthorMark]) -> Authorship:
        """`marks` is by the index of an entry. The words of other entries are left plain."""
        runs = self.analysis.provenance[rule].runs
        return Authorship(rule.state.text or "", runs, tuple(marks.items()), self.language)

    def _destinations(self, text: str, moment: int, own: Entry | None = None) -> Destinations:
        citations = self.citations
        found, targets = citations.find(text), citations.links_in(text)
        if not (found or targets or own):
            return _NOWHERE
        cited = {
            (each.number, *each.clause): self._destination(
                citations.cited(each.number, each.clause, moment, own), own
            )
            for each in found
        }
        linked = tuple(
            (target, self._destination(Cited(entry), own))
            for target in targets
            if (entry := citations.linked(target, moment))
        )
        own_page = str(self.to.rule(own.rule)) if own and own.rule.state.text == text else None
        if not (cited or linked or own_page):
            return _NOWHERE
        numbers = tuple(number for number, *_ in cited if number in citations.numbers)
        known = tuple(each for each in cited.items() if each[1].href or self.citations.knows_every_rule)
        return Destinations(citations.style, numbers, known, linked, own_page)

    def _destination(self, cited: Cited | None, own: Entry | None) -> Destination:
        if cited is None:
            return Destination(None)
        entry = cited.entry
        # Clause anchors are in the present text, so a clause reworded since is reached through its history entry.
        href = (
            self.to.rule(entry.rule, f"#{cited.anchor}") if cited.is_in_present_text else self.to.entry(entry)
        )
        is_gone = not entry.state.in_force and (own is None or own.rule is not entry.rule)
        return Destination(
            str(href), bool(cited.anchor), moment_of(self.analysis.record, entry.turn) if is_gone else None
        )


def _only_links(destinations: Destinations) -> Destinations:
    """Without the remarks on rules that are missing or out of force."""
    return destinations._replace(
        cited=tuple((key, Destination(*each[:2])) for key, each in destinations.cited if each.href),
        linked=tuple((key, Destination(*each[:2])) for key, each in destinations.linked),
    )
