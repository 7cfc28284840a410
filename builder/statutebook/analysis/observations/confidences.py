"""What was said in private."""

from collections import Counter

from statutebook import events as ev
from statutebook.analysis.course import Course
from statutebook.analysis.observations.model import FLOOR, Candidates, candidate, scaled, sole_most


def notice(course: Course) -> Candidates:
    speeches = (
        [event for event in course.record.game.events if isinstance(event, ev.Speech)]
        if course.messages
        else []
    )
    if (private := sum(speech.is_private for speech in speeches)) < 3:
        return
    between: Counter[tuple[str, ...]] = Counter()
    for pair, count in course.messages.items():
        between[tuple(sorted(pair))] += count
    salience = 0.4 + 0.4 * scaled(private / len(speeches), 0.2, 0.8)
    yield candidate(
        salience, "back-channels", FLOOR, private=private, speeches=len(speeches), closest=sole_most(between)
    )
