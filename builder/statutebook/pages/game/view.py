"""What every template of a game works with: the record, its addresses, and its texts as HTML."""

from functools import cached_property, partial
from typing import Any

from markupsafe import Markup

from statutebook.analysis import outcomes
from statutebook.analysis.citations import Citation, find_citations
from statutebook.analysis.game_analysis import GameAnalysis
from statutebook.analysis.words import sentence
from statutebook.pages.addresses import GAME, Addresses, paths_by_rule
from statutebook.pages.escaping import html_text
from statutebook.pages.lawtext import Linker, Wrap, law_html, redline_html, speech_html
from statutebook.pages.page import Page, make_page
from statutebook.record import Appeal, Entry, Motion, PlacedEvent, Rule, RuleState
from statutebook.text.layout import clause_anchor, clauses_of


class GameView:
    change_label = staticmethod(outcomes.change_label)
    purpose = staticmethod(outcomes.purpose)
    why_no_effect = staticmethod(outcomes.why_no_effect)
    why_unchanged = staticmethod(outcomes.why_unchanged)

    def __init__(self, analysis: GameAnalysis, addresses: Addresses, slug: str) -> None:
        self.analysis = analysis
        self.record = record = analysis.record
        self.game = record.game
        self.info = record.game.info
        self.to = addresses
        self.slug = slug
        self.period = record.period
        self.turn_name = record.turn_name
        self.outcome = outcomes.game_outcome(record)
        self.end = len(record.game.events)
        """The moment after the last event."""
        self.rule_paths = paths_by_rule(record.rules)

    @cached_property
    def tabs(self) -> dict[str, str]:
        """The game's main pages. Those with nothing to show are left out."""
        record = self.record
        pages = (
            ("index", "Statute", True),
            ("floor", "Floor", record.turns),
            ("law", "Timeline", record.rules and record.turns),
            ("observations", "Observations", record.turns or self.game.commentary),
            ("standings", "Standings", record.players or record.terms or record.deals),
            ("audit", "Audit", self.game.log),
        )
        return {name: label for name, label, has_content in pages if has_content}

    def page(self, path: str, title: str, description: str, template: str, /, **view: Any) -> Page:
        full_title = f"{title} · {self.game.title}" if title else self.game.title
        address = f"games/{self.slug}/{path}"
        return make_page(self.to, address, full_title, description, f"game/{template}", g=self, **view)

    def turn_title(self, number: int) -> str:
        return sentence(self.turn_name(number))

    def turn_url(self, number: int, suffix: str = "") -> Markup:
        return self.to.in_game(f"turns/{number}", suffix)

    def event_url(self, placed: PlacedEvent) -> Markup:
        return self.turn_url(placed.turn, "" if placed.implied else f"#e{placed.order}")

    def motion_url(self, motion: Motion) -> Markup:
        return self.turn_url(motion.turn, f"#m{motion.index}")

    def appeal_url(self, appeal: Appeal) -> Markup:
        return self.turn_url(appeal.turn, f"#a{appeal.index}")

    def rule_url(self, rule: Rule, suffix: str = "") -> Markup:
        return self.to.in_game(self.rule_paths[rule], suffix)

    def entry_url(self, entry: Entry) -> Markup:
        return self.rule_url(entry.rule, f"#v{entry.index}")

    def rule_anchor(self, rule: Rule) -> str:
        return f"r-{self.rule_paths[rule].removeprefix('rules/')}"

    def file_url(self, name: str) -> Markup:
        return Markup(GAME + name)

    def law(self, text: str, moment: int, own: Entry | None = None, *, anchors: bool = False) -> Markup:
        return law_html(text, self._linker(moment, own), anchors=anchors)

    def redline(self, old: str, new: str, moment: int, own: Entry | None = None) -> Markup:
        return redline_html(old, new, self._linker(moment, own))

    def speech(self, text: str, moment: int) -> Markup:
        return speech_html(text, self._linker(moment, None))

    def _linker(self, moment: int, own: Entry | None) -> Linker:
        return partial(self._links, moment, own)

    def _links(self, moment: int, own: Entry | None, text: str) -> list[Wrap]:
        return [self._link(citation, moment, own) for citation in find_citations(text, self.analysis.numbers)]

    def _link(self, citation: Citation, moment: int, own: Entry | None) -> Wrap:
        """To the wording of `moment`. `own` is the rule whose text this is, as it may number its own parts."""
        target = self.record.rule_numbered(citation.number, moment)
        end, anchor = citation.end, None
        in_full = (citation.number, *citation.clause)
        for holder, path in ((target, in_full), (target, citation.clause), (own, in_full)):
            if holder and (citation.clause or not target) and _clause(holder.state, clause_anchor(path)):
                target, end, anchor = holder, citation.clause_end, clause_anchor(path)
                break
        if target is None:
            return Wrap(
                citation.start, end, '<span class="cite missing" title="No such rule at the time">', "</span>"
            )
        # Clause anchors are in the present text, so a clause reworded since is reached through its history entry.
        is_present = anchor and _clause(target.state, anchor) == _clause(target.rule.state, anchor)
        url = self.rule_url(target.rule, f"#{anchor}") if is_present else self.entry_url(target)
        marks = 'class="cite"'
        if not target.state.in_force and (own is None or own.rule is not target.rule):
            marks = (
                f'class="cite repealed" title="Out of force since {html_text(self.turn_name(target.turn))}"'
            )
        return Wrap(citation.start, end, f'<a {marks} href="{url}">', "</a>")


def _clause(state: RuleState, anchor: str) -> object:
    return clauses_of(state.text or "").get(anchor)
