"""A document as a list of statements: its lines without their bullets, with wrapped ones joined and tables told."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from statutebook.documents.lines import BLANK, Line, cell_text, tables_in
from statutebook.documents.model import Span, Text
from statutebook.documents.writing import markdown_of
from statutebook.importers.proposals.prose.language import Kind, Language
from statutebook.importers.proposals.prose.rows import told_rows
from statutebook.text.inline import BOLD, STRUCK

BOLD_HEADING = 7
"""The level of a line that is only set like a heading."""
LABELLED = re.compile(r"([^:]{1,60}?)\s*:(?![\d/])\s*(.*)|([^:]{1,60}?[^\d:]):(\d.*)")
_BULLET = re.compile(
    r"(?:(?:[-*+•]|\d{1,2}[.)])\s+)?(?:\[?\d\d?:\d\d(?::\d\d)?\]?\s+(?:[—–-] )?)?(?:(?P<box>\[[ xX]\]|[☐☑☒])\s+)?"
)
"""A time of day is passed over too."""
_A_FULL_LINE = 55


@dataclass(eq=False)
class Statement:
    words: str
    number: int | None = None
    """That of its line in the file, where the format has lines."""
    lines: list[Line] = field(default_factory=list)
    """As the document sets it out, with the blank lines before it."""
    level: int = 0
    """Of a heading."""
    is_quoted: bool = False
    """It is quoted, or code, or a table of something else."""
    is_divider: bool = False
    is_item: bool = False
    is_checked: bool | None = None
    cells: str | None = None
    """A table's row, with a bar between its cells, which is what a pattern is matched against."""
    is_a_record: bool = False
    """It is a field of front matter, whose lines are its value alone."""
    is_summary: bool = False
    """It is from a table with a row for each proposal."""
    matches: list[dict[str, str]] = field(default_factory=list)
    """What the user's patterns found in it."""

    @property
    def follows_a_gap(self) -> bool:
        return not self.lines or self.lines[0].is_filler

    @property
    def is_set_in(self) -> bool:
        """It is indented as a text under a label is."""
        return bool(self.lines) and self.lines[-1].indent >= 4

    def part(self, words: str) -> Line:
        """Returns some of its words as a line of their own, with their markup."""
        spans = [each for line in self.lines if not line.is_filler for each in (*line.text.spans, Span(" "))]
        if (start := "".join(span.text for span in spans).rfind(words)) < 0:
            return Line("text", Text((Span(words),)))
        kept, at = [], 0
        for span in spans:
            kept.append(span._replace(text=span.text[max(start - at, 0) : max(start + len(words) - at, 0)]))
            at += len(span.text)
        return Line("text", Text.of(span for span in kept if span.text))


def text_of(lines: Sequence[Line]) -> str | None:
    """Braces or quotation marks round the whole of a text only show where it begins and ends."""
    shown = [index for index, line in enumerate(lines) if not line.is_filler]
    if len(shown) > 2 and (lines[shown[0]].shown, lines[shown[-1]].shown) == ("{", "}"):
        return text_of(lines[shown[0] + 1 : shown[-1]])
    if shown and all(lines[index].margin.startswith("> ") for index in shown):
        return text_of([line._replace(margin=line.margin[2:]) for line in lines])
    return markdown_of(lines[shown[0] : shown[-1] + 1]).strip("\n") or None if shown else None


def statements(lines: Sequence[Line], source: str, language: Language, kind: Kind) -> list[Statement]:
    """`source` is the file's text if it has one, in which each line is looked for so that it can be cited."""
    found, gap, tables, numbers = (
        list[Statement](),
        list[Line](),
        dict(tables_in(lines)),
        _LineNumbers(source),
    )
    for index, line in enumerate(lines):
        if line.cells:
            if index in tables:
                found += _of_table(tables[index], gap, numbers, language, kind)
        elif line.kind == "divider":
            found.append(Statement("", lines=[*gap, line], is_divider=True))
        elif not line.shown.strip():
            # A fence shows nothing, and belongs with the code that it opens or closes.
            is_closing = (
                line.kind == "code" and found and not gap and found[-1].lines[-1:] == [lines[index - 1]]
            )
            (found[-1].lines if is_closing and lines[index - 1].kind == "code" else gap).append(line)
            continue
        else:
            statement = _of_line(_with_a_colon(line, language), gap, numbers.of(line))
            if found and not gap and _continues(found[-1], statement):
                found[-1].words += f" {statement.words}"
                found[-1].lines.append(line)
            else:
                found.append(statement)
        gap = []
    return found


def statements_of_record(record: Mapping[str, Any]) -> Iterator[Statement]:
    """Front matter, or a file that holds one record."""
    for key, value in record.items():
        label = str(key).replace("_", " ")
        if isinstance(value, list) and value and all(isinstance(each, dict) for each in value):
            value = "; ".join(
                ": ".join(map(_plain, each.values() if len(each) > 1 else each.items())) for each in value
            )
        elif isinstance(value, dict):
            value = "; ".join(map(_plain, value.items()))
        if text := _plain(value):
            lines = [Line("text", Text((Span(each),), each)) if each else BLANK for each in text.split("\n")]
            yield Statement(f"{label}: {' '.join(text.split())}", lines=lines, cells="", is_a_record=True)


def _plain(value: Any) -> str:
    if isinstance(value, tuple):
        return ": ".join(map(_plain, value))
    return (
        ", ".join(map(_plain, value))
        if isinstance(value, list)
        else ""
        if value is None
        else str(value).strip()
    )


def _with_a_colon(line: Line, language: Language) -> Line:
    """A label may be set off by its type alone, as in "**Result.** Carried"."""
    first, *rest = [span for span in line.text.spans if span.text.strip(" -*")] or [Span("")]
    if not (
        first.style and rest and ":" not in first.text + rest[0].text[:2] and language.fact_under(first.text)
    ):
        return line
    spans = (
        span._replace(text=f"{span.text.rstrip('. ')}: ") if span is first else span
        for span in line.text.spans
    )
    return (
        line._replace(text=line.text._replace(spans=tuple(spans)))
        if not re.search(r"\d", first.text)
        else line
    )


def _of_line(line: Line, gap: list[Line], number: int | None) -> Statement:
    spans = [span for span in line.text.spans if STRUCK not in span.style]
    # A line through the whole of a line says what became of it, and takes back none of its words.
    is_struck_out = not any(span.text.strip(" -") for span in spans)
    shown = line.shown if is_struck_out and line.heading else "".join(span.text for span in spans)
    marks = _BULLET.match(shown := " ".join(shown.split()))
    assert marks
    words, box = shown[0 if line.heading else marks.end() :], marks["box"]
    is_bold = all(BOLD in span.style for span in spans if span.text.strip()) and not marks[0]
    is_like_a_heading = is_bold and bool(gap) and not words.endswith((".", "!"))
    return Statement(
        words,
        number,
        [*gap, line],
        level=line.heading.level if line.heading else BOLD_HEADING * is_like_a_heading,
        is_quoted=line.is_quoted or line.kind == "code",
        is_item=bool(marks[0]),
        is_checked=box not in ("[ ]", "☐") if box else None,
    )


def _continues(statement: Statement, following: Statement) -> bool:
    """A long line that stops in mid-sentence was wrapped."""
    last = statement.lines[-1] if statement.lines else BLANK
    if last.kind != "text" or statement.level or following.level or following.is_item:
        return False
    is_wrapped = len(" ".join(last.shown.split())) >= _A_FULL_LINE and bool(re.search(r"[\w,]$", last.shown))
    opens_anew = LABELLED.match(following.words) and following.words[:1].isupper()
    return (
        is_wrapped
        and not opens_anew
        and not re.match(r"#\d|\d+[.:)] ", following.words)
        and statement.is_quoted == following.is_quoted
    )


def _of_table(
    rows: list[Line], gap: list[Line], numbers: "_LineNumbers", language: Language, kind: Kind
) -> Iterator[Statement]:
    cells = [[cell_text(_unstruck(line) for line in cell) for cell in row.cells] for row in rows]
    for row, own, told in zip(rows, cells, told_rows(cells, language, kind), strict=True):
        number, bars = numbers.of(row), " | ".join(own)
        if told is None:
            yield Statement(bars, number, [*gap, row], is_quoted=True, cells=bars)
        for index, words in enumerate(told or ()):
            yield Statement(
                words,
                number,
                is_divider=not words,
                cells="" if index else bars,
                is_summary=(told or ("?",))[-1] == "",
            )
        gap = []


def _unstruck(line: Line) -> Line:
    return line._replace(text=Text(tuple(span for span in line.text.spans if STRUCK not in span.style)))


class _LineNumbers:
    """A document's tree has no places, so each line is found again by its first words, after the line before it."""

    def __init__(self, source: str) -> None:
        self.starts: dict[tuple[str, ...], list[int]] = {}
        for number, line in enumerate(source.split("\n"), 1):
            self.starts.setdefault(self._start(line), []).append(number)
        self.reached = 0

    def of(self, line: Line) -> int | None:
        numbers = self.starts.get(self._start(line.shown), ())
        if (index := bisect_right(numbers, self.reached)) == len(numbers):
            return None
        self.reached = numbers[index]
        return self.reached

    @staticmethod
    def _start(text: str) -> tuple[str, ...]:
        return tuple(re.findall(r"[^\W_]+", text[:80])[:3])
