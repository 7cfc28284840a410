"""The amendments of a game that are most worth reading."""

from dataclasses import dataclass
from typing import Literal

from statutebook.analysis.course import Course
from statutebook.analysis.statuses import vote_count
from statutebook.record import Entry, Rule
from statutebook.text.tokens import words

SHOWN = 3
_LONGEST = 700
"""In characters. A longer rule cannot be taken in at a glance."""

Merit = Literal["chosen", "winning-score", "contested", "short"]
_MERITS: tuple[Merit, ...] = ("chosen", "winning-score", "contested", "short")
"""Why an amendment is shown, the best reason first."""
Precedence = tuple[int, float, int]
"""The least is the most worth reading: by merit, then the closest vote, then the shortest rule."""


@dataclass(frozen=True, slots=True)
class Highlight:
    entry: Entry
    merit: Merit
    precedence: Precedence


def highlights(course: Course) -> list[Highlight]:
    """Amendments that stood, the best first, and at most one of each rule."""
    featured = course.record.game.info.featured_rules
    moved_target = {after.entry for _, after in course.moved_targets}
    found = []
    for entry in course.adoptions:
        old, new = entry.previous and entry.previous.state.text, entry.state.text
        is_chosen = entry.rule.number in featured
        if entry.change != "amended" or not (old and new):
            continue
        length = max(len(old), len(new))
        if is_chosen or (length <= _LONGEST and 0.5 <= _share_kept(old, new) < 1):
            count = vote_count(entry.motion.division) if entry.motion and entry.motion.division else None
            closeness = count.closeness if count else 0
            merit = (is_chosen, entry in moved_target, closeness > 0, True).index(True)
            found.append(Highlight(entry, _MERITS[merit], (merit, -closeness, length)))
    best: dict[Rule, Highlight] = {}
    for each in sorted(found, key=lambda each: each.precedence):
        best.setdefault(each.entry.rule, each)
    return [each for rank, each in enumerate(best.values()) if rank < SHOWN or each.merit == "chosen"]


def _share_kept(old: str, new: str) -> float:
    before, after = set(words(old)), set(words(new))
    return len(before & after) / (len(before | after) or 1)
