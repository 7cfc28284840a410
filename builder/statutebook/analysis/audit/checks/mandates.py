"""No rule changes by a motion that was defeated, withdrawn, vetoed or ruled out of order."""

from statutebook.analysis.audit.findings import Checked, Finding, Results, Unchecked
from statutebook.analysis.audit.phrases import named
from statutebook.analysis.audit.standing import FAILED, standings
from statutebook.analysis.words import plural
from statutebook.record import Record


def check(record: Record) -> Results:
    compared = 0
    for motion in record.motions:
        changes = [entry for entry in motion.changes if entry.cause == "motion"]
        standing = dict(standings(motion)) if changes else {}
        for entry in changes:
            then, last = standing[entry.placed], standing[motion.placed_events[-1]]
            compared += (then, last) != ("open", "open")
            change = f"Rule {entry.state.number} is {entry.change} by {named(motion)}"
            if entry.change == "unchanged":
                continue
            if then in FAILED:
                yield Finding.at(entry.placed, "change-without-mandate", f"{change}, which was {then}.")
            elif last in FAILED and entry is entry.rule.history[-1]:
                sentence = f"{change}, which was then {last}, and the change is never undone."
                yield Finding.at(entry.placed, "change-without-mandate", sentence)
    yield Checked(compared, "rule change")
    claimed = sum(entry.cause in ("motion", "unknown") for entry in record.entries)
    if claimed > compared:
        yield Unchecked(f"For {plural(claimed - compared, 'rule change')} the log records no vote.")
