"""The Arbitor's files, one for each call for judgement or appeal, as the fields of judgements."""

import datetime
import re
from collections.abc import Iterator, Mapping
from typing import Any

from statutebook import events as ev
from statutebook.events.values import long_date
from statutebook.importers.agora.case_files import CaseFile, case_file
from statutebook.importers.agora.verdicts import Decision, Finding, findings, verdict_in
from statutebook.importers.settings import Settings

CASE_FILE = re.compile(r"(\d+)([a-z]?)")
_ZONES = datetime.timedelta(days=1)
_AUTHOR = re.compile(r"(?:Judge|Justice|Panelist|Appellant) (.+)'s \w+|[\w ()]+ by ([^,:]+)")
_NAME = re.compile(r"[^\W_][^:<>()\[\],]{0,39}?(?=\s*(?:$|: |[<(\[,]|\s\s|\t|Barred:))")
_NOBODY = re.compile(r"(?i)unknown|none|n/a|unassigned|.+ (?:or|and) .+")
"""Neither "Ann or Bob" nor "Ann and Bob" is a player. The case's history still shows those words."""


def read_cases(contents: Mapping[str, bytes], settings: Settings) -> dict[str, dict[str, Any]]:
    """Returns the fields of each case's judgement, by its number, in order."""
    names = sorted(
        (int(match[1]), match[2], match[0]) for match in map(CASE_FILE.fullmatch, contents) if match
    )
    files: dict[int, dict[str, CaseFile]] = {}
    for number, letter, name in names:
        if file := case_file(contents[name]):
            files.setdefault(number, {})[name if letter else ""] = file
    settings.people.learn_namesakes(_appearances(files))
    return {
        str(number): _case(group.pop("", CaseFile("")), group, settings) for number, group in files.items()
    }


def _appearances(files: Mapping[int, Mapping[str, CaseFile]]) -> Iterator[tuple[str, datetime.date]]:
    for file in (file for group in files.values() for file in group.values()):
        if date := max((step.date for step in file.history if step.date), default=file.earliest):
            names = map(_NAME.match, file.party("caller", "called by", "judge", "panelist"))
            yield from ((name[0], date) for name in names if name)


def _case(file: CaseFile, appeals: Mapping[str, CaseFile], settings: Settings) -> dict[str, Any]:
    caller = _person(next(iter(file.party("caller", "called by")), None), settings)
    called = next((step.date for step in file.history if step.text.startswith("Called")), None)
    found = findings(file, appeals)
    assigned = file.party("judge")[-1:] if file.is_regular else file.party("judge")[:1]
    unheard: dict[str | None, Decision] = dict.fromkeys(appeals, Decision())
    *earlier, last = found or [Finding(next(iter(assigned), None), None, appeals=unheard)]
    # A judgement dated before its call has a slip in its year.
    is_dated = last.date and (not called or last.date >= called - _ZONES)
    about = None if is_dated or called else file.earliest
    return {
        "question": file.statement,
        "caller": caller,
        "called": called,
        "by": _person(last.judge, settings),
        "verdict": last.verdict,
        "verdict_inferred": last.is_inferred,
        "status": None if last.verdict else "judged" if found else "unjudged" if _is_open(file) else "unread",
        "date": last.date if is_dated else about,
        "date_note": f"about {long_date(about)}" if about else None,
        "history": _steps(file, settings),
        "arguments": tuple(_arguments(file, settings, caller)),
        "earlier": tuple(
            ev.EarlierJudgement(by=_person(each.judge, settings), date=each.date, verdict=each.verdict)
            for each in earlier
        ),
        "appeals": [
            _appeal(name, appeals.get(name or ""), finding, None if finding is last else place, settings)
            for place, finding in enumerate([*earlier, last], 1)
            for name in finding.appeals
        ],
    }


def _is_open(file: CaseFile) -> bool:
    """An old file with no verdict may be only the message that assigned the case. A regular one is the whole record."""
    return file.is_regular and bool(file.history)


def _appeal(
    name: str | None, file: CaseFile | None, finding: Finding, against: int | None, settings: Settings
) -> ev.CaseAppeal:
    file, decided = file or CaseFile(""), finding.appeals[name]
    panel, panelist = {}, None
    for label, value in file.parties:
        if label == "panelist":
            panelist = _person(value, settings)
        if panelist and label in ("panelist", "decision"):
            panel[panelist] = verdict_in(value) if label == "decision" else None
    return ev.CaseAppeal(
        id=name,
        against=against,
        appellants=tuple(
            dict.fromkeys(filter(None, (_person(each, settings) for each in finding.appellants)))
        ),
        date=decided.date,
        verdict=decided.words,
        outcome=decided.outcome,
        ruling=decided.ruling,
        panel=panel,
        history=_steps(file, settings),
        arguments=tuple(_arguments(file, settings, None)),
    )


def _steps(file: CaseFile, settings: Settings) -> tuple[ev.CaseStep, ...]:
    """A history and a heading say who did what, so they go by today's names. Arguments are quoted as written."""
    barred = file.party("barred") if file.is_regular else []
    steps = [
        *file.history[:1],
        *(ev.CaseStep(text=f"Barred: {name}") for name in barred if name),
        *file.history[1:],
    ]
    return tuple(ev.CaseStep(date=step.date, text=settings.people.replaced(step.text)) for step in steps)


def _arguments(file: CaseFile, settings: Settings, caller: str | None) -> Iterator[ev.Argument]:
    for title, text in file.sections:
        if text:
            named = _AUTHOR.fullmatch(title or "")
            by = _person(named[1] or named[2], settings) if named else None
            by = caller if title and title.startswith("Caller's") else by
            yield ev.Argument(title=title and settings.people.replaced(title), by=by, text=text)


def _person(written: str | None, settings: Settings) -> str | None:
    name = _NAME.match(written or "")
    return settings.name(name[0]) if name and not _NOBODY.fullmatch(name[0]) else None
