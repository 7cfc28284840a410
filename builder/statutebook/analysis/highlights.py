"""The amendments and laws of a game that are most worth reading."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from statutebook.analysis.course import Course
from statutebook.analysis.statuses import vote_count
from statutebook.record import Entry, Rule
from statutebook.text.tokens import words

SHOWN = 3
_LONGEST = 700
"""In characters. A longer rule cannot be taken in at a glance."""
_HANDIEST = 160
"""A much shorter one is often a fragment, which means nothing alone."""
_SHORTEST_QUOTED, _LONGEST_QUOTED = 40, 280

Merit = Literal["chosen", "winning-score", "contested", "short"]
_MERITS: tuple[Merit, ...] = ("chosen", "winning-score", "contested", "short")
"""Why an amendment is shown, the best reason first."""
Precedence = tuple[int, float, int]
"""The least is the most worth reading: by merit, then the closest vote, then the handiest length."""


@dataclass(frozen=True, slots=True)
class Highlight:
    entry: Entry
    merit: Merit
    precedence: Precedence


def highlights(course: Course) -> list[Highlight]:
    """Amendments that stood, the best first, and at most one of each rule."""
    best: dict[Rule, Highlight] = {}
    for each in sorted(_amendments(course), key=lambda each: each.precedence):
        if each.merit == "chosen" or (len(best) < SHOWN and _is_an_edit(each.entry)):
            best.setdefault(each.entry.rule, each)
    return list(best.values())


def specimen(course: Course) -> Entry | None:
    """A law of the players' own making, to quote whole: the one that they amended most, then the handiest."""
    quotable = [
        (entry, length)
        for entry in course.adoptions
        if entry.change == "enacted"
        and _SHORTEST_QUOTED <= (length := len(entry.state.text or "")) <= _LONGEST_QUOTED
    ]
    best = min(quotable, key=lambda each: (-each[0].rule.amendments, abs(each[1] - _HANDIEST)), default=None)
    return best[0] if best else None


def _amendments(course: Course) -> Iterator[Highlight]:
    featured = course.record.game.info.featured_rules
    moved_target = {after.entry for _, after in course.moved_targets}
    for entry in course.adoptions:
        old, new = (entry.previous or entry).state.text, entry.state.text
        if entry.change != "amended" or not (old and new):
            continue
        length, is_chosen = max(len(old), len(new)), entry.rule.number in featured
        if is_chosen or length <= _LONGEST:
            division = entry.motion.division if entry.motion and not entry.link_inferred else None
            closeness = count.closeness if division and (count := vote_count(division)) else 0
            merit = (is_chosen, entry in moved_target, closeness > 0, True).index(True)
            yield Highlight(entry, _MERITS[merit], (merit, -closeness, abs(length - _HANDIEST)))


def _is_an_edit(entry: Entry) -> bool:
    """Some words changed, and most were kept. A figure that changed with no motion is mere bookkeeping."""
    before, after = (set(words(each.state.text or "")) for each in (entry.previous or entry, entry))
    changed = [word for word in before ^ after if entry.motion or not word.isdigit()]
    return bool(changed) and 2 * len(before & after) >= len(before | after)
