"""An independent audit: what a log says, held against what follows from the same log."""

import hashlib

from statutebook.analysis.audit.checks import CHECKS
from statutebook.analysis.audit.findings import CODES, Checked, Finding, Report, Unchecked
from statutebook.analysis.words import plural
from statutebook.record import Record

__all__ = ["CODES", "Finding", "Report", "audit"]


def audit(record: Record) -> Report:
    if record.game.log is None:
        return Report(unchecked=("No log of this game survives, so there is nothing to check.",))
    results = [result for check in CHECKS for result in check(record)]
    findings = (each for each in results if isinstance(each, Finding))
    return Report(
        findings=tuple(sorted(findings, key=lambda finding: finding.order)),
        checked=tuple(
            plural(each.count, each.noun) for each in results if isinstance(each, Checked) and each.count
        ),
        unchecked=tuple(each.sentence for each in results if isinstance(each, Unchecked)),
        sha256=hashlib.sha256(record.game.log.content).hexdigest(),
    )
