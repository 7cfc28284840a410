"""`statutebook audit`."""

import json
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict
from pathlib import Path

import click

from statutebook.analysis.audit import audit
from statutebook.analysis.words import listed, plural
from statutebook.exports.audit_report import AuditReport, audit_report
from statutebook.problems import BadInput, Problem, folded
from statutebook.readers.archive import find_games, lone_log
from statutebook.record import Record
from statutebook.record.loading import load_records

_FORMAT = 1
_BIDI_CONTROLS = {"LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"}


@click.command("audit")
@click.argument("path", default=".", type=click.Path(path_type=Path))
@click.option(
    "--format",
    "output_format",
    type=click.Choice(["text", "json"]),
    default="text",
    show_default=True,
    help="A report to read, or one for programs.",
)
def command(path: Path, output_format: str) -> None:
    """Check that each game's log agrees with itself.

    PATH is an archive, a game folder or one log; by default, the current folder.
    Exits with 1 if a record is at odds with itself, and with 2 if one cannot be read.
    """
    reports: dict[str, AuditReport] = {}
    problems: Sequence[Problem] = [Problem(str(path), None, "the audit broke off", "see standard error")]
    try:
        for record in _records(path):
            reports[record.game.id] = report = audit_report(audit(record))
            if output_format == "text":
                click.echo("\n".join(map(_inert, _lines(record.game.id, record.period, report))) + "\n")
        problems = []
    except BadInput as bad:
        problems = bad.problems
        raise
    finally:
        if output_format == "json":
            click.echo(_json(reports, problems))
    if output_format == "text":
        click.echo(_summary(list(reports.values())))
    if any(report.contradictions for report in reports.values()):
        raise click.exceptions.Exit(1)


def _records(path: Path) -> Iterator[Record]:
    is_log = path.is_file() or bool(path.suffix and not path.exists())
    folders = [lone_log(path)] if is_log else find_games(path)
    _warn(warning for folder in folders for warning in folder.warnings)
    # A downloaded log comes without the settings that published its private talk, and must still verify.
    for record in load_records(folders, private=is_log):
        _warn(record.game.warnings)
        yield record


def _warn(warnings: Iterable[Problem]) -> None:
    for line in folded(warnings):
        click.echo(_inert(f"warning: {line}"), err=True)


def _lines(game: str, period: str, report: AuditReport) -> Iterator[str]:
    verdict = _counts([report]) if report.checked or report.findings else "nothing to check"
    yield f"{game}: {verdict if report.sha256 else 'not audited'}"
    for finding in (*report.contradictions, *report.remarks):
        turn = None if finding.turn is None else f"{period} {finding.turn}"
        where = ", ".join(filter(None, [turn, finding.place])) or "the log"
        yield f"  {where}: {finding.severity} [{finding.code}] {finding.sentence}"
    if report.checked:
        yield f"  Checked: {listed(report.checked)}."
    yield from (f"  Not checked: {each}" for each in report.unchecked)
    if report.sha256:
        yield f"  SHA-256: {report.sha256}"


def _counts(reports: list[AuditReport]) -> str:
    contradictions = sum(len(report.contradictions) for report in reports)
    remarks = sum(len(report.remarks) for report in reports)
    return f"{plural(contradictions, 'contradiction')}, {plural(remarks, 'remark')}"


def _summary(reports: list[AuditReport]) -> str:
    audited = [report for report in reports if report.sha256]
    lost = len(reports) - len(audited)
    summary = f"{plural(len(audited), 'game')} audited: {_counts(audited)}."
    return f"{summary} {plural(lost, 'game')} had no log." if lost else summary


def _json(reports: dict[str, AuditReport], problems: Sequence[Problem]) -> str:
    games = [
        {
            "id": game,
            "sha256": report.sha256,
            "contradictions": len(report.contradictions),
            "remarks": len(report.remarks),
            "findings": list(map(asdict, report.findings)),
            "checked": report.checked,
            "unchecked": report.unchecked,
        }
        for game, report in reports.items()
    ]
    return json.dumps({"format": _FORMAT, "games": games, "problems": list(map(asdict, problems))}, indent=2)


def _inert(line: str) -> str:
    """Spells out the characters with which a name in a log could drive the terminal or forge a line."""
    if line.isprintable():
        return line
    return "".join(ascii(character)[1:-1] if _is_control(character) else character for character in line)


def _is_control(character: str) -> bool:
    return (
        unicodedata.category(character) in ("Cc", "Cs", "Zl", "Zp")
        or unicodedata.bidirectional(character) in _BIDI_CONTROLS
    )
