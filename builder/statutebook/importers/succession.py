"""Telling a rule that took a new number from an unrelated repeal and enactment."""

import heapq
import re
from collections import Counter
from collections.abc import Iterator

from statutebook.importers.likeness import likeness, same_wording, words
from statutebook.importers.settings import Renumberings
from statutebook.importers.shapes.rule import Rule, Ruleset

_ALIKE = 0.35
_ALIKE_WITH_A_HINT = 0.15
_NEARLY_THE_SAME = 0.85
_SHARED_SUBJECT = 0.25
_RIVALS = 4
"""How many of the likeliest successors are compared word by word."""
_EVERYDAY = frozenset(
    words(
        "a all an and any are as at be by can each every for game has have if in is it its may more must"
        " no not of on one or per player players rule rules shall than that the their then they this to when"
        " which who will with"
    )
)


def successors(old: Ruleset, new: Ruleset, summary: str, rulings: Renumberings) -> dict[str, str]:
    """The new number of each rule that has one, in an order in which each number is free when it is taken."""
    reworded = [
        number for number in old if number in new and not same_wording(old[number].text, new[number].text)
    ]
    leaving = [*(number for number in old if number not in new), *reworded]
    arriving = [*(number for number in new if number not in old), *reworded]
    pairs: dict[str, str] = {}
    for was, now in rulings.confirm.items():
        is_vacancy = was not in new or now not in old
        if is_vacancy and was in leaving and now in arriving and now not in pairs.values():
            pairs[was] = now
    candidates = _candidates([old[each] for each in leaving], [new[each] for each in arriving], rulings)
    scored = [(_score(was, now, old, new, summary), was.number, now.number) for was, now in candidates]
    for score, was, now in sorted(scored, key=lambda each: -each[0]):
        if score and was not in pairs and now not in pairs.values():
            pairs[was] = now
    return _in_order(pairs)


def is_same_rule(one: Rule, other: Rule) -> bool:
    """Everyday words make any two rules look alike, so they must also be about the same things."""
    order, subject = likeness(one.text, other.text), _overlap(_subject(one), _subject(other))
    opens_alike = words(one.text)[:4] == words(other.text)[:4]
    is_alike = (
        order >= _ALIKE or subject >= 2 * _SHARED_SUBJECT or (opens_alike and order >= _ALIKE_WITH_A_HINT)
    )
    return is_alike and subject >= _SHARED_SUBJECT


def _candidates(
    leaving: list[Rule], arriving: list[Rule], rulings: Renumberings
) -> Iterator[tuple[Rule, Rule]]:
    subjects = {rule: _subject(rule) for rule in (*leaving, *arriving)}
    for was in leaving:
        barred = (was.number, *rulings.forbid.get(was.number, ()))
        rivals = [
            (_overlap(subjects[was], subjects[now]), now) for now in arriving if now.number not in barred
        ]
        yield from ((was, now) for _, now in heapq.nlargest(_RIVALS, rivals, key=lambda rival: rival[0]))


def _score(was: Rule, now: Rule, old: Ruleset, new: Ruleset, summary: str) -> float:
    """Zero where the two are not taken for one rule."""
    score = likeness(was.text, now.text)
    # A number that stays in use is the same rule amended, unless its text plainly changed places.
    staying = [number for number in (was.number, now.number) if number in old and number in new]
    if staying:
        rival = max(likeness(old[number].text, new[number].text) for number in staying)
        return score if score >= _NEARLY_THE_SAME and score > rival else 0
    if _says("repeal|remov|delet|strik", was.number, summary):
        return score if score >= _NEARLY_THE_SAME else 0
    if (was.title and was.title == now.title) or _says("amend|transmut|renumber|replac", was.number, summary):
        return score + _ALIKE if score >= _ALIKE_WITH_A_HINT else 0
    return score if score >= _NEARLY_THE_SAME or is_same_rule(was, now) else 0


def _says(verbs: str, number: str, summary: str) -> bool:
    return bool(
        re.search(rf"(?i)\b(?:{verbs})\w*\W+(?:(?:of|to) )?(?:rule\W*)?{re.escape(number)}\b", summary)
    )


def _subject(rule: Rule) -> Counter[str]:
    """The telling words, cut short so that "vote" meets "votes"."""
    return Counter(word.removesuffix("s")[:6] for word in words(rule.text) if word not in _EVERYDAY)


def _overlap(one: Counter[str], other: Counter[str]) -> float:
    return 2 * (one & other).total() / (one.total() + other.total() or 1)


def _in_order(pairs: dict[str, str]) -> dict[str, str]:
    """Rules that only trade numbers are left out, and read as amended: no order frees a number for them."""
    ordered: dict[str, str] = {}
    while ready := [was for was, now in pairs.items() if now not in pairs]:
        ordered |= {was: pairs.pop(was) for was in ready}
    return ordered
