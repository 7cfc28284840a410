"""Each die shows a face that it has, and the one that the seed gives it."""

import random
import re

from statutebook import events as ev
from statutebook.analysis.audit.findings import Checked, Finding, Results, Unchecked
from statutebook.analysis.words import plural
from statutebook.record import Record


def check(record: Record) -> Results:
    seed = record.start.seed if record.start else None
    dice = None if seed is None else random.Random(int(seed) if re.fullmatch(r"-?[0-9]+", seed) else seed)
    replayed = unreplayed = 0
    for placed in record.placed_events:
        if placed.event.type == "gap":
            dice = None
        if not isinstance(roll := placed.event, ev.Roll):
            continue
        shows = f"A die of {plural(roll.sides, 'side')} shows {roll.value}"
        if dice:
            replayed += 1
            if (due := dice.randint(1, roll.sides)) != roll.value:
                yield Finding.at(placed, "die-mismatch", f"{shows}, but the seed gives {due}.")
        else:
            unreplayed += 1
            if not 1 <= roll.value <= roll.sides:
                yield Finding.at(placed, "die-out-of-range", f"{shows}.")
    yield Checked(replayed, "die")
    if unreplayed:
        why = "the log gives no seed" if seed is None else "throws may be missing in a gap in the record"
        yield Unchecked(f"{plural(unreplayed, 'die')} could not be replayed, because {why}.")
