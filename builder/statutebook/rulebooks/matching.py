"""Which rule of one rulebook is which of the next.

A lasting number, such as 201, names its rule. A number such as 3.1 is only where a rule stands today, so there the
rule is known by its title and its words, and by its place only if those say nothing.
"""

import re
from collections import Counter
from collections.abc import Container, Iterator, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from statutebook.rulebooks.captions import slug
from statutebook.rulebooks.resemblance import ALIKE, Lookalikes, Resemblance
from statutebook.rulebooks.rulebook import Rules, WrittenRule, is_lasting
from statutebook.text.likeness import likeness
from statutebook.text.sameness import same_wording, wording_key
from statutebook.text.tokens import words

_A_WORD = re.compile(r"(?![ivxl]+$)[a-z]{3}[\w-]*")
_CERTAIN = 2.0
_NEARLY_THE_SAME = 0.85
_SAME_TITLE = 0.65
_A_HAIR = 0.05
"""It decides only between pairs that are otherwise about as likely."""
_CLOSE_TO_THE_BEST = 0.7


@dataclass(frozen=True, slots=True)
class Hints:
    """What is known of a revision besides its text."""

    summary: str = ""
    confirmed: Mapping[str, str] = field(default_factory=dict)
    forbidden: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    stated: Mapping[str, str | None] = field(default_factory=dict)
    """What a person says that rules became in this very revision, or None for those that were repealed."""


class Matching(NamedTuple):
    pairs: dict[str, str]
    """For each old rule that lives on, its new number."""
    by_place: frozenset[str] = frozenset()
    """Those that have nothing in common with their successors but their place."""


def successors(old: Rules, new: Rules, hints: Hints) -> dict[str, str]:
    return match(old, new, hints).pairs


def match(old: Rules, new: Rules, hints: Hints) -> Matching:
    pairs = {was: now for was, now in hints.stated.items() if was in old and now and now in new}
    claimed = {*hints.stated, *pairs.values()}
    pairs |= {
        number: number
        for number, rule in old.items()
        if number in new and number not in claimed and _is_unchanged(rule, new[number])
    }
    if len(pairs) in (len(old), len(new)):
        return Matching(pairs)
    leaving, arriving = _comparable(old, {*pairs, *hints.stated}), _comparable(new, set(pairs.values()))

    def pair(was: str, now: str) -> None:
        if was in leaving and now in arriving and (was == now or now not in hints.forbidden.get(was, ())):
            pairs[was] = now
            del leaving[was], arriving[now]

    for was, now in hints.confirmed.items():
        if was not in new or now not in old:
            pair(was, now)
    for was, now in _verbatim(leaving, arriving):
        if _are_of_a_kind(old[was], new[now]):
            pair(was, now)
    for was, now in _Scorer(old, new, hints).ranked(leaving, arriving):
        pair(was, now)
    in_place = [each for each in leaving if each in arriving and _keeps_its_place(old[each], old, pairs)]
    unlike = frozenset(each for each in in_place if not _open_alike(old[each], new[each]))
    return Matching(pairs | {each: each for each in in_place}, unlike)


class _Scorer:
    def __init__(self, old: Rules, new: Rules, hints: Hints) -> None:
        self.old, self.new, self.hints = old, new, hints
        self.resemblance = Resemblance(old, new)
        self.titles = Counter(map(_name, old.values())) | Counter(map(_name, new.values()))

    def ranked(self, leaving: Rules, arriving: Rules) -> list[tuple[str, str]]:
        """Returns the likely pairs, the likeliest first.

        A rule that is far more like another than like this one was merged or divided. It takes no second best.
        """
        scores = {
            (was.number, now.number): score
            + _A_HAIR * _are_of_a_kind(self.old[was.number], self.new[now.number])
            for was, now in _candidates(leaving, arriving)
            if (score := self._score(was, now))
        }
        likely = (each for each in scores if not self._is_only_a_clause(*each, scores))
        ranked = sorted(likely, key=scores.__getitem__, reverse=True)
        best_of_old = {was: scores[was, now] for was, now in reversed(ranked)}
        best_of_new = {now: scores[was, now] for was, now in reversed(ranked)}
        return [
            (was, now)
            for was, now in ranked
            if scores[was, now] >= _CLOSE_TO_THE_BEST * min(1, max(best_of_old[was], best_of_new[now]))
        ]

    def _is_only_a_clause(self, was: str, now: str, scores: Mapping[tuple[str, str], float]) -> bool:
        """A rule that is still much like itself is not replaced by a clause that it gains or takes in."""
        whole = was if self.new[now].parent == was else now if self.old[was].parent == now else ""
        return scores.get((whole, whole), 0) * 2 >= scores[was, now]

    def _score(self, was: WrittenRule, now: WrittenRule) -> float:
        """Zero where they are not taken for one rule.

        A title that others have too, such as "Duties", tells much only where their parents share a title as well.
        """
        parent, above = self.old.get(was.parent or ""), self.new.get(now.parent or "")
        is_a_name, has_its_number = is_lasting(was.number, self.old), was.number == now.number
        is_namesake = _are_namesakes(was, now)
        is_telling = self.titles[_name(was)] < 2 or (parent and above and _are_namesakes(parent, above))
        if has_its_number and is_namesake and (is_a_name or is_telling):
            return _CERTAIN
        if has_its_number and is_a_name:
            return max(likeness(was.text, now.text), _NEARLY_THE_SAME)
        if not has_its_number and self._is_unlikely_to_move(was.number, now.number):
            return score if (score := likeness(was.text, now.text)) > _NEARLY_THE_SAME else 0
        if parent and not is_namesake and _are_namesakes(parent, now):
            return 0  # It is the parent, with its children's words.
        score = self.resemblance.between(was, now)
        score += is_namesake * (_SAME_TITLE if is_telling and not is_a_name else ALIKE)
        if (score or has_its_number) and self._is_told("amend|transmut|renumber|replac", was.number):
            score += ALIKE
        if has_its_number and _has_an_anchor(was):
            score += ALIKE
        return score + _A_HAIR * has_its_number if score >= ALIKE else 0

    def _is_unlikely_to_move(self, was: str, now: str) -> bool:
        is_taken = is_lasting(was, self.old) and (was in self.new or now in self.old)
        return is_taken or self._is_told("repeal|remov|delet|strik", was)

    def _is_told(self, verbs: str, number: str) -> bool:
        if number.casefold() not in self.hints.summary.casefold():
            return False
        pattern = rf"(?i)\b(?:{verbs})\w*\W+(?:(?:of|to) )?(?:rule\W*)?{re.escape(number)}\b"
        return bool(re.search(pattern, self.hints.summary))


def _has_an_anchor(rule: WrittenRule) -> bool:
    """Its author has named it by a word, which unlike a number or a repeated title is no place."""
    return bool(_A_WORD.fullmatch(rule.number)) and rule.number != slug(rule.title or "")


def _are_of_a_kind(one: WrittenRule, other: WrittenRule) -> bool:
    """A bare heading is known by the words under it, and must not take them from the rule that has them."""
    return bool(one.text) == bool(other.text)


def _keeps_its_place(rule: WrittenRule, old: Rules, pairs: Mapping[str, str]) -> bool:
    """Places are counted, so a number marks another place if the rule before or after it has a new one."""
    row = [
        each.number
        for each in old.values()
        if each is rule or (each.number in pairs and rule.parent in (each.parent, each.number))
    ]
    at = row.index(rule.number)
    return all(pairs.get(number, number) == number for number in row[max(at - 1, 0) : at + 2])


def _open_alike(one: WrittenRule, other: WrittenRule) -> bool:
    return words(one.text)[:4] == words(other.text)[:4]


def returns_as(repealed: WrittenRule, rule: WrittenRule, resemblance: Resemblance) -> bool:
    """Whether a new rule is the repealed one that had its number. That has no label, so it takes more."""
    return _is_unchanged(repealed, rule) or resemblance.between(repealed, rule) >= 2 * ALIKE


def _is_unchanged(one: WrittenRule, other: WrittenRule) -> bool:
    return one is other or (
        same_wording(one.text, other.text) and (bool(one.text) or one.title == other.title)
    )


def _comparable(rules: Rules, paired: Container[str]) -> dict[str, WrittenRule]:
    """Those that are not yet paired. A rule with no text of its own is known by its title and the rules under it."""
    unpaired = {number: rule for number, rule in rules.items() if number not in paired}
    texts = {number: [rule.title or ""] for number, rule in unpaired.items() if not rule.text}
    for rule in rules.values() if texts else ():
        if rule.parent in texts:
            texts[rule.parent].append(f"{rule.title or ''} {rule.text}")
    return unpaired | {number: rules[number]._replace(text=" ".join(text)) for number, text in texts.items()}


def _verbatim(leaving: Rules, arriving: Rules) -> list[tuple[str, str]]:
    holders: dict[tuple[str | None, str], list[str]] = {}
    for number, rule in arriving.items():
        holders.setdefault((rule.title, wording_key(rule.text)), []).append(number)
    found = ((number, holders.get((rule.title, wording_key(rule.text)))) for number, rule in leaving.items())
    return [(was, others.pop(0)) for was, others in found if others]


def _candidates(leaving: Rules, arriving: Rules) -> Iterator[tuple[WrittenRule, WrittenRule]]:
    by_title = {_name(rule): number for number, rule in arriving.items() if rule.title}
    lookalikes = Lookalikes(arriving)
    for was in leaving.values():
        for number in dict.fromkeys([was.number, by_title.get(_name(was), ""), *lookalikes.of(was)]):
            if number in arriving:
                yield was, arriving[number]


def _are_namesakes(one: WrittenRule, other: WrittenRule) -> bool:
    return is_titled(one) and _name(one) == _name(other)


def _name(rule: WrittenRule) -> str:
    return (rule.title or "").casefold()


def is_titled(rule: WrittenRule) -> bool:
    """A heading such as "§ 22" says only where it stands."""
    return any(map(str.isalpha, rule.title or ""))
