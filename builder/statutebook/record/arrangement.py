"""Replaying where the rules stand."""

from collections.abc import Iterator

from statutebook.problems import quoted
from statutebook.record.mistakes import Impossible
from statutebook.record.model import Arrangement, IntroductionChange, PlacedEvent, Position, Rule
from statutebook.text.sameness import same_wording, wording_key

_DEEPEST = 50


class Arranger:
    def __init__(self, arrangement: Arrangement) -> None:
        self.arrangement = arrangement
        self.children: dict[Rule | None, list[Position]] = {}
        """Every position that there has been under each parent, so that one order holds for all times."""
        self._holders: dict[Position, Rule] = {}
        self._introductions: dict[tuple[int, str, str], IntroductionChange] = {}
        """Each change to one, by its turn and the wordings before and after it."""

    def put(self, rule: Rule, placed: PlacedEvent, parent: Rule | None, before: Rule | None) -> None:
        """With `before`, the rule becomes that one's sibling. Otherwise it goes last under `parent`."""
        if before:
            if parent and parent is not self.arrangement.parent(before):
                what = f"rule {quoted(before.number)} is not under rule {quoted(parent.number)}"
                raise Impossible(what, "keep 'before' or 'parent'")
            parent = self.arrangement.parent(before)
        self._require_room(rule, parent)
        position, siblings = Position(placed, parent), self.children.setdefault(parent, [])
        index = siblings.index(self.arrangement.positions[before][-1]) if before else len(siblings)
        siblings.insert(index, position)
        self._holders[position] = rule
        self.arrangement.positions.setdefault(rule, []).append(position)
        if parent or before:
            self.arrangement.is_ordered = True

    def label(self, rule: Rule, placed: PlacedEvent, label: str | None) -> None:
        self.arrangement.stated_labels.setdefault(rule, []).append((placed, label))

    def introduce(self, placed: PlacedEvent, section: str | None, text: str, is_opening: bool) -> None:
        introductions = self.arrangement.introductions
        before = introductions.get(section, "")
        if text:
            introductions[section] = text
        else:
            introductions.pop(section, None)
        if same_wording(before, text) or (is_opening and not before):
            return
        placed.introduction = change = IntroductionChange(placed, section, before, text)
        self.arrangement.introduction_changes.append(change)
        old, new = wording_key(before), wording_key(text)
        self._introductions[placed.turn, old, new] = change
        if (opposite := self._introductions.get((placed.turn, new, old))) and opposite.section != section:
            change.is_editorial = opposite.is_editorial = True

    def in_force(self, parent: Rule | None = None) -> Iterator[Rule]:
        """The rules as they stand so far, each followed by those under it."""
        for position in self.children.get(parent, ()):
            rule = self._holders[position]
            if self.arrangement.positions[rule][-1] is position:
                if rule.state.in_force:
                    yield rule
                yield from self.in_force(rule)

    def finish(self) -> None:
        for siblings in self.children.values():
            for rank, position in enumerate(siblings):
                position.rank = rank

    def _require_room(self, rule: Rule, parent: Rule | None) -> None:
        for _ in range(_DEEPEST):
            if parent is None:
                return
            if parent is rule:
                raise Impossible(f"rule {quoted(rule.number)} would be under itself", "name another parent")
            parent = self.arrangement.parent(parent)
        raise Impossible(f"the rules would nest over {_DEEPEST} deep", "name a higher parent")
