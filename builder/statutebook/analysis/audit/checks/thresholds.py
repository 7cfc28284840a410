"""A threshold can be met, and rests on a rule in force."""

from dataclasses import replace

from statutebook.analysis.audit.divisions import divisions
from statutebook.analysis.audit.findings import Checked, Finding, Results, Unchecked
from statutebook.record import Motion, Record


def check(record: Record) -> Results:
    stated = [(subject, each.placed, each.threshold) for subject, each in divisions(record) if each.threshold]
    uncited = []
    for subject, placed, threshold in stated:
        if threshold.share == 1 and not threshold.is_inclusive:
            yield Finding.at(placed, "threshold-unreachable", subject=subject)
        if threshold.rule is not None:
            # A motion may be put under a rule that goes while the vote is open.
            entries = (record.rule_numbered(threshold.rule, each.order) for each in (placed, subject.placed))
            if not any(entry and entry.state.in_force for entry in entries):
                yield Finding.at(placed, "threshold-rule-not-in-force", subject=subject, rule=threshold.rule)
        elif threshold.share is not None and isinstance(subject, Motion):
            uncited.append(Finding.at(placed, "threshold-uncited", motion=subject))
    citations = sum(threshold.rule is not None for _, _, threshold in stated)
    if uncited[1:] and not citations:
        uncited = [replace(uncited[0], facts={"thresholds": len(uncited)})]
    if record.game.conventions.cites_thresholds:
        yield from uncited
    yield Checked(citations, "cited-thresholds")
    if stated:
        yield Unchecked("thresholds")
