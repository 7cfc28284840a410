"""A reversal puts a rule back as it stood before the change that was disputed."""

from collections.abc import Iterator

from statutebook.analysis.audit.findings import Checked, Finding, Results, Unchecked
from statutebook.analysis.moments import moment
from statutebook.record import Entry, Record, RuleState
from statutebook.record.model import undo
from statutebook.text.sameness import same_wording


def check(record: Record) -> Results:
    reversals = [entry for entry in record.entries if entry.undoes]
    for entry in reversals:
        undone, appeal = entry.undoes[0], entry.placed.appeal
        change = {"rule": entry.state.number, "made": moment(record, undone.turn)}
        if faults := list(_faults(entry)):
            yield Finding.at(entry.placed, "reversal-mismatch", faults=faults, **change)
        if appeal and appeal.outcome == "upheld":
            yield Finding.at(entry.placed, "reversal-without-mandate", appeal=appeal, **change)
        elif appeal and appeal.motion and undone.motion is not appeal.motion:
            yield Finding.at(entry.placed, "unrelated-reversal", appeal=appeal, **change)
    lost = sum(_expected(entry).text is None for entry in reversals)
    yield Checked(len(reversals) - lost, "reversals")
    if lost:
        yield Unchecked("lost-wordings", lost)


def _expected(reversal: Entry) -> RuleState:
    return undo(reversal.undoes, (reversal.previous or reversal).state)


def _faults(entry: Entry) -> Iterator[str]:
    after, before = entry.state, _expected(entry)
    if after.in_force != before.in_force:
        yield "in-force" if after.in_force else "out-of-force"
    elif before.in_force:
        if before.text is not None and not same_wording(after.text, before.text):
            yield "wording"
        if before.mutable not in (None, after.mutable):
            yield "mutable" if after.mutable else "immutable"
