"""The audit of one game."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from statutebook.analysis.audit import Checked, Finding, Unchecked
from statutebook.analysis.moments import Moment, moment
from statutebook.events import Conventions
from statutebook.pages.game.context import GameContext
from statutebook.pages.links import GameLinks
from statutebook.pages.views import Href, PageView

MOST_OF_A_CODE = 50


class FindingLine(NamedTuple):
    at: Moment | None
    href: Href | None
    sentence: str
    code: str
    place: str | None


class Findings(NamedTuple):
    lines: tuple[FindingLine, ...]
    total: int


class AuditView(NamedTuple):
    verdict: str
    contradictions: Findings
    remarks: Findings
    checked: tuple[Checked, ...]
    unchecked: tuple[Unchecked, ...]
    conventions: Conventions
    log_name: str
    log: Href
    log_is_rewritten: bool
    sha256: str | None


def audit_page(game: GameContext) -> PageView:
    to, report, log = game.links("audit"), game.analysis.audit, game.record.game.log
    assert log
    view = AuditView(
        verdict=report.code,
        contradictions=_findings(game, to, report.contradictions, has_places=not log.rewritten),
        remarks=_findings(game, to, report.remarks, has_places=not log.rewritten),
        checked=report.checked,
        unchecked=report.unchecked,
        conventions=game.record.game.conventions,
        log_name=log.name,
        log=to.download(log.name),
        log_is_rewritten=log.rewritten,
        sha256=report.sha256,
    )
    return game.page(to, "reports/audit", view)


def _findings(game: GameContext, to: GameLinks, findings: Iterable[Finding], *, has_places: bool) -> Findings:
    """A place in the log is left out where the published log was written afresh, and has other lines."""
    counts: Counter[str] = Counter()
    lines = []
    for finding in findings:
        counts[finding.code] += 1
        if counts[finding.code] <= MOST_OF_A_CODE:
            turn = finding.turn
            lines.append(
                FindingLine(
                    at=None if turn is None else moment(game.record, turn),
                    href=to.turn(turn) if turn is not None and turn in game.record.turn_dates else None,
                    sentence=game.templates.words.say(finding),
                    code=finding.code,
                    place=finding.place if has_places else None,
                )
            )
    return Findings(tuple(lines), counts.total())
