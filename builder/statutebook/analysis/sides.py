"""Who voted with whom. A set of divisions is an integer with one bit for each, so that comparing is quick."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from statutebook.record import Record


class Agreement(NamedTuple):
    together: int
    """The divisions in which the players all took the same side."""
    met: int
    """Those in which they all voted aye or nay."""


@dataclass(frozen=True, slots=True)
class Sides:
    ayes: dict[str, int]
    nays: dict[str, int]

    def in_split_votes(self) -> "Sides":
        """Only the divisions that had both ayes and nays."""
        split = _union(self.ayes.values()) & _union(self.nays.values())
        return Sides(
            *({name: bits & split for name, bits in side.items()} for side in (self.ayes, self.nays))
        )

    def voters(self) -> list[str]:
        """The most active first."""
        cast = {name: self._cast(name).bit_count() for name in self.ayes | self.nays}
        return sorted((name for name in cast if cast[name]), key=lambda name: (-cast[name], name))

    def agreement(self, *names: str) -> Agreement:
        for_all = against_all = met = -1
        for name in names:
            for_all &= self.ayes.get(name, 0)
            against_all &= self.nays.get(name, 0)
            met &= self._cast(name)
        return Agreement((for_all | against_all).bit_count(), met.bit_count())

    def _cast(self, name: str) -> int:
        return self.ayes.get(name, 0) | self.nays.get(name, 0)


def count_sides(record: Record) -> Sides:
    """Of each voter's last ballot in each division on a motion."""
    sides: dict[str, dict[str, int]] = {"aye": defaultdict(int), "nay": defaultdict(int)}
    for index, division in enumerate(each for motion in record.motions for each in motion.divisions):
        for name, choice in {vote.by: vote.choice for vote in division.votes}.items():
            if choice in sides:
                sides[choice][name] |= 1 << index
    return Sides(dict(sides["aye"]), dict(sides["nay"]))


def _union(sets: Iterable[int]) -> int:
    union = 0
    for bits in sets:
        union |= bits
    return union
