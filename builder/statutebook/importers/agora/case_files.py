"""The parts of one of the Arbitor's files.

Since 2000 or so a file is a banner, the statement, the parties, a history and arguments, parted by ruled lines.
Older ones are e-mails in many layouts. Of those only what is plainly labelled is read, and all the text is kept.
"""

import datetime
import re
import textwrap
from dataclasses import dataclass, field

from statutebook import events as ev
from statutebook.importers.agora.entries import date_in
from statutebook.importers.proposals.moments import full_year

_CONTROL = re.compile("[\0-\x08\x0b-\x1f\x7f-\x9f]")
_IP_ADDRESS = re.compile(r"(?<![\w.])\d{1,3}(?:\.\d{1,3}){3}(?!\w|\.\d)")
"""Arguments about when a message was sent quote its headers in every layout."""
_MAIL_HEADERS = re.compile(r"(?m)^>?(?:From .*\d\d:\d\d.*\n)?(?:>?[A-Z][\w-]*:.*\n(?:[ \t]+\S.*\n)*){3,}")
_TRANSPORT = re.compile(
    r"(?im)^(?:Received|Return-Path|Message-Id|Precedence|Sender|X-[\w-]+):|^>?From \S+ .*:\d\d"
)
_RELAY = re.compile(r"(?m)^[ >]*Received: (?:from|by|\().*\n(?:[ >]+(?:by|for|id|with|\(|\w{3}, \d).*\n)*")
_KEPT_HEADER = re.compile(r"(?m)^(?:Date|Subject):.*\n")
_BANNER = re.compile(r"(?i)[= ]*(?:CFJ|Appeal|Inquiry|\w+ Case) #?\d+[a-z]?[= ]*(?:\n|$)")
_RULED_LINE = re.compile(r"(?m)^[ \t]*(?:={30,}|-{68,})[ \t]*$")
_PARTY = re.compile(
    r"(?im)^ {0,3}(Caller|Called by|(?:Final )?Judge?ment|Judge|Panelist|Appeal|Barred"
    r"|(?:Appeals? )?Decision(?: of Board)?)(?: \([^()\n]*\))?:[ \t]*(.*)$"
)
_HISTORY = re.compile(r"\s*(?:History:\n|Called by .*\d)")
_WEEKDAY = re.compile(r"\b(?:Mon|Tue|Wed|Thu|Fri|Sat|Sun),? ?$")
_DATE = re.compile(
    r"\b(?:(?P<day>\d\d?)[ -](?P<month>[A-Z][a-z]{2})[a-z]*\.?,?[ -](?P<year>\d{4}|\d\d)\b(?!:)"
    r"|(?P<month_first>[A-Z][a-z]{2})[a-z]*\.? +(?P<day_second>\d\d?),? "
    r"(?:[\d:]{5,8} (?:\w+ )?)?(?P<year_last>\d{4}))"
)
_STATEMENT = re.compile(
    r"(?m)^ *(?i:Statement)(?::\s*|\n+)(\S.*(?<!:)(?:\n(?! *[A-Z][A-Za-z ]*:|JUDGE$).+)*)$(?<!:)"
    r'|\A(?:.*\n){1,3}? *"([^"]+)"$'
)
_UNDER_A_TITLE = re.compile(
    r"(?m)^[= ]*(?:[A-Z :]*CFJ|(?i:judgement|call for judgement)) ?#?\d+.*\n+(?:[=-]+\n+)?"
    r"((?:(?! *(?:[A-Z][\w. ]*:|[=-]{5})).*\n)+?)\s*(?:[=-]{30}|(?:Judge|Caller|Called by):|JUDGE$)"
)
_LIST_ITEM = re.compile(r"\(?\w{1,3}[.)] |[*>-] ")
_HEADING = re.compile(
    r"(?i)([^\n>]{0,80}(?:argument|evidence|exhibit|note|order|request|motion)[^\n]{0,60}):[ \t]*(?:\n|$)"
)


@dataclass(slots=True)
class CaseFile:
    text: str
    statement: str | None = None
    parties: list[tuple[str, str]] = field(default_factory=list)
    history: list[ev.CaseStep] = field(default_factory=list)
    sections: list[tuple[str | None, str]] = field(default_factory=list)
    is_regular: bool = False
    """Its parties stand in a block of their own, with nothing else."""
    earliest: datetime.date | None = None
    """A date from the head of the file, outside the statement. It may be that of the call or of a later message."""

    def party(self, *labels: str) -> list[str]:
        return [value for label, value in self.parties if label in labels]


def case_file(content: bytes) -> CaseFile | None:
    return _parsed(text) if (text := _cleaned(content)) else None


def _cleaned(content: bytes) -> str:
    """Without the headers that only tell how a message travelled, which name people's machines."""

    def kept(headers: re.Match[str]) -> str:
        return "".join(_KEPT_HEADER.findall(headers[0])) if _TRANSPORT.search(headers[0]) else headers[0]

    text = _CONTROL.sub("", content.decode(errors="replace").replace("\r\n", "\n")).expandtabs()
    lines = "\n".join(map(str.rstrip, text.split("\n")))
    without_headers = _RELAY.sub("", _MAIL_HEADERS.sub(kept, lines))
    return _IP_ADDRESS.sub("(IP address withheld)", without_headers).strip("\n")


def _parsed(text: str) -> CaseFile:
    dated = _DATE.search(text[:400])
    file = CaseFile(text, earliest=_date(dated) if dated else None)
    follows_banner = False
    for part in filter(None, (part.strip("\n") for part in _RULED_LINE.split(text))):
        is_early = not any(title for title, _ in file.sections) or not (file.parties or file.history)
        if is_early and not file.parties and (banner := _BANNER.match(part)):
            part, follows_banner = part[banner.end() :].strip("\n"), True
        parties = [(label.lower(), value) for label, value in _PARTY.findall(part)]
        heading = None if follows_banner and not parties else _HEADING.match(part)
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
    if not file.statement and (found := _STATEMENT.search(text) or _UNDER_A_TITLE.search(text)):
        file.statement = found[found.lastindex or 0]
    file.statement = _rejoined(file.statement or "").removeprefix("Statement:").strip() or None
    if dated and " ".join(dated[0].split()) in (file.statement or ""):
        file.earliest = None
    return file


def _rejoined(statement: str) -> str:
    """Returns the statement with its hard wrapping undone. A list, or a quotation that is set in, keeps its lines."""
    lines: list[str] = []
    indent, is_parted = 0, False
    for line in textwrap.dedent(statement).split("\n"):
        if not (words := line.strip()):
            is_parted = True
            continue
        depth = len(line) - len(line.lstrip())
        runs_on = bool(lines) and lines[-1][-1] not in '.?!:;"' and words[0].islower()
        is_own_line = (
            _LIST_ITEM.match(words) and lines[-1:] and lines[-1].endswith((".", ":", ";", " and", " or"))
        )
        if (
            lines
            and not is_own_line
            and (runs_on or not (is_parted or (lines[-1].endswith(":") and depth > indent)))
        ):
            lines[-1] += f" {words}"
        else:
            lines.append("\n" * is_parted + words)
            indent = depth
        is_parted = False
    return "\n".join(lines)


def _history(part: str) -> list[ev.CaseStep]:
    """A step that is too long has its date on a line of its own."""
    if not _HISTORY.match(part):
        return []
    lines = (
        " ".join(line.split()) for line in re.sub(r"(?<!History):\n {20,}(?=\d)", ": ", part).split("\n")
    )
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
