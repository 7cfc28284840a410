"""Where each rule stood in the statute, and the label by which it was cited.

A rule's label can follow from its position, so that one insertion relabels every later rule. Labels are
therefore worked out for the moment that is asked about, and are no part of a rule's history.
"""

from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import count

from statutebook.record.model.rules import Entry, Rule
from statutebook.record.model.turns import PlacedEvent
from statutebook.text.order import natural_key

_LATEST = 10**12
"""Later than the index of any event."""
_STATUTES_KEPT = 8


@dataclass(eq=False, slots=True)
class Position:
    """Where a rule stands from one event on."""

    since: PlacedEvent
    parent: Rule | None
    rank: int = 0
    """Orders it among all positions that were ever under the same parent."""


@dataclass(frozen=True, slots=True)
class Provision:
    """A rule in force, as it read and stood at one moment."""

    entry: Entry
    parent: Rule | None
    depth: int
    """0 for a rule with no parent."""
    label: str | None
    """What players cited it as, such as "5.4". None where that is just its number."""

    @property
    def rule(self) -> Rule:
        return self.entry.rule


@dataclass(eq=False, slots=True)
class IntroductionChange:
    """An introduction that was added, reworded or removed after the start. An empty text stands for none."""

    placed: PlacedEvent
    section: str | None
    before: str
    after: str
    is_editorial: bool = False
    """Its words only went to another section, or came from one, as when a section is renamed."""


@dataclass(eq=False)
class Arrangement:
    is_ordered: bool = False
    """The rules stand in their author's order. Otherwise they stand in the order of their numbers."""
    is_cited_by_position: bool = False
    """The fourth rule under the fifth is "5.4", unless the log states its label."""
    positions: dict[Rule, list[Position]] = field(default_factory=dict)
    """Oldest first. A rule that is out of force keeps its last position."""
    stated_labels: dict[Rule, list[tuple[PlacedEvent, str | None]]] = field(default_factory=dict)
    introductions: dict[str | None, str] = field(default_factory=dict)
    """The latest for each section, and under None for the whole statute."""
    introduction_changes: list[IntroductionChange] = field(default_factory=list)
    _statutes: dict[int, dict[Rule, Provision]] = field(default_factory=dict)

    @property
    def has_labels(self) -> bool:
        return self.is_cited_by_position or bool(self.stated_labels)

    def statute(self, order: int = _LATEST) -> dict[Rule, Provision]:
        """The rules in force just after the event with index `order`, each followed by those under it."""
        if order not in self._statutes:
            if len(self._statutes) == _STATUTES_KEPT:
                del self._statutes[next(iter(self._statutes))]
            self._statutes[order] = {provision.rule: provision for provision in self._provisions(order)}
        return self._statutes[order]

    def parent(self, rule: Rule, order: int = _LATEST) -> Rule | None:
        """The rule that it was last put under, whether or not either is in force."""
        positions = self.positions[rule]
        return positions[max(bisect_right(positions, order, key=_begins) - 1, 0)].parent

    def labelled(self, label: str, order: int) -> Entry | None:
        """The rule in force that was cited as `label` just after an event."""
        provisions = self.statute(order).values() if self.has_labels else ()
        return next((each.entry for each in provisions if each.label == label), None)

    def every_rule(self, order: int = _LATEST) -> Iterator[tuple[Entry, Rule | None]]:
        """Each rule made by then, with its parent. Those out of force come where they last stood."""
        children: dict[Rule | None, list[tuple[int, Entry]]] = {}
        for rule, positions in self.positions.items():
            if entry := rule.after_event(order):
                position = positions[bisect_right(positions, order, key=_begins) - 1]
                children.setdefault(position.parent, []).append((position.rank, entry))
        for siblings in children.values():
            siblings.sort(key=lambda each: each[0] if self.is_ordered else natural_key(each[1].state.number))
        waiting: list[tuple[Entry, Rule | None]] = [
            (entry, None) for _, entry in children.get(None, [])[::-1]
        ]
        while waiting:
            entry, parent = waiting.pop()
            yield entry, parent
            waiting += [(child, entry.rule) for _, child in children.get(entry.rule, [])[::-1]]

    def _provisions(self, order: int) -> Iterator[Provision]:
        # What stands under each rule gets that rule as parent, its path of places, and a count of its own.
        homes: dict[Rule | None, tuple[Rule | None, tuple[int, ...], Iterator[int]]] = {
            None: (None, (), count(1))
        }
        for entry, above in self.every_rule(order):
            if not entry.state.in_force:
                homes[entry.rule] = homes[above]  # Rules that outlive their parent take its place.
                continue
            parent, path, places = homes[above]
            path = (*path, next(places))
            homes[entry.rule] = (entry.rule, path, count(1))
            counted = ".".join(map(str, path)) if self.is_cited_by_position else None
            label = self._stated_label(entry.rule, order) or counted
            yield Provision(entry, parent, len(path) - 1, None if label == entry.state.number else label)

    def _stated_label(self, rule: Rule, order: int) -> str | None:
        stated = self.stated_labels.get(rule, ())
        given = bisect_right(stated, order, key=lambda each: each[0].order)
        return stated[given - 1][1] if given else None


def _begins(position: Position) -> int:
    return position.since.order
