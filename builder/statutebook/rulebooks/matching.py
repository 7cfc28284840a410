"""Which rule of one rulebook is which of the next.

A rule is the one with its number, unless its title or its words have plainly gone to another number.
"""

import heapq
import re
from collections import Counter
from collections.abc import Container, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import takewhile

from statutebook.rulebooks.captions import is_rule_number
from statutebook.rulebooks.rulebook import Rules, WrittenRule
from statutebook.text.likeness import likeness
from statutebook.text.sameness import same_wording, wording_key
from statutebook.text.tokens import words

_SOMEWHAT_ALIKE = 0.15
_ALIKE = 0.35
_MOSTLY_THE_SAME = 0.5
_NEARLY_THE_SAME = 0.85
_CERTAIN = 2.0
_A_HAIR = 0.05
"""It decides only between pairs that are otherwise about as likely."""
_SHARED_SUBJECT = 0.25
_RIVALS = 4
"""How many of the likeliest successors are compared word by word."""
_MANY = 500
"""Among more new rules than this, only those that share a rare phrase with an old one are looked at."""
_MOST_COMPARED = 25
_EVERYDAY = frozenset(
    words(
        "a all an and any are as at be by can each every for game has have if in is it its may more must"
        " no not of on one or per player players rule rules shall than that the their then they this to when"
        " which who will with"
    )
)


@dataclass(frozen=True, slots=True)
class Hints:
    """What is known of a revision besides its text."""

    summary: str = ""
    confirmed: Mapping[str, str] = field(default_factory=dict)
    forbidden: Mapping[str, tuple[str, ...]] = field(default_factory=dict)


def successors(old: Rules, new: Rules, hints: Hints) -> dict[str, str]:
    """For each old rule that lives on, its number in `new`."""
    pairs = {
        number: number for number, rule in old.items() if number in new and _is_unchanged(rule, new[number])
    }
    if len(pairs) in (len(old), len(new)):
        return pairs
    leaving, arriving = _comparable(old, pairs), _comparable(new, pairs)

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
    for score, was, now in _ranked(leaving, arriving, old, new, hints.summary):
        before, after = old[was], new[now]
        is_by_place = was == now and score == _MOSTLY_THE_SAME
        if not (is_by_place and _has_shifted(before, old, pairs)) or is_same_rule(before, after):
            pair(was, now)
    return pairs


def _ranked(
    leaving: Rules, arriving: Rules, old: Rules, new: Rules, summary: str
) -> list[tuple[float, str, str]]:
    """Each possible pair with its score, the likeliest first."""
    titles = Counter(_name(rule) for rules in (leaving, arriving) for rule in rules.values())
    scored = [
        (score, was.number, now.number)
        for was, now in _candidates(leaving, arriving)
        if (score := _score(was, now, old, new, summary, is_title_shared=titles[_name(was)] > 2))
    ]

    def rank(each: tuple[float, str, str]) -> tuple[float, bool]:
        score, was, now = each
        return -score - _A_HAIR * _are_of_a_kind(old[was], new[now]), was != now

    return sorted(scored, key=rank)


def _are_of_a_kind(one: WrittenRule, other: WrittenRule) -> bool:
    """A bare heading is known by the words under it, and must not take them from the rule that has them."""
    return bool(one.text) == bool(other.text)


def _has_shifted(rule: WrittenRule, old: Rules, pairs: Mapping[str, str]) -> bool:
    """Places are counted from the start, so a number marks another place if the rule before it has a new one."""
    earlier = takewhile(lambda each: each.number != rule.number, old.values())
    before = [
        each.number for each in earlier if each.number in pairs and rule.parent in (each.parent, each.number)
    ]
    return bool(before) and pairs[before[-1]] != before[-1]


def _are_titled_apart(one: WrittenRule, other: WrittenRule) -> bool:
    shared = _overlap(_subject(one.title or ""), _subject(other.title or ""))
    return is_titled(one) and is_titled(other) and shared < _MOSTLY_THE_SAME


def is_same_rule(one: WrittenRule, other: WrittenRule) -> bool:
    """Everyday words make any two rules look alike, so they must also be about the same things."""
    if same_wording(one.text, other.text):
        return bool(one.text) or one.title == other.title
    order, subject = likeness(one.text, other.text), _overlap(_subject(one.text), _subject(other.text))
    is_alike = (
        order >= (_SOMEWHAT_ALIKE if _open_alike(one, other) else _ALIKE) or subject >= _MOSTLY_THE_SAME
    )
    return is_alike and subject >= _SHARED_SUBJECT


def _open_alike(one: WrittenRule, other: WrittenRule) -> bool:
    return words(one.text)[:4] == words(other.text)[:4]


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
    rivals = _Rivals(arriving)
    for was in leaving.values():
        for number in dict.fromkeys([was.number, by_title.get(_name(was), ""), *rivals.likeliest(was.text)]):
            if number in arriving:
                yield was, arriving[number]


class _Rivals:
    """Finds the rules that share most of a text's telling words, without looking at every rule for each text."""

    def __init__(self, rules: Rules) -> None:
        self.subjects = {number: _subject(rule.text).keys() for number, rule in rules.items()}
        self.holders: dict[object, list[str]] = {}
        for number, rule in rules.items() if len(rules) > _MANY else ():
            for clue in _clues(rule.text):
                self.holders.setdefault(clue, []).append(number)

    def likeliest(self, text: str) -> list[str]:
        subject = _subject(text).keys()
        shares = {
            number: len(subject & self.subjects[number]) / (len(subject) + len(self.subjects[number]) or 1)
            for number in (self._with_rare_clues(text) if self.holders else self.subjects)
        }
        return heapq.nlargest(_RIVALS, shares, key=shares.__getitem__)

    def _with_rare_clues(self, text: str) -> list[str]:
        found: Counter[str] = Counter()
        for holders in sorted(filter(None, map(self.holders.get, _clues(text))), key=len):
            if found.total() > 4 * _MOST_COMPARED:
                break
            found.update(holders[:_MOST_COMPARED])
        return [number for number, _ in found.most_common(_MOST_COMPARED)]


def _clues(text: str) -> Iterable[object]:
    """Its words, and its runs of three, which are rare even where the rules share a small vocabulary."""
    found = words(text)
    return dict.fromkeys([*found, *zip(found, found[1:], found[2:], strict=False)])


def _score(
    was: WrittenRule, now: WrittenRule, old: Rules, new: Rules, summary: str, is_title_shared: bool
) -> float:
    """Zero where the two are not taken for one rule. A title that others have too, such as "General", proves less."""
    score = likeness(was.text, now.text)
    is_namesake = is_titled(was) and _name(was) == _name(now)
    # Players keep to a number such as 201, while 3.1 is only where the rule stands today.
    is_lasting = is_rule_number(was.number)
    as_namesake = score + _MOSTLY_THE_SAME + _SOMEWHAT_ALIKE
    if was.number == now.number:
        if is_namesake and is_title_shared and not is_lasting:
            return as_namesake
        return _CERTAIN if is_namesake else max(score, _NEARLY_THE_SAME if is_lasting else _MOSTLY_THE_SAME)
    parent = old.get(was.parent or "")
    if parent and not is_namesake and is_titled(now) and _name(now) == _name(parent):
        return 0  # It is the parent, with its children's words.
    if is_lasting and (was.number in new or now.number in old):
        return score if score > _NEARLY_THE_SAME else 0
    if _says("repeal|remov|delet|strik", was.number, summary):
        return score if score >= _NEARLY_THE_SAME else 0
    if is_namesake and not is_lasting:
        return as_namesake
    if not is_lasting and score < _MOSTLY_THE_SAME and _are_titled_apart(was, now):
        return 0
    if is_namesake or _says("amend|transmut|renumber|replac", was.number, summary):
        return score + _ALIKE if score >= _SOMEWHAT_ALIKE or _open_alike(was, now) else 0
    return score if score >= _NEARLY_THE_SAME or is_same_rule(was, now) else 0


def _name(rule: WrittenRule) -> str:
    return (rule.title or "").casefold()


def is_titled(rule: WrittenRule) -> bool:
    """A heading such as "§ 22" says only where it stands."""
    return any(map(str.isalpha, rule.title or ""))


def _says(verbs: str, number: str, summary: str) -> bool:
    return number in summary and bool(
        re.search(rf"(?i)\b(?:{verbs})\w*\W+(?:(?:of|to) )?(?:rule\W*)?{re.escape(number)}\b", summary)
    )


@lru_cache(maxsize=2048)
def _subject(text: str) -> Counter[str]:
    """The telling words, cut short so that "vote" meets "votes"."""
    return Counter(word.removesuffix("s")[:6] for word in words(text) if word not in _EVERYDAY)


def _overlap(one: Counter[str], other: Counter[str]) -> float:
    return 2 * (one & other).total() / (one.total() + other.total() or 1)
