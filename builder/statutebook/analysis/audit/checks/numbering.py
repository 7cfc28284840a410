"""Proposals are numbered in sequence, where the engine promises that."""

from statutebook.analysis.audit.findings import Checked, Finding, Results
from statutebook.record import Record


def check(record: Record) -> Results:
    expected = record.game.conventions.first_proposal
    if expected is None:
        return
    for motion in record.motions:
        if motion.id != str(expected):
            yield Finding.at(motion.placed, "proposal-number", motion=motion, due=expected)
        # Counting on from the number given reports one skip once.
        expected = 1 + (int(motion.id) if motion.id and motion.id.isdecimal() else expected)
    yield Checked(len(record.motions), "proposal-numbers")
