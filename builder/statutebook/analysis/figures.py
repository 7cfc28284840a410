"""A game in figures."""

from collections import Counter
from dataclasses import dataclass

from statutebook import events as ev
from statutebook.analysis.course import Course
from statutebook.analysis.statuses import MotionCode, motion_status
from statutebook.record import Change


@dataclass(frozen=True, slots=True)
class Figures:
    motions: dict[str, dict[MotionCode, int]]
    """By kind, then by status."""
    adoptions: dict[Change, int]
    """The changes made in play that had an effect and stood."""
    refusals: dict[str, int]
    """By kind."""
    others: dict[str, int]

    @property
    def motions_by_status(self) -> Counter[MotionCode]:
        return sum(map(Counter, self.motions.values()), Counter())


def count_figures(course: Course) -> Figures:
    record = course.record
    motions: dict[str, Counter[MotionCode]] = {}
    for motion in record.motions:
        motions.setdefault(motion.kind, Counter())[motion_status(motion).code] += 1
    events = Counter(event.type for event in record.game.events)
    changes = Counter("editorial" if entry.is_editorial else entry.change for entry in record.entries)
    refusals = Counter(event.kind for event in record.game.events if isinstance(event, ev.Refusal))
    others = {
        "editorial": changes["editorial"],
        "unchanged": changes["unchanged"],
        "reversals": changes["reverted"],
        "appeals": len(record.appeals) + sum(len(case.event.appeals) for case in record.cases),
        "judgements": events["judgement"],
        "speeches": events["speech"],
        "ballots": sum(len(motion.votes) for motion in record.motions),
        "dice": events["roll"],
    }
    return Figures(
        motions={kind: dict(counts) for kind, counts in motions.items()},
        adoptions=dict(Counter(entry.change for entry in course.adoptions).most_common()),
        refusals=dict(refusals.most_common()),
        others={code: count for code, count in others.items() if count},
    )
