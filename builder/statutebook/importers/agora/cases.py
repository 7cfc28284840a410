"""The Arbitor's files, one for each call for judgement or appeal.

Since 2000 or so a file is a banner, the statement, the parties, a history and arguments, parted by ruled lines.
Older ones are e-mails in many layouts. Of those only what is plainly labelled is read, and all the text is kept.
"""

import datetime
import re
import textwrap
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from statutebook import events as ev
from statutebook.importers.agora.entries import date_in
from statutebook.importers.proposals.moments import full_year
from statutebook.importers.settings import Settings

CASE_FILE = re.compile(r"(\d+)([a-z]?)")

_CONTROL = re.compile("[\0-\x08\x0b-\x1f\x7f-\x9f]")
_IP_ADDRESS = re.compile(r"(?<![\w.])\d{1,3}(?:\.\d{1,3}){3}(?!\w|\.\d)")
"""Arguments about when a message was sent quote its headers in every layout."""
_MAIL_HEADERS = re.compile(r"(?m)^>?(?:From .*\d\d:\d\d.*\n)?(?:>?[A-Z][\w-]*:.*\n(?:[ \t]+\S.*\n)*){3,}")
_TRANSPORT = re.compile(
    r"(?im)^(?:Received|Return-Path|Message-Id|Precedence|Sender|X-[\w-]+):|^>?From \S+ .*:\d\d"
)
_RELAY = re.compile(r"(?m)^[ >]*Received: (?:from|by|\().*\n(?:[ >]+(?:by|for|id|with|\(|\w{3}, \d).*\n)*")
_KEPT_HEADER = re.compile(r"(?m)^(?:Date|Subject):.*\n")
_BANNER = re.compile(r"(?i)[= ]*(?:CFJ|Appeal|Inquiry|(?:Criminal|Equity) Case) #?\d+[a-z]?[= ]*(?:\n|$)")
_RULED_LINE = re.compile(r"(?m)^[ \t]*(?:={30,}|-{68,})[ \t]*$")
_PARTY = re.compile(
    r"(?im)^ {0,3}(Caller|Called by|(?:Final )?Judge?ment|Judge|Panelist|Decision|Appeal|Barred)"
    r"(?: \([^()\n]*\))?:[ \t]*(.*)$"
)
_HISTORY = re.compile(r"\s*(?:History:\n|Called by .*\d)")
_WEEKDAY = re.compile(r"\b(?:Mon|Tue|Wed|Thu|Fri|Sat|Sun),? ?$")
_DATE = re.compile(
    r"\b(?:(?P<day>\d\d?)[ -](?P<month>[A-Z][a-z]{2})[a-z]*\.?,?[ -](?P<year>\d{4}|\d\d)\b(?!:)"
    r"|(?P<month_first>[A-Z][a-z]{2})[a-z]*\.? +(?P<day_second>\d\d?),? "
    r"(?:[\d:]{5,8} (?:\w+ )?)?(?P<year_last>\d{4}))"
)
_ZONES = datetime.timedelta(days=1)
_JUDGED = re.compile(
    r"(?:Judged?\b ?|(?=Dismissed))(?P<verdict>.*?)(?: ?\bby (?P<judge>.*?)(?: via .*| affirmed .*)?)?:?"
)
_STATEMENT = re.compile(
    r'(?m)^ *Statement:\s*(\S.*(?:\n(?! *[A-Z][a-z ]*:).+)*)|\A(?:.*\n){1,3}? *"([^"]+)"$'
)
_FINAL_DECISION = re.compile(r"Final decision \((.+)\)")
_HEADING = re.compile(
    r"(?i)([^\n>]{0,80}(?:argument|evidence|exhibit|note|order|request|motion)[^\n]{0,60}):[ \t]*(?:\n|$)"
)
_AUTHOR = re.compile(r"(?:Judge|Justice|Panelist|Appellant) (.+)'s \w+|[\w ()]+ by ([^,:]+)")
_NAME = re.compile(r"[^\W_][^:<>()\[\],]{0,39}?(?=\s*(?:$|: |[<(\[,]|\s\s|\t|Barred:))")
_VERDICT = re.compile(r"[A-Z]{4,}(?:[ /-]+[A-Z]{2,})*\b|(?i:true|false|dismissed|undecidable|unknown)\b")
_NOBODY = ("unknown", "none", "n/a", "unassigned")


@dataclass(slots=True)
class _CaseFile:
    statement: str | None = None
    parties: list[tuple[str, str]] = field(default_factory=list)
    history: list[ev.CaseStep] = field(default_factory=list)
    sections: list[tuple[str | None, str]] = field(default_factory=list)
    is_regular: bool = False
    """Its parties stand in a block of their own, with nothing else."""
    earliest: datetime.date | None = None
    """A date from the head of a file that has no history."""

    def party(self, *labels: str) -> list[str]:
        return [value for label, value in self.parties if label in labels]


def read_cases(files: Mapping[str, bytes], settings: Settings) -> dict[str, dict[str, Any]]:
    """The fields of each case's judgement, by its number, in order."""
    names = sorted((int(match[1]), match[2], match[0]) for match in map(CASE_FILE.fullmatch, files) if match)
    cases: dict[str, dict[str, Any]] = {}
    for number, letter, name in names:
        if not (text := _cleaned(files[name])):
            continue
        file = _parsed(text)
        if letter:
            appeals = cases.setdefault(str(number), {}).setdefault("appeals", [])
            appeals.append(_appeal(name, file, settings))
        else:
            cases[str(number)] = _case(file, settings)
    return cases


def _cleaned(content: bytes) -> str:
    """Without the headers that only tell how a message travelled, which name people's machines."""

    def kept(headers: re.Match[str]) -> str:
        return "".join(_KEPT_HEADER.findall(headers[0])) if _TRANSPORT.search(headers[0]) else headers[0]

    text = _CONTROL.sub("", content.decode(errors="replace").replace("\r\n", "\n")).expandtabs()
    lines = "\n".join(map(str.rstrip, text.split("\n")))
    without_headers = _RELAY.sub("", _MAIL_HEADERS.sub(kept, lines))
    return _IP_ADDRESS.sub("(IP address withheld)", without_headers).strip("\n")


def _parsed(text: str) -> _CaseFile:
    dated = _DATE.search(text[:400])
    file = _CaseFile(earliest=_date(dated) if dated else None)
    follows_banner = False
    for part in filter(None, (part.strip("\n") for part in _RULED_LINE.split(text))):
        is_early = not any(title for title, _ in file.sections)
        if is_early and not file.parties and (banner := _BANNER.match(part)):
            part, follows_banner = part[banner.end() :].strip("\n"), True
        parties = [(label.lower(), value) for label, value in _PARTY.findall(part)]
        heading = _HEADING.match(part)
        if follows_banner and not (parties or heading):
            file.statement, follows_banner = textwrap.dedent(part) or None, not part
            continue
        follows_banner = False
        if is_early and not file.history and not heading and (steps := _history(part)):
            file.history = steps
            continue
        if is_early and parties and not (heading or file.history):
            file.is_regular = not file.parties and len(parties) == len(list(filter(None, part.split("\n"))))
            file.parties += parties
            # Old files list the eligible and more besides, which is kept as it stands.
            if file.is_regular:
                continue
        if heading:
            file.sections.append((heading[1].strip(), part[heading.end() :].strip("\n")))
        elif file.sections:
            title, earlier = file.sections[-1]
            file.sections[-1] = (title, f"{earlier}\n\n{part}".strip("\n"))
        else:
            file.sections.append((None, part))
    if not file.statement and (labelled := _STATEMENT.search(text)):
        file.statement = " ".join((labelled[1] or labelled[2]).split())
    return file


def _history(part: str) -> list[ev.CaseStep]:
    if not _HISTORY.match(part):
        return []
    lines = (" ".join(line.split()) for line in part.split("\n"))
    return [_step(line) for line in lines if line not in ("", "History:")]


def _step(line: str) -> ev.CaseStep:
    """A line ends in a date and a time, of which the day is kept."""
    if (match := _DATE.search(line)) and (date := _date(match)):
        return ev.CaseStep(date=date, text=_WEEKDAY.sub("", line[: match.start()]).rstrip(":, ") or line)
    return ev.CaseStep(text=line)


def _date(match: re.Match[str]) -> datetime.date | None:
    day, month, year = filter(
        None, match.group("day", "day_second", "month", "month_first", "year", "year_last")
    )
    return date_in(f"{day} {month} {full_year(year)}")


class _Finding(NamedTuple):
    judge: str | None
    verdict: str | None
    date: datetime.date | None


def _case(file: _CaseFile, settings: Settings) -> dict[str, Any]:
    caller = _person(next(iter(file.party("caller", "called by")), ""), settings)
    called = next((step.date for step in file.history if step.text.startswith("Called")), None)
    finding = _finding(file, settings)
    # A judgement dated before its call has a slip in its year.
    is_dated = finding.date and (not called or finding.date >= called - _ZONES)
    final = _verdict(next(iter(file.party("final judgement", "final judgment")), ""))
    return {
        "question": file.statement,
        "caller": caller,
        "called": called,
        "by": finding.judge,
        "verdict": finding.verdict,
        "date": finding.date if is_dated else None if called else file.earliest,
        "history": _steps(file, settings),
        "arguments": tuple(_arguments(file, settings, caller)),
        "appeals": [ev.CaseAppeal(verdict=final)] if final and final != finding.verdict else [],
    }


def _finding(file: _CaseFile, settings: Settings) -> _Finding:
    """What the judge found.

    A regular file lists its judges in order, and the last stands. An old one may list a judge who defaulted, and
    its history goes on to the justices of an appeal, so there the first judgement in the history is the judge's.
    """
    found = [
        _Finding(_person(match["judge"] or "", settings), _verdict(match["verdict"]), step.date)
        for step in file.history
        if (match := _JUDGED.fullmatch(step.text))
    ]
    pick = -1 if file.is_regular else 0
    judge = (file.party("judge") or [""])[pick]
    verdict = _verdict((file.party("judgement", "judgment") or [""])[pick])
    listed = (
        _person(judge, settings) if file.is_regular or "(" not in judge.replace("(accepted", "") else None
    )
    step = found[pick] if found else _Finding(None, None, None)
    if file.is_regular and listed:
        return _Finding(listed, verdict or (step.verdict if step.judge == listed else None), step.date)
    return _Finding(step.judge or listed, step.verdict or verdict, step.date)


def _appeal(name: str, file: _CaseFile, settings: Settings) -> ev.CaseAppeal:
    panel, panelist = {}, None
    for label, value in file.parties:
        if label == "panelist":
            panelist = _person(value, settings)
        if panelist and label in ("panelist", "decision"):
            panel[panelist] = _verdict(value) if label == "decision" else None
    finals = [(step.date, match[1]) for step in file.history if (match := _FINAL_DECISION.match(step.text))]
    date, verdict = finals[-1] if finals else (None, "")
    arguments = tuple(_arguments(file, settings, None))
    return ev.CaseAppeal(
        id=name,
        date=date,
        verdict=_verdict(verdict),
        panel=panel,
        history=_steps(file, settings),
        arguments=arguments,
    )


def _steps(file: _CaseFile, settings: Settings) -> tuple[ev.CaseStep, ...]:
    """A history and a heading say who did what, so they go by today's names. Arguments are quoted as written."""
    barred = file.party("barred") if file.is_regular else []
    steps = [
        *file.history[:1],
        *(ev.CaseStep(text=f"Barred: {name}") for name in barred if name),
        *file.history[1:],
    ]
    return tuple(ev.CaseStep(date=step.date, text=settings.people.replaced(step.text)) for step in steps)


def _arguments(file: _CaseFile, settings: Settings, caller: str | None) -> Iterator[ev.Argument]:
    for title, text in file.sections:
        if text:
            named = _AUTHOR.fullmatch(title or "")
            by = _person(named[1] or named[2], settings) if named else None
            by = caller if title and title.startswith("Caller's") else by
            yield ev.Argument(title=title and settings.people.replaced(title), by=by, text=text)


def _person(written: str, settings: Settings) -> str | None:
    name = _NAME.match(written)
    return settings.name(name[0]) if name and name[0].lower() not in _NOBODY else None


def _verdict(written: str) -> str | None:
    match = _VERDICT.match(written)
    return match[0].upper() if match and match[0] != "NONE" else None
