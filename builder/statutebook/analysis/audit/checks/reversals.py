"""A reversal puts a rule back as it stood before the change that was disputed."""

from collections.abc import Iterator

from statutebook.analysis.audit.findings import Checked, Finding, Results, Unchecked
from statutebook.analysis.audit.phrases import named, opening, when
from statutebook.analysis.words import listed, plural
from statutebook.record import Entry, Record, RuleState
from statutebook.record.model import undo
from statutebook.text.sameness import same_wording


def check(record: Record) -> Results:
    reversals = [entry for entry in record.entries if entry.undoes]
    for entry in reversals:
        rule, undone, appeal = f"rule {entry.state.number}", entry.undoes[0], entry.placed.appeal
        change = f"the change made to {rule} {when(record, undone.turn)}"
        if faults := list(_faults(entry)):
            yield Finding.at(entry.placed, "reversal-mismatch", f"The reversal of {change} {listed(faults)}.")
        if appeal and appeal.outcome == "upheld":
            sentence = f"{opening(named(appeal))} failed, yet {change} is undone."
            yield Finding.at(entry.placed, "reversal-without-mandate", sentence)
        elif appeal and appeal.motion and undone.motion is not appeal.motion:
            sentence = f"{opening(named(appeal))} undoes {change}, which was not that motion’s doing."
            yield Finding.at(entry.placed, "unrelated-reversal", sentence)
    lost = sum(_expected(entry).text is None for entry in reversals)
    yield Checked(len(reversals) - lost, "reversal")
    if lost:
        yield Unchecked(f"For {plural(lost, 'reversal')} the wording to restore is not known.")


def _expected(reversal: Entry) -> RuleState:
    return undo(reversal.undoes, (reversal.previous or reversal).state)


def _faults(entry: Entry) -> Iterator[str]:
    after, before = entry.state, _expected(entry)
    if after.in_force != before.in_force:
        yield "leaves the rule in force" if after.in_force else "takes the rule out of force"
    elif before.in_force:
        if before.text is not None and not same_wording(after.text, before.text):
            yield "does not restore the earlier wording"
        if before.mutable not in (None, after.mutable):
            yield f"leaves the rule {'mutable' if after.mutable else 'immutable'}, which it was not before"
