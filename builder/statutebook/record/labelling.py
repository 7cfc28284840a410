"""Attaching a researcher's labels to the events that they name."""

import re
from dataclasses import replace

from statutebook.events import Label
from statutebook.problems import BadInput, Problem, quoted, stop_if_hopeless
from statutebook.record.model import Record


def attach_labels(record: Record) -> None:
    """Those on withheld events are dropped, so nothing later needs to guard them."""
    if not record.game.labels:
        return
    events = {placed.anchor: placed for placed in record.placed_events if placed.anchor}
    events |= {f"m{motion.index}": motion.placed for motion in record.motions}
    events |= {f"a{appeal.index}": appeal.placed for appeal in record.appeals}
    kept, problems = [], []
    for label in record.game.labels:
        if placed := events.get(label.event):
            kept.append(replace(label, event=placed.anchor or ""))
            placed.labels += (kept[-1],)
        elif not _is_withheld(label, record):
            problems.append(_unknown(label, record))
            stop_if_hopeless(problems, label.path)
    if problems:
        raise BadInput(*problems)
    record.game = replace(record.game, labels=tuple(kept))


def _is_withheld(label: Label, record: Record) -> bool:
    number = re.fullmatch(r"p([1-9]\d{0,8})", label.event)
    return number is not None and int(number[1]) <= record.game.withheld + len(record.private_events)


def _unknown(label: Label, record: Record) -> Problem:
    what = f"there is no event {quoted(label.event)}"
    if label.event in record.anchors:
        what = f"{quoted(label.event)} only sets out the law, and no page shows it as an event"
    return Problem(
        label.path, label.place, what, "use the anchor that the transcript shows, such as e12 or p3"
    )
