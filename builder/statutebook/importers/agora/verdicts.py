"""The course of a case: who judged it and how, and what each appeal did."""

import datetime
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from statutebook.events.cases import AppealOutcome
from statutebook.importers.agora.case_files import CaseFile
from statutebook.record.decisions import OVERTURNS, UPHOLDS, effect_of

_VERDICT = re.compile(
    r"(?:CFJ )?(?P<word>(?:NOT )?[A-Z]{4,}(?:[ /-]+[A-Z]{2,})*|(?i:true|false|dismissed|undecidable|unknown))\b"
)
_JUDGED = re.compile(
    r"(?:Judged?\b ?|(?=Dismissed|CFJ dismissed))(?P<verdict>.*?)(?: ?\bby (?P<judge>.*?)(?: via .*| affirmed .*)?)?:?"
)
_JUDGES = re.compile(r"(?P<judge>[^:]+?) [Jj]udges (?P<verdict>TRUE|FALSE)\b.*")
_IN_PROSE = re.compile(
    r"(?m)(?:\b(?i:I (?:\w+ )?(?:find|judge|rule|submit a judgement of)|my verdict is)\b[\w ]{0,40}?"
    r"|^[> ]*(?i:judge?ment):?\s*|^ *(?=\w+\.?$))\b(TRUE|FALSE|UNDECIDED)\b(?!,| or\b)"
)
_CHALLENGE = re.compile(
    r"(?i)(?!.*injunction)(?:.*\bappeal(?:ed| called(?: for)?) by ([^,:]+).*|.*\bappeal.*)"
)
_HEARD = re.compile(r"Appeal (\d+[a-z]):?")
_FINAL_DECISION = re.compile(r"Final decision \((.+)\)")
_FINAL_JUDGEMENT = re.compile(r"(?im)^ *Final Judge?ment: *(\S.*)")


class Decision(NamedTuple):
    """What an appeal came to. It is empty where the files do not say."""

    words: str | None = None
    outcome: AppealOutcome | None = None
    ruling: str | None = None
    date: datetime.date | None = None


@dataclass(slots=True)
class Finding:
    """One judgement, with the appeals against it."""

    judge: str | None
    verdict: str | None
    date: datetime.date | None = None
    is_inferred: bool = False
    appellants: list[str] = field(default_factory=list)
    appeals: dict[str | None, Decision] = field(default_factory=dict)
    """By the names of their files. An appeal that has no file is under None."""


def findings(file: CaseFile, appeals: Mapping[str, CaseFile]) -> list[Finding]:
    """Returns the case's judgements in order. `appeals` are the files of its appeals, by name."""
    found = _from_history(file)
    stated = [verdict_in(each) for each in file.party("judgement", "judgment")]
    judges = file.party("judge")
    if not found and any(stated):
        place = -1 if file.is_regular else 0
        found = [Finding(judges[place] if judges else None, list(filter(None, stated))[place])]
    elif not found and not file.is_regular and len(said := set(_IN_PROSE.findall(file.text))) == 1:
        found = [Finding(judges[-1] if judges else None, said.pop(), is_inferred=True)]
    if not found:
        return []
    if _is_modern(file):
        _follow_heading(found[-1], judges, stated)
    else:
        _read_old_appeals(found, file, next(filter(None, reversed(stated)), None))
    heard = {name: each for each in found for name in each.appeals}
    for name, appeal in appeals.items():
        day = _decided(appeal, None).date
        before = [each for each in found if not (day and each.date and day < each.date)]
        finding = heard.get(name) or (before or found)[-1]
        finding.appeals.pop(None, None)
        finding.appeals[name] = _decided(appeal, finding.verdict)
    return found


def verdict_in(written: str) -> str | None:
    match = _VERDICT.match(written)
    return match["word"].upper() if match and match["word"] != "NONE" else None


def _is_modern(file: CaseFile) -> bool:
    """Some old files were later given a regular head that names only their caller."""
    return file.is_regular and bool(file.party("judge"))


def _from_history(file: CaseFile) -> list[Finding]:
    # Until 1996 each justice of an appeal "judged" the case too. Later ones sustain or overturn a judgement.
    justices_judge = not (_is_modern(file) or _opinions(file, UPHOLDS, OVERTURNS))
    found: list[Finding] = []
    for step in file.history:
        if judged := _JUDGED.fullmatch(step.text) or _JUDGES.fullmatch(step.text):
            verdict = verdict_in(judged["verdict"])
            is_opinion = justices_judge and found and (found[-1].appeals or file.party("final judgement"))
            if not is_opinion and (verdict or not judged["verdict"]):
                found.append(Finding(judged["judge"], verdict, step.date))
        elif found and (heard := _HEARD.fullmatch(step.text)):
            found[-1].appeals[heard[1]] = Decision()
        elif found and (challenge := _CHALLENGE.fullmatch(step.text)):
            found[-1].appellants += filter(None, [challenge[1]])
            found[-1].appeals = found[-1].appeals or {None: Decision()}
    return found


def _follow_heading(last: Finding, judges: list[str], stated: list[str | None]) -> None:
    """A regular file lists its judges and their verdicts at its head, which the Arbitor keeps correct."""
    if stated and stated[-1]:
        last.judge, last.verdict = judges[-1] if judges else last.judge, stated[-1]


def _read_old_appeals(found: list[Finding], file: CaseFile, headed: str | None) -> None:
    """An old file tells of its own appeals. Its head has the verdict as it then stood, under one of many labels."""
    *earlier, last = found
    for each in earlier:
        each.appeals = dict.fromkeys(each.appeals, Decision(outcome="remanded"))
    # The head may also list a judge who defaulted, who has a remark in brackets.
    listed = (each for each in file.party("judge")[:1] if "(" not in each.replace("(accepted", ""))
    last.judge = last.judge or (None if earlier else next(listed, None))
    last.verdict = last.verdict or (None if last.appeals else headed)
    final = next(filter(None, map(verdict_in, _FINAL_JUDGEMENT.findall(file.text))), None)
    decided = list(
        filter(None, file.party("decision", "appeal decision", "appeals decision", "decision of board"))
    )
    if final and (last.appeals or not earlier):
        last.appeals = {None: _decision(final, last.verdict)}
    elif last.appeals and decided:
        last.appeals = {None: _decision(decided[-1], last.verdict)}
    elif last.appeals and headed and headed != last.verdict:
        last.appeals = {None: _decision(headed, last.verdict)}
    elif last.appeals and _opinions(file, UPHOLDS) > max(1, _opinions(file, OVERTURNS)):
        last.appeals = {None: Decision(outcome="upheld")}


def _opinions(file: CaseFile, *kinds: re.Pattern[str]) -> int:
    """An injunction is appealed apart from the judgement."""
    steps = (step.text for step in file.history if "injunction" not in step.text.lower())
    return sum(any(kind.search(step) for kind in kinds) for step in steps)


def _decided(appeal: CaseFile, verdict: str | None) -> Decision:
    finals = [(step.date, match[1]) for step in appeal.history if (match := _FINAL_DECISION.match(step.text))]
    return _decision(finals[-1][1], verdict)._replace(date=finals[-1][0]) if finals else Decision()


def _decision(words: str, verdict: str | None) -> Decision:
    return Decision(words, *effect_of(words, verdict, [verdict_in(words) or ""]))
