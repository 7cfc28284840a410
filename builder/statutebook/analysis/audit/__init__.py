"""An independent audit: what a log says, held against what follows from the same log."""

from statutebook.analysis.audit.checks import CHECKS, wins
from statutebook.analysis.audit.findings import CODES, Checked, Finding, Report, Unchecked
from statutebook.analysis.course import Course
from statutebook.record import Record

__all__ = ["CODES", "Checked", "Finding", "Report", "Unchecked", "audit"]


def audit(record: Record, course: Course | None = None) -> Report:
    """Give the game's `course` if it is already at hand."""
    if record.game.log is None:
        return Report(unchecked=(Unchecked("no-log"),))
    results = [result for check in CHECKS for result in check(record)]
    results += wins.check(course or Course(record))
    findings = (each for each in results if isinstance(each, Finding))
    return Report(
        findings=tuple(sorted(findings, key=lambda finding: finding.order)),
        checked=tuple(each for each in results if isinstance(each, Checked) and each.count),
        unchecked=tuple(each for each in results if isinstance(each, Unchecked)),
        sha256=record.game.log.sha256,
    )
