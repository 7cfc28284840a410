"""A judge's ruling reports the outcome that the vote had."""

from statutebook import events as ev
from statutebook.analysis.audit.findings import Checked, Finding, Results
from statutebook.analysis.audit.stages import stages
from statutebook.record import Record


def check(record: Record) -> Results:
    compared = 0
    for motion in record.motions:
        for placed, stage in stages(motion):
            event = placed.event
            if isinstance(event, ev.Ruling) and event.outcome and stage in ("carried", "defeated"):
                compared += 1
                if event.outcome != stage:
                    yield Finding.at(
                        placed, "ruling-mismatch", motion=motion, taken_as=event.outcome, fate=stage
                    )
    yield Checked(compared, "rulings")
