"""No rule changes by a motion that was defeated, withdrawn, vetoed or ruled out of order."""

from statutebook.analysis.audit.findings import Checked, Finding, Results, Unchecked
from statutebook.analysis.audit.stages import FAILED, stages
from statutebook.analysis.statuses import change_status
from statutebook.record import Entry, Record


def check(record: Record) -> Results:
    compared = 0
    # Where only the motions that carried are on record, no change could be found to lack a mandate.
    for motion in () if "defeats" in record.unrecorded else record.motions:
        changes = [entry for entry in motion.changes if entry.cause == "motion" and not entry.link_inferred]
        stage = dict(stages(motion)) if changes else {}
        for entry in changes:
            then, last = stage[entry.placed], stage[motion.placed_events[-1]]
            compared += (then, last) != ("open", "open")
            if entry.change == "unchanged":
                continue
            if then in FAILED or (last in FAILED and not _is_undone(entry)):
                yield Finding.at(
                    entry.placed,
                    "change-without-mandate",
                    rule=entry.state.number,
                    change=change_status(entry).as_made,
                    motion=motion,
                    fate=then if then in FAILED else last,
                    afterwards=then not in FAILED,
                )
    yield Checked(compared, "rule-changes")
    claimed = sum(entry.cause in ("motion", "unknown") and not entry.is_editorial for entry in record.entries)
    if claimed > compared:
        yield Unchecked("changes-without-vote", claimed - compared)


def _is_undone(entry: Entry) -> bool:
    """By a reversal, or by any later change that repeals the rule or puts it back as it was."""
    before = entry.previous.state if entry.previous else None
    later = (each.state for each in entry.rule.history[entry.index :])
    return entry.overturned or any(state == before or not state.in_force for state in later)
