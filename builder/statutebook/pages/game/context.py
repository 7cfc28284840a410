"""What the makers of one game's views share."""

from collections import Counter
from collections.abc import Sequence
from functools import cached_property

from statutebook.analysis.game_analysis import GameAnalysis
from statutebook.analysis.moments import Moment, moment
from statutebook.pages.addresses import Addresses, paths_by_rule, wording_names
from statutebook.pages.links import GameLinks
from statutebook.pages.naming import RuleHead, rule_head
from statutebook.pages.slugs import unique_slugs
from statutebook.pages.templating import Templates
from statutebook.pages.views import GameFrame, PageView, Tab
from statutebook.record import Case, Entry, Motion, Record, Rule

CROWDED_TURN = 12
"""With more motions than this in one turn, a game's motions get pages of their own."""
_SAID = ("speech", "note", "ballot", "motion")


class GameContext:
    def __init__(
        self,
        analysis: GameAnalysis,
        slug: str,
        addresses: Addresses,
        templates: Templates,
        base_url: str = "",
    ) -> None:
        """`base_url` is the archive's public address, ending in a slash, if it is known."""
        self.analysis = analysis
        self.record = record = analysis.record
        self.slug = slug
        self.folder = f"games/{slug}"
        self.addresses = addresses
        self.templates = templates
        self.base_url = base_url
        self.rule_paths = paths_by_rule(record.rules)
        is_crowded = max(Counter(motion.turn for motion in record.motions).values(), default=0) > CROWDED_TURN
        self.has_proposal_pages = is_crowded or any(
            each.event.prose or each.event.pull_request for each in record.motions
        )
        self.has_brief_turns = self.has_proposal_pages and (is_crowded or record.is_imported)
        """A turn's page then only lists its motions. Otherwise it tells them whole, among all else that was said."""
        self.page_names: dict[Rule | Motion | Case, str] = {}
        self.page_names.update(self.rule_paths.items())
        self._name_pages("proposals", record.motions if self.has_proposal_pages else [])
        self._name_pages("cases", record.cases)
        self._frames: dict[str, GameFrame] = {}
        self._moments: dict[int, Moment] = {}
        self._labels: dict[int, dict[Rule, str | None]] = {}

    @cached_property
    def tabs(self) -> list[str]:
        """The game's main pages. Those with nothing to show are left out."""
        record = self.record
        pages = {
            "index": True,
            "floor": record.turns,
            "transcript": _has_transcript(record),
            "labels": record.game.labels,
            "proposals/index": self.has_proposal_pages,
            "cases/index": record.cases,
            "law": record.rules and record.turns,
            "changes": any(entry.cause for entry in record.entries)
            or record.arrangement.introduction_changes,
            "observations": record.turns or record.game.commentary,
            "standings": record.players or record.terms or record.deals,
            "audit": record.game.log,
            "sources": record.game.log and record.game.info.sources and record.game.info.sources.read,
        }
        return [name for name, has_content in pages.items() if has_content]

    @cached_property
    def wording_names(self) -> dict[Entry, tuple[str, ...]]:
        """The entries that began a known wording or ended a rule have pages of their own."""
        rules = self.record.rules
        begun = {rule.history[each.entry - 1] for rule in rules for each in self.analysis.wordings(rule)}
        entries = [each for each in self.record.entries if each in begun or _ends_a_wording(each)]
        return wording_names(entries, self.rule_paths)

    @cached_property
    def log_hash(self) -> str:
        """Of the log as it is published."""
        assert self.record.game.log
        return self.record.game.log.sha256

    def links(self, name: str) -> GameLinks:
        """For the page at `name` in the game's folder, such as "floor" or "rules/202"."""
        return self.links_from(f"{self.folder}/{name}")

    def links_from(self, path: str) -> GameLinks:
        """For any page of the archive."""
        return GameLinks(self.folder, path, self.addresses, self.page_names, self.has_brief_turns)

    def page(self, to: GameLinks, template: str, view: object) -> PageView:
        folder = to.path.rpartition("/")[0]
        if folder not in self._frames:
            self._frames[folder] = self._frame(to)
        return PageView(to.path, template, view, self._frames[folder])

    def moment(self, turn: int) -> Moment:
        if turn not in self._moments:
            self._moments[turn] = moment(self.record, turn)
        return self._moments[turn]

    def head(self, entry: Entry, turn: int | None = None) -> RuleHead:
        """A rule's number and title, with the label that it had after `turn`: by default, the entry's own."""
        label = None
        if self.record.arrangement.has_labels:
            turn = entry.turn if turn is None else turn
            # A rule that went out of force in that turn is known by the label that it had before.
            label = self._labels_after(turn).get(entry.rule) or self._labels_after(max(turn - 1, 0)).get(
                entry.rule
            )
        return rule_head(entry.state.number, entry.state.title, label)

    def last_head(self, rule: Rule) -> RuleHead:
        """A label that follows from a place in the statute belongs to another rule once this one has left it."""
        label = (
            self._labels_after(self.record.last_turn).get(rule)
            if self.record.arrangement.has_labels
            else None
        )
        return rule_head(rule.number, rule.state.title, label)

    def _labels_after(self, turn: int) -> dict[Rule, str | None]:
        if turn not in self._labels:
            self._labels[turn] = {each.rule: each.label for each in self.record.statute_after(turn)}
        return self._labels[turn]

    def _name_pages(self, folder: str, subjects: Sequence[Motion | Case]) -> None:
        slugs = unique_slugs(each.id or f"no-{each.index}" for each in subjects)
        for subject, slug in zip(subjects, slugs, strict=True):
            self.page_names[subject] = f"{folder}/{slug}"

    def _frame(self, to: GameLinks) -> GameFrame:
        game = self.record.game
        return GameFrame(
            title=game.title,
            period=self.record.period,
            language=game.info.language,
            home=to.in_game("index"),
            tabs=tuple(Tab(name, to.in_game(name)) for name in self.tabs),
            is_invented=game.info.invented,
            credit=game.info.credit,
            licence=game.info.licence,
        )


def _ends_a_wording(entry: Entry) -> bool:
    before = entry.previous.state if entry.previous else None
    return bool(before and before.in_force and before.text is not None and not entry.state.in_force)


def _has_transcript(record: Record) -> bool:
    """An import places debate by its proposal and not by its time, so there it is only made where it is asked for."""
    if record.game.labels or record.private_events:
        return True
    return not record.is_imported and any(placed.event.type in _SAID for placed in record.placed_events)
