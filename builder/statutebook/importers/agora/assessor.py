"""The Assessor's reports: proposals, and the weighted votes that resolved them."""

import datetime
import re
from collections.abc import Mapping
from fractions import Fraction
from pathlib import Path
from typing import Any

from statutebook import events as ev
from statutebook.importers.proposals.docket import Proposal
from statutebook.importers.settings import Settings
from statutebook.problems import BadInput, Problem
from statutebook.readers.files import decode
from statutebook.readers.json_source import json_document

_ARCHIVED = re.compile(r"/(\d{4}-[A-Z][a-z]+)/(\d+)")
_CHOICES = {"FOR": "aye", "AGAINST": "nay", "PRESENT": "abstain"}
_OUTCOMES = {"ADOPTED": "carried", "REJECTED": "defeated", "FAILED_QUORUM": "defeated"}


class _Report:
    """One message of the Assessor's. It has no date, but the list's archive files it under a month."""

    def __init__(self, path: Path, content: bytes) -> None:
        self.path = path
        self.fields = json_document(decode(content, path), path)
        self.url = next(iter(self.fields["metadata"].get("urls") or []), None)
        self.resolutions = self.fields["resolutions"]
        self.month: datetime.date | None = None
        self.serial = 0
        if archived := _ARCHIVED.search(self.url or ""):
            self.month, self.serial = (
                datetime.datetime.strptime(archived[1], "%Y-%B").date(),
                int(archived[2]),
            )

    def day(self, effects: Mapping[str, datetime.date]) -> datetime.date | None:
        """A proposal takes effect as it is resolved, so the rules' histories may know the day."""
        adopted = (each["proposal"] for each in self.resolutions if each["resolution"]["result"] == "ADOPTED")
        days = filter(None, (effects.get(str(number)) for number in adopted))
        return min((day for day in days if self.month in (None, day.replace(day=1))), default=None)


def read_assessments(
    files: Mapping[Path, bytes], effects: Mapping[str, datetime.date], settings: Settings
) -> list[Proposal]:
    """`effects` has the day on which each proposal first changed a rule."""
    proposals: dict[str, Proposal] = {}
    path = Path()
    try:
        reports = []
        for path, content in sorted(files.items()):
            reports.append(_Report(path, content))
            if not reports[-1].month and reports[:-1]:
                # With no address, it stands after the report on the proposals before its own.
                reports[-1].serial = reports[-2].serial
        reached = None
        for report in sorted(reports, key=lambda each: each.serial):
            path, day = report.path, report.day(effects)
            reached = day or max(filter(None, (reached, report.month)), default=None)
            note = None if day else f"{report.month:%B %Y}" if report.month else "date unknown"
            _resolve(report, proposals, reached, {"date": day, "date_note": note}, settings)
    except (KeyError, TypeError, AttributeError, ValueError):
        mend = "restore it from the branch gh-pages of AgoraNomic/assessor"
        raise BadInput(Problem(str(path), None, "this is not a report of the Assessor's", mend)) from None
    return list(proposals.values())


def _resolve(
    report: _Report,
    proposals: dict[str, Proposal],
    moment: datetime.date | None,
    when: dict[str, Any],
    settings: Settings,
) -> None:
    written = {str(each["number"]): each for each in report.fields["proposals"]}
    for each in report.resolutions:
        number, resolution = str(each["proposal"]), each["resolution"]
        if number not in proposals:
            proposals[number] = Proposal(_motion(number, written[number], when, settings), moment)
        proposal = proposals[number]
        strengths = {strength["person"]: strength["final"] for strength in each["strengths"]}
        usual = _usual_strength(each)
        for vote in resolution["votes"]:
            # The Assessor's notes say whom a vote endorses, so they go by today's names.
            notes = "; ".join(filter(None, (comment.get("readable") for comment in vote["comments"])))
            proposal.add(
                ev.Ballot,
                None,
                by=settings.name(vote["voter"]),
                choice=_CHOICES[vote["vote"]],
                weight=strengths.get(vote["voter"], usual),
                reason=settings.people.replaced(notes) or None,
            )
        proposal.add(
            ev.Result,
            moment,
            outcome=_OUTCOMES[resolution["result"]],
            inquorate=resolution["result"] == "FAILED_QUORUM",
            ayes=resolution["strength_for"],
            nays=resolution["strength_against"],
            quorum=report.fields["quorum"],
            adoption_index=written[number]["decision_ai"],
            url=report.url,
            **when,
        )


def _usual_strength(fields: dict[str, Any]) -> ev.Number | None:
    """A report lists only those whose strength something has touched. The others' share of the tally is theirs."""
    listed, resolution = {each["person"]: each for each in fields["strengths"]}, fields["resolution"]
    voters = [vote["voter"] for vote in resolution["votes"] if vote["vote"] != "PRESENT"]
    unlisted = [voter for voter in voters if voter not in listed]
    if not unlisted:
        return next((each["initial"] for each in listed.values()), None)
    known = sum(listed[voter]["final"] for voter in voters if voter in listed)
    return Fraction(resolution["strength_for"] + resolution["strength_against"] - known, len(unlisted))


def _motion(number: str, fields: dict[str, Any], when: dict[str, Any], settings: Settings) -> ev.Move:
    return ev.Move(
        id=number,
        title=fields["title"] or None,
        by=settings.name(fields["author"] or ""),
        coauthors=tuple(filter(None, map(settings.name, fields["coauthors"]))),
        text=fields["text"].strip("\n") or None,
        prose=True,
        **when,
    )
