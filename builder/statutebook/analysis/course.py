"""The course of a game: the readings of its record that audit, observations and story have in common."""

from collections import Counter
from functools import cached_property
from itertools import groupby, pairwise

from statutebook.analysis.case_law import CaseLaw
from statutebook.analysis.citations import Citations
from statutebook.analysis.correspondence import messages_by_pair
from statutebook.analysis.race import Race, run_race
from statutebook.analysis.sides import Sides, count_sides
from statutebook.analysis.winning import Arrival, Target, targets_by_turn, unclaimed_wins
from statutebook.record import Entry, Motion, Record
from statutebook.record.model import LAWMAKING

_UNDECIDED = ("undecided", "deleted", "closed")


class Course:
    def __init__(self, record: Record) -> None:
        self.record = record

    @cached_property
    def citations(self) -> Citations:
        return Citations(self.record)

    @cached_property
    def case_law(self) -> CaseLaw:
        return CaseLaw(self.record, self.citations)

    @cached_property
    def adoptions(self) -> list[Entry]:
        """The changes made in play that had an effect and stood."""
        return [entry for entry in self.record.entries if entry.is_adoption]

    @cached_property
    def lawmaking(self) -> list[Entry]:
        """The adoptions that did more than give a rule another name or place."""
        return [entry for entry in self.adoptions if entry.change not in ("retitled", "renumbered", "moved")]

    @cached_property
    def unlockings(self) -> list[Entry]:
        """The changes by which an immutable rule became mutable."""
        transmuted = (entry for entry in self.adoptions if entry.change == "transmuted")
        return [entry for entry in transmuted if entry.previous and entry.previous.state.mutable is False]

    @cached_property
    def deadlock(self) -> list[Motion]:
        """The longest run of decided motions to change the law, of which none did."""
        motions = [] if "defeats" in self.record.unrecorded else self.record.motions
        attempts = (each for each in motions if each.kind in LAWMAKING or each.event.prose)
        # Losing to a rival that was chosen is no failure of the game to make law.
        attempts = (each for each in attempts if each.outcome != "not chosen")
        runs = groupby((each for each in attempts if each.outcome not in _UNDECIDED), key=_may_have_made_law)
        return max((list(run) for changed, run in runs if not changed), key=len, default=[])

    @cached_property
    def race(self) -> Race:
        return run_race(self.record)

    @cached_property
    def sides(self) -> Sides:
        return count_sides(self.record)

    @cached_property
    def messages(self) -> Counter[tuple[str, str]]:
        return messages_by_pair(self.record)

    @cached_property
    def targets(self) -> dict[int, Target | None]:
        return targets_by_turn(self.record)

    @cached_property
    def moved_targets(self) -> list[tuple[Target, Target]]:
        """The winning score before and after each change to it."""
        stated = [target for target in self.targets.values() if target]
        return [(before, after) for before, after in pairwise(stated) if before.score != after.score]

    @cached_property
    def unclaimed_wins(self) -> list[Arrival]:
        """None are claimed of a record that may simply have missed the win."""
        return [] if self.may_lack_wins else unclaimed_wins(self.record, self.targets)

    @property
    def may_lack_wins(self) -> bool:
        """A record that does not know who played, or what was decided, need not know who won."""
        return not self.record.unrecorded.isdisjoint(("roster", "outcomes"))

    @property
    def is_partial(self) -> bool:
        return bool(self.record.unrecorded or self.record.game.info.coverage)


def _may_have_made_law(motion: Motion) -> bool:
    """A carried proposal in prose may have made changes that the record does not link to it."""
    is_unlinked = motion.event.prose and motion.outcome == "carried"
    return is_unlinked or any(entry.is_adoption for entry in motion.changes)
