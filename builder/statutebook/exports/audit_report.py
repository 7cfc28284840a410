"""The audit's report, worded, for programs."""

from dataclasses import dataclass

from statutebook.analysis.audit import Report
from statutebook.pages.reports.words import say


@dataclass(frozen=True, slots=True)
class AuditFinding:
    code: str
    severity: str
    turn: int | None
    place: str | None
    sentence: str


@dataclass(frozen=True, slots=True)
class AuditReport:
    sha256: str | None
    """Of the log as it is published. None where no log survives."""
    findings: tuple[AuditFinding, ...]
    checked: tuple[str, ...]
    unchecked: tuple[str, ...]

    @property
    def contradictions(self) -> list[AuditFinding]:
        return [finding for finding in self.findings if finding.severity == "contradiction"]

    @property
    def remarks(self) -> list[AuditFinding]:
        return [finding for finding in self.findings if finding.severity == "remark"]


def audit_report(report: Report) -> AuditReport:
    findings = (
        AuditFinding(each.code, each.severity, each.turn, each.place, say(each)) for each in report.findings
    )
    return AuditReport(
        report.sha256, tuple(findings), tuple(map(say, report.checked)), tuple(map(say, report.unchecked))
    )
