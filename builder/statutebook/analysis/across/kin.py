"""Player-made rules of different games that are worded alike."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from statutebook.analysis.across.families import GameRule, rules_of
from statutebook.analysis.across.summary import GameSummary
from statutebook.text.tokens import words

CLOSE = 0.24
"""The least share of their word pairs that two rules have in common to be kin."""
SHOWN = 5
COMMONPLACE = 60
"""A word pair found in more rules than this suggests no candidates, which keeps the search linear."""


class Kin(NamedTuple):
    rule: GameRule
    likeness: float


def find_kin(games: Sequence[GameSummary]) -> list[tuple[GameRule, list[Kin]]]:
    places = [each for each in rules_of(games) if not each.rule.is_starting and each.rule.text]
    if len({place.game.id for place in places}) < 2:
        return []
    pairs = [_word_pairs(place.rule.text or "") for place in places]
    holders: dict[tuple[str, str], list[int]] = {}
    for index, own in enumerate(pairs):
        for pair in own:
            holders.setdefault(pair, []).append(index)
    found = []
    for place, own in zip(places, pairs, strict=True):
        shared: Counter[int] = Counter()
        rarest_first = sorted(own, key=lambda pair: (len(holders[pair]), pair))
        for rank, pair in enumerate(pair for pair in rarest_first if len(holders[pair]) > 1):
            # A rule that many games copied has no rare pairs, so its few rarest always count.
            if rank < 3 or len(holders[pair]) <= COMMONPLACE:
                shared.update(holders[pair][-COMMONPLACE:])
        candidates = [index for index, _ in shared.most_common() if places[index].game is not place.game]
        scored = [
            Kin(places[index], 2 * len(own & pairs[index]) / (len(own) + len(pairs[index])))
            for index in candidates[: 4 * SHOWN]
        ]
        if kin := sorted(
            (each for each in scored if each.likeness >= CLOSE), key=lambda each: -each.likeness
        ):
            found.append((place, kin[:SHOWN]))
    return found


def _word_pairs(text: str) -> set[tuple[str, str]]:
    """Figures are left out: rules that differ only in those are the closest kin of all."""
    return set(pairwise(word for word in words(text) if not word.isdigit()))
