"""A judge's ruling reports the outcome that the vote had."""

from statutebook import events as ev
from statutebook.analysis.audit.findings import Checked, Finding, Results
from statutebook.analysis.audit.phrases import named
from statutebook.analysis.audit.standing import standings
from statutebook.record import Record


def check(record: Record) -> Results:
    compared = 0
    for motion in record.motions:
        for placed, standing in standings(motion):
            event = placed.event
            if isinstance(event, ev.Ruling) and event.outcome and standing in ("carried", "defeated"):
                compared += 1
                if event.outcome != standing:
                    sentence = f"The ruling takes {named(motion)} as {event.outcome}, but it was {standing}."
                    yield Finding.at(placed, "ruling-mismatch", sentence)
    yield Checked(compared, "ruling")
