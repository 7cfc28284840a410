"""Votes on motions and on appeals, which the checks treat alike."""

from collections.abc import Iterator

from statutebook import events as ev
from statutebook.record import Appeal, Division, Motion, Record


def divisions(record: Record) -> Iterator[tuple[Motion | Appeal, Division]]:
    for motion in record.motions:
        for division in motion.divisions:
            yield motion, division
    for appeal in record.appeals:
        if appeal.division:
            yield appeal, appeal.division


def states_figures(result: ev.Event) -> bool:
    """The log gives a tally of its own, and does not leave it to be counted."""
    if isinstance(result, ev.AppealResult):
        return (result.overturn, result.uphold) != (None, None)
    return isinstance(result, ev.Result) and (result.ayes, result.nays, result.abstentions) != (
        None,
        None,
        None,
    )
