"""A threshold can be met, and rests on a rule in force."""

from dataclasses import replace

from statutebook.analysis.audit.divisions import divisions
from statutebook.analysis.audit.findings import Checked, Finding, Results, Unchecked
from statutebook.analysis.audit.phrases import named
from statutebook.record import Motion, Record


def check(record: Record) -> Results:
    stated = [(subject, each.placed, each.threshold) for subject, each in divisions(record) if each.threshold]
    uncited = []
    for subject, placed, threshold in stated:
        start = f"The threshold for {named(subject)}"
        if threshold.share == 1 and not threshold.is_inclusive:
            sentence = f"{start} asks for more than every vote, which no motion can get."
            yield Finding.at(placed, "threshold-unreachable", sentence)
        if threshold.rule is not None:
            # A motion may be put under a rule that goes while the vote is open.
            entries = (record.rule_numbered(threshold.rule, each.order) for each in (placed, subject.placed))
            if not any(entry and entry.state.in_force for entry in entries):
                sentence = f"{start} cites rule {threshold.rule}, which is not in force."
                yield Finding.at(placed, "threshold-rule-not-in-force", sentence)
        elif threshold.share is not None and isinstance(subject, Motion):
            uncited.append(Finding.at(placed, "threshold-uncited", f"{start} cites no rule."))
    citations = sum(threshold.rule is not None for _, _, threshold in stated)
    if uncited[1:] and not citations:
        uncited = [
            replace(uncited[0], sentence=f"None of the log’s {len(uncited):,} thresholds cites a rule.")
        ]
    if record.game.conventions.cites_thresholds:
        yield from uncited
    yield Checked(citations, "cited threshold")
    if stated:
        yield Unchecked("Thresholds are taken as stated: the audit cannot read what the rules prescribe.")
