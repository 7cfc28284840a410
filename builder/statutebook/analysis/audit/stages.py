"""How a motion stood at each of its events, since a later vote, veto or appeal can change that."""

from collections.abc import Iterator

from statutebook import events as ev
from statutebook.record import Motion, PlacedEvent

_DISMISSALS = {
    "withdraw": "withdrawn",
    "veto": "vetoed",
    "out_of_order": "out-of-order",
    "delete": "deleted",
    "close": "closed",
}
FAILED = ("defeated", "not-chosen", *_DISMISSALS.values())


def stages(motion: Motion) -> Iterator[tuple[PlacedEvent, str]]:
    """After a successful appeal it is "open" again: the log need not say what took the verdict's place."""
    carried = {division.placed: division.carried for division in motion.divisions}
    stage = "open"
    for placed in motion.placed_events:
        if placed in carried:
            stage = "carried" if carried[placed] else "defeated"
        elif placed.choice:
            stage = "carried" if placed.choice.outcome_of(motion) == "carried" else "not-chosen"
        elif isinstance(placed.event, ev.Dismiss):
            stage = _DISMISSALS[placed.event.type]
        elif isinstance(placed.event, ev.AppealResult) and placed.appeal and placed.appeal.overturned:
            stage = "open"
        yield placed, stage
