"""The events that lead from one rulebook to the next."""

from bisect import bisect_left
from collections import deque
from collections.abc import Iterator, Mapping
from typing import Any

from statutebook import events as ev
from statutebook.rulebooks.matching import Hints, Matching, is_titled, returns_as
from statutebook.rulebooks.resemblance import Resemblance
from statutebook.rulebooks.restyling import ends_the_same, only_labels_items, reads_the_same
from statutebook.rulebooks.rulebook import Rules, WrittenRule, is_lasting
from statutebook.rulebooks.splitting.legend import without_sign
from statutebook.rulebooks.vocabulary import CLERKS_NOTE
from statutebook.text.layout import plain_text
from statutebook.text.sameness import same_wording
from statutebook.text.tokens import words


def starting_rules(rules: Rules) -> tuple[ev.StartingRule, ...]:
    return tuple(ev.StartingRule(**rule._asdict()) for rule in rules.values())


def introductions(old: Mapping[str | None, str], new: Mapping[str | None, str]) -> list[ev.Introduction]:
    texts = {section: new.get(section, "") for section in (*old, *new)}
    return [
        ev.Introduction(section=section, text=text)
        for section, text in texts.items()
        if not same_wording(old.get(section, ""), text)
    ]


class Amendments:
    """The changes of one revision. Its `rules` are `new`, with the traits that a log cannot take away."""

    def __init__(
        self,
        old: Rules,
        new: Rules,
        matching: Matching,
        repealed: Rules,
        hints: Hints,
        is_ordered: bool,
    ) -> None:
        """`repealed` are the rules out of force that last had their numbers. Only if `is_ordered` do rules move."""
        self.events: list[ev.RuleChange | ev.Relabel] = []
        self.rules: dict[str, WrittenRule] = {}
        self._old, self._new = old, new
        successors, resemblance = matching.pairs, Resemblance(old, new)
        self.earlier = {now: old[was] for was, now in successors.items()}
        self.events += [ev.Repeal(rule=number) for number in old if number not in successors]
        self.events += self._renumberings({was: now for was, now in successors.items() if was != now}, hints)
        places = _places(old, new, successors) if is_ordered else {}
        labels = {}
        for number, rule in new.items():
            if was := self.earlier.get(number):
                if number in places:
                    self.events.append(ev.Place(rule=number, editorial=True, **places[number]))
                if was is not rule and was != rule:
                    rule = _completed(rule, was)
                    self.events += _differences(was, rule, is_inferred=number in matching.by_place)
            else:
                was = repealed.get(number)
                was = was if was and returns_as(was, rule, resemblance) else None
                self.events += _arrival(rule, was, places.get(number))
                rule = _completed(rule, was) if was else rule
            if was and was.label != rule.label:
                labels[number] = rule.label
            self.rules[number] = rule
        if labels:
            self.events.append(ev.Relabel(labels=labels))
        if not is_ordered:
            # The log keeps them as they arrived, which is where a later, ordered revision moves them from.
            self.rules = {now: self.rules[now] for was in old if (now := successors.get(was))} | self.rules

    def _renumberings(self, moves: dict[str, str], hints: Hints) -> Iterator[ev.Renumber]:
        """Each takes a number that is free. Where rules trade numbers, one displaces the next."""
        waiting = {now: was for was, now in moves.items()}
        ready = deque(was for was, now in moves.items() if now not in moves)
        while ready:
            was = ready.popleft()
            yield self._renumbering(was, moves.pop(was), hints, displaces=False)
            if was in waiting:
                ready.append(waiting[was])
        for was in list(moves):
            while was in moves:
                now = moves.pop(was)
                yield self._renumbering(was, now, hints, displaces=now in moves)
                was = now

    def _renumbering(self, was: str, now: str, hints: Hints, displaces: bool) -> ev.Renumber:
        before, after = self._old[was], self._new[now]
        is_by_position = not is_lasting(was, self._old)
        is_evident = is_by_position and (
            same_wording(before.text, after.text)
            or (before.title is not None and before.title == after.title)
        )
        inferred = not is_evident and now not in (hints.confirmed.get(was), hints.stated.get(was))
        return ev.Renumber(rule=was, to=now, inferred=inferred, displaces=displaces, editorial=is_by_position)


def _arrival(
    rule: WrittenRule, former: WrittenRule | None, place: dict[str, Any] | None
) -> Iterator[ev.RuleChange]:
    fields = {name: value for name, value in rule._asdict().items() if name not in ("number", "parent")}
    if former is None:
        yield ev.Enact(rule=rule.number, **fields, **(place or {}))
        return
    is_last = place is not None and not any(place.values())
    yield ev.Reenact(rule=rule.number, last=is_last, **fields | {"label": None}, **(place or {}))
    if former.title and not rule.title:
        yield ev.Retitle(rule=rule.number, title=None, editorial=True)
    if former.section and not rule.section:
        yield ev.Reclassify(rule=rule.number, section="", editorial=True)


def _completed(rule: WrittenRule, old: WrittenRule) -> WrittenRule:
    """A revision that is silent on one of these traits leaves it as it was."""
    traits = {name: getattr(old, name) for name in ("mutable", "power", "law") if getattr(rule, name) is None}
    return rule._replace(**traits)


def _differences(old: WrittenRule, new: WrittenRule, is_inferred: bool) -> Iterator[ev.RuleChange]:
    number = new.number
    is_recut = _runs_in(old, new) or _runs_in(new, old)
    if not same_wording(old.text, new.text):
        before, after = CLERKS_NOTE.sub("", old.text), CLERKS_NOTE.sub("", new.text)
        is_tidied = reads_the_same(before, after) or only_labels_items(before, after)
        editorial = is_recut or is_tidied or _only_loses_its_sign(old, new)
        yield ev.Amend(
            rule=number, text=new.text, editorial=editorial, inferred=is_inferred and not editorial
        )
    if old.mutable != new.mutable:
        if old.mutable is None:
            reason = "The ruleset first states its mutability"
            yield ev.Transmute(
                rule=number, mutable=new.mutable, cause="correction", reason=reason, editorial=True
            )
        else:
            yield ev.Transmute(rule=number, mutable=new.mutable)
    if old.title != new.title:
        is_restyled = reads_the_same((old.title or "").casefold(), (new.title or "").casefold())
        is_parted = _holds_the_number(old, new) or _holds_the_number(new, old)
        is_a_number = not (is_titled(old) or is_titled(new))
        yield ev.Retitle(
            rule=number, title=new.title, editorial=is_recut or is_restyled or is_parted or is_a_number
        )
    if (old.power, old.law) != (new.power, new.law):
        traits = {
            name: getattr(new, name) for name in ("power", "law") if getattr(old, name) != getattr(new, name)
        }
        yield ev.Reclassify(rule=number, **traits)
    if old.section != new.section:
        yield ev.Reclassify(rule=number, section=new.section or "", editorial=True)


def _only_loses_its_sign(old: WrittenRule, new: WrittenRule) -> bool:
    """As when a legend first says that the "[I]" before its text means "immutable"."""
    return old.mutable is None and new.mutable is not None and without_sign(old.text) == new.text


def _holds_the_number(one: WrittenRule, other: WrittenRule) -> bool:
    """The one's title is the other's number and title, as "(c) Dues" is of rule 5.c, "Dues"."""
    return words(one.title or "") == words(f"{other.number.rpartition('.')[2]} {other.title or ''}")


def _runs_in(titled: WrittenRule, other: WrittenRule) -> bool:
    """The other has no title, and its text is the one's title followed by the one's text."""
    if other.title or not titled.title:
        return False
    has_its_words = words(f"{titled.title} {plain_text(titled.text)}") == words(plain_text(other.text))
    return has_its_words and ends_the_same(other.text, titled.text)


def _places(old: Rules, new: Rules, successors: Mapping[str, str]) -> dict[str, dict[str, Any]]:
    """Where each new or moved rule goes. As many rules as can be are taken to have stayed where they were."""
    former = {
        successors[number]: (index, rule.parent and successors.get(rule.parent, ""))
        for index, (number, rule) in enumerate(old.items())
        if number in successors
    }
    children: dict[str | None, list[str]] = {}
    for number, rule in new.items():
        children.setdefault(rule.parent, []).append(number)
    places: dict[str, dict[str, Any]] = {}
    for parent, siblings in children.items():
        kept = [number for number in siblings if number in former and former[number][1] == parent]
        staying = _longest_in_order(kept, [former[number][0] for number in kept])
        following = None
        for number in reversed(siblings):
            if number in staying:
                following = number
            else:
                places[number] = {"parent": parent, "before": following}
    return places


def _longest_in_order(numbers: list[str], ranks: list[int]) -> set[str]:
    """A longest increasing subsequence, by patience sorting."""
    if ranks == sorted(ranks):
        return set(numbers)
    tails: list[int] = []
    previous: list[int | None] = []
    for index, rank in enumerate(ranks):
        length = bisect_left(tails, rank, key=ranks.__getitem__)
        previous.append(tails[length - 1] if length else None)
        tails[length : length + 1] = [index]
    found, last = set(), tails[-1] if tails else None
    while last is not None:
        found.add(numbers[last])
        last = previous[last]
    return found
