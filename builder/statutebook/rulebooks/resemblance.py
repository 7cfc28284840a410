"""How much two rules are about the same things, in any language.

Everyday words make any two rules look alike. So a word counts for less the more of the rulebook's rules have it.
"""

from collections import Counter
from collections.abc import Iterable
from functools import cached_property, lru_cache
from itertools import chain, islice, pairwise
from math import fsum, log, pow, sqrt

from statutebook.rulebooks.rulebook import Rules, WrittenRule
from statutebook.text.tokens import words

ALIKE = 0.15
"""From this resemblance up, two rules may be one."""
_STEM = 5
"""Words are cut to this many letters, so that "propose" meets "proposal"."""
_SAMPLE = 300
"""So many rules are enough to show which words are everyday ones."""
_MOST_COMPARED = 25
_EVERYDAY = frozenset(
    words(
        "a all an and any are as at be by can each every for game has have if in is it its may more must"
        " no not of on one or per player players rule rules shall than that the their then they this to when"
        " which who will with"
    )
)
"""A game of ten short rules has too few words to show that these are common."""


class Resemblance:
    """It compares rules of one rulebook with those of the next."""

    def __init__(self, old: Rules, new: Rules) -> None:
        self._samples = [list(islice(rules.values(), _SAMPLE)) for rules in (old, new)]
        self._size = max(map(len, self._samples))
        self._weighed: dict[str, tuple[dict[str, float], float]] = {}

    def between(self, one: WrittenRule, other: WrittenRule) -> float:
        """Returns the weight that their titles and texts have in common, from 0 to 1.

        A slight likeness counts for even less in a short rulebook, where everyday words cannot be told from others.
        """
        (ours, our_total), (theirs, their_total) = self._weights(one), self._weights(other)
        shared = fsum(ours[clue] for clue in ours.keys() & theirs.keys())
        return shared and pow(shared / sqrt(our_total * their_total), 1 + 2 / self._size)

    def _weights(self, rule: WrittenRule) -> tuple[dict[str, float], float]:
        if (text := _wording(rule)) not in self._weighed:
            weights = {clue: log((self._size + 1) / self._holders.get(clue, 1)) for clue in _clues(text)}
            self._weighed[text] = weights, fsum(weights.values())
        return self._weighed[text]

    @cached_property
    def _holders(self) -> Counter[str]:
        """Each rulebook is counted apart, or a word would lose weight for having been kept."""
        old, new = (
            Counter(chain.from_iterable(_clues(_wording(rule)) for rule in rules)) for rules in self._samples
        )
        return old | new


class Lookalikes:
    """Finds the rules that share a text's rarest words, without looking at every rule for each text."""

    def __init__(self, rules: Rules) -> None:
        self._holders: dict[object, list[str]] = {}
        for number, rule in rules.items():
            for clue in _rare_clues(rule):
                self._holders.setdefault(clue, []).append(number)

    def of(self, rule: WrittenRule) -> list[str]:
        found: Counter[str] = Counter()
        for holders in sorted(filter(None, map(self._holders.get, _rare_clues(rule))), key=len):
            if found.total() > 4 * _MOST_COMPARED:
                break
            found.update(holders[:_MOST_COMPARED])
        return [number for number, _ in found.most_common(_MOST_COMPARED)]


def _wording(rule: WrittenRule) -> str:
    return f"{rule.title or ''} {rule.text}"


@lru_cache(maxsize=4096)
def _clues(text: str) -> frozenset[str]:
    """Returns its words, and its pairs of neighbouring words."""
    stems = _stems(text)
    return frozenset([*stems, *map(" ".join, pairwise(stems))])


def _stems(text: str) -> list[str]:
    return [word.removesuffix("s")[:_STEM] for word in words(text) if word not in _EVERYDAY]


def _rare_clues(rule: WrittenRule) -> Iterable[object]:
    """Runs of three words are rare even where the rules share a small vocabulary."""
    found = _stems(_wording(rule))
    return dict.fromkeys([*found, *zip(found, found[1:], found[2:], strict=False)])
