"""How a motion stood at each of its events, since a later vote, veto or appeal can change that."""

from collections.abc import Iterator

from statutebook import events as ev
from statutebook.record import Item, Motion

_DISMISSALS = {"withdraw": "withdrawn", "veto": "vetoed", "out_of_order": "ruled out of order"}
FAILED = ("defeated", *_DISMISSALS.values())


def standings(motion: Motion) -> Iterator[tuple[Item, str]]:
    """After a successful appeal it is "open" again: the log need not say what took the verdict's place."""
    carried = {division.item: division.carried for division in motion.divisions}
    standing = "open"
    for item in motion.items:
        if item in carried:
            standing = "carried" if carried[item] else "defeated"
        elif isinstance(item.event, ev.Dismiss):
            standing = _DISMISSALS[item.event.type]
        elif isinstance(item.event, ev.AppealResult) and item.appeal and item.appeal.overturned:
            standing = "open"
        yield item, standing
