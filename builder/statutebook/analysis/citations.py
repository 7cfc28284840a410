"""Which rule a citation or a link means, and what cites each rule."""

import posixpath
import re
from bisect import bisect_left, bisect_right
from collections.abc import Container, Iterator
from functools import cached_property
from itertools import chain
from typing import NamedTuple
from urllib.parse import unquote

from statutebook.record import Entry, Record, Rule, RuleState
from statutebook.text.blocks import clause_anchor
from statutebook.text.citing import Citation, CitingStyle, find_citations
from statutebook.text.layout import clauses_of, lay_out
from statutebook.text.order import natural_key
from statutebook.text.tokens import words

_LONG = 8_000
_EMPHASIS = re.compile(r"[*_]+")
_LINK_OPENING = re.compile(r"\]\(|\]: |href=")
_RULE_PREFIX = re.compile(r"(?i)(?:rules?|article|section|r)[-_ ]?")
_POSITION = re.compile(r"[0-9]{1,2}(?:\.[0-9]+)*")
_WEB_ADDRESS = re.compile(r"(?i)(?:https?:)?//")


class Cited(NamedTuple):
    entry: Entry
    """The rule as it stood at the time."""
    anchor: str | None = None
    """The clause, if the citation names one that the rule had."""

    @property
    def is_in_present_text(self) -> bool:
        """Whether that clause still reads as it did."""
        return bool(self.anchor) and _clause(self.entry.state, self.anchor) == _clause(
            self.entry.rule.state, self.anchor
        )


class RuleNumbers(Container[str]):
    """Whatever a game's rules could ever be cited as."""

    def __init__(self, record: Record) -> None:
        stated = (
            label for labels in record.arrangement.stated_labels.values() for _, label in labels if label
        )
        self.known = frozenset((*(entry.state.number for entry in record.entries), *stated))
        self.has_positions = record.arrangement.is_cited_by_position

    def __contains__(self, number: object) -> bool:
        return number in self.known or (self.has_positions and bool(_POSITION.fullmatch(str(number))))


class Citations:
    """The citations of one game. A `moment` is the order of an event, and `own` is the entry whose wording cites."""

    def __init__(self, record: Record) -> None:
        self.record = record
        self.numbers = RuleNumbers(record)
        names = (record.game.title, *{entry.state.section or "" for entry in record.entries})
        own_names = sorted({word for name in names for word in words(name)})
        divisions = ("article", "§") * record.arrangement.is_ordered
        divisions += ("section",) * self.numbers.has_positions
        self.style = CitingStyle((*record.game.info.rule_words, *divisions), tuple(own_names))
        self._found: dict[str, tuple[Citation, ...]] = {}
        """Pages and search ask about the same texts."""
        self._first_cited: dict[Rule, list[dict[str, Entry]]] = {}

    def find(self, text: str) -> tuple[Citation, ...]:
        """In a text as it was typed. Their places are of no use, since wrapping and emphasis are undone first."""
        if (found := self._found.get(text)) is None:
            if len(text) > _LONG and "\n\n" in text:
                # The wordings of a long rule share most of their paragraphs.
                return tuple(chain.from_iterable(map(self.find, text.split("\n\n"))))
            flat = _EMPHASIS.sub("", text) if "*" in text or "_" in text else text
            if "\n" in flat:
                flat = " ".join(flat.replace("\n>", "\n").split())
            found = self._found[text] = tuple(find_citations(flat, self.numbers, self.style))
        return found

    def links_in(self, text: str) -> list[str]:
        """The targets of the links in a text that might be rules."""
        if not (("]" in text or "href" in text) and _LINK_OPENING.search(text)):
            return []
        targets = (span.target for block in lay_out(text) for cell in block.cells for span in cell)
        return [target for target in dict.fromkeys(targets) if target and not _WEB_ADDRESS.match(target)]

    def cited(self, number: str, clause: tuple[str, ...], moment: int, own: Entry | None) -> Cited | None:
        target = self._meant(number, moment, own)
        if target and not clause:
            return Cited(target)
        # A rule may number its own parts, so that "rule 4.1" in rule 4 is its clause 4.1.
        for holder, path in ((target, (number, *clause)), (target, clause), (own, (number, *clause))):
            if holder and _clause(holder.state, clause_anchor(path)):
                return Cited(holder, clause_anchor(path))
        return Cited(target) if target else None

    def linked(self, target: str, moment: int) -> Entry | None:
        """The rule that a link names by its file or its anchor: "101.md", "#rule-8", "#editing-proposals"."""
        path, _, anchor = unquote(target).partition("#")
        file = re.sub(r"\.[a-z]+$", "", posixpath.basename(path.rstrip("/"))).rpartition(":")[2]
        for name in filter(None, (file, anchor)):
            bare = _RULE_PREFIX.sub("", name, count=1) if _RULE_PREFIX.match(name) else name
            titled = self._numbers_by_name.get(tuple(words(name)))
            for number in filter(None, (name, bare, bare.upper(), titled, bare.partition("-")[0])):
                if number in self.numbers and (entry := self._holder_or_heir(number, moment)):
                    return entry
        return None

    def _holder_or_heir(self, number: str, moment: int) -> Entry | None:
        """A link may have been written a little before the rule that it names."""
        if entry := self.record.rule_cited(number, moment):
            return entry
        later = self.record.rule_cited(number, len(self.record.game.events))
        return later.rule.history[0] if later else None

    @cached_property
    def knows_every_rule(self) -> bool:
        """Whether a number that is not found was no rule's.

        A record may hold only the rules that survived, and proposals in prose name the rules that they would make.
        """
        start = self.record.start
        return not (start and start.survivors_before) and not any(
            each.event.prose for each in self.record.motions
        )

    @cached_property
    def citing_rules(self) -> dict[Rule, list[Rule]]:
        """For each rule, the other rules whose latest wording cites it."""
        citing_rules: dict[Rule, list[Rule]] = {}
        for rule in self.record.rules:
            for target in dict.fromkeys(entry.rule for entry in self._cited_by(rule.history[-1]) if entry):
                if target is not rule:
                    citing_rules.setdefault(target, []).append(rule)
        return citing_rules

    def _cited_by(self, own: Entry) -> Iterator[Entry | None]:
        text, now = own.state.text or "", len(self.record.game.events)
        for citation in self.find(text):
            yield self._meant(citation.number, now, own)
            if citation.range_from:
                between = (
                    self.record.rule_cited(number, now)
                    for number in self._between(citation.range_from, citation.number)
                )
                yield from (entry for entry in between if entry and entry.state.in_force)
        yield from (self.linked(target, now) for target in self.links_in(text))

    def _between(self, first: str, last: str) -> list[str]:
        ordered = self._ordered_numbers
        start = bisect_right(ordered, natural_key(first), key=natural_key)
        return ordered[start : bisect_left(ordered, natural_key(last), key=natural_key)]

    def _meant(self, number: str, moment: int, own: Entry | None) -> Entry | None:
        """A number that has passed from one rule to another means the rule that had it when it was written."""
        if own and (number in self._reused_numbers or self.record.arrangement.has_labels):
            written = self._since(own).get(number, own)
            then = self.record.rule_cited(number, self._end_of_revision(written))
            if then and then.state.in_force:
                return then.rule.after_event(moment) or then
        return self.record.rule_cited(number, moment)

    def _end_of_revision(self, entry: Entry) -> int:
        """The changes that come from one commit or edit were made at once."""
        source = entry.placed.event.source
        return self._last_from_source[source] if source else entry.placed.order

    def _since(self, own: Entry) -> dict[str, Entry]:
        """For each number that a wording cites, the entry since which the rule has cited it without a break."""
        found = self._first_cited.setdefault(own.rule, [])
        for entry in own.rule.history[len(found) : own.index]:
            before = found[-1] if found else {}
            found.append(
                {each.number: before.get(each.number, entry) for each in self.find(entry.state.text or "")}
            )
        return found[own.index - 1]

    @cached_property
    def _last_from_source(self) -> dict[str | None, int]:
        return {event.source: order for order, event in enumerate(self.record.game.events)}

    @cached_property
    def _reused_numbers(self) -> set[str]:
        first: dict[str, Rule] = {}
        entries = self.record.entries
        return {
            each.state.number
            for each in entries
            if first.setdefault(each.state.number, each.rule) is not each.rule
        }

    @cached_property
    def _ordered_numbers(self) -> list[str]:
        labels = (each.label for each in self.record.arrangement.statute().values() if each.label)
        return sorted({*self.numbers.known, *labels}, key=natural_key)

    @cached_property
    def _numbers_by_name(self) -> dict[tuple[str, ...], str]:
        """By the words of a title or number, since each forge makes its own anchors of them."""
        names = {(each.state.title or "", each.state.number): None for each in self.record.entries}
        return {
            tuple(words(name)): number
            for title, number in names
            for name in (title, f"{number} {title}", number)
            if name
        }


def _clause(state: RuleState, anchor: str | None) -> int | None:
    return clauses_of(state.text or "").get(anchor or "")
