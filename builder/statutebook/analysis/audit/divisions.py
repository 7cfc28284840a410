"""Votes on motions and on appeals, which the checks treat alike."""

from collections.abc import Iterator

from statutebook.record import Appeal, Division, Motion, Record


def divisions(record: Record) -> Iterator[tuple[Motion | Appeal, Division]]:
    for motion in record.motions:
        for division in motion.divisions:
            yield motion, division
    for appeal in record.appeals:
        if appeal.division:
            yield appeal, appeal.division
