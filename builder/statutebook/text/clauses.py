"""Clause labels such as "4.", "(d)" and "Article IV", and how they nest."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

DEEPEST = 6
"""Lists and quotations nest no further, since parsers of Markdown drop what is too deep."""

_NAME = r"\d{1,4}[A-Za-z]{0,2} | [ivx]{2,6} | [IVX]{2,6} | [a-z]{2} | [A-Z]{2} | [^\W\d_]"
_LABEL = re.compile(
    rf"""(?P<label>
        (?P<word>(?i:Article|Section|Part|Chapter))\ (?P<named>[IVXLC]{{1,7}}|[0-9]{{1,3}})\b[.:]?
      | [(（](?P<enclosed>{_NAME})[)）]
      | (?P<dotted>[0-9]{{1,4}}(?:\.[0-9]{{1,3}})+)\.?(?=\ +[^\Wa-z0-9])
      | (?P<bare>{_NAME})(?P<stop>[.)])
      | (?P<bullet>[-*+•])
    )(?P<gap>\ +[-–—]\ +|\ +|$|(?<=）))""",
    re.VERBOSE,
)
_NUMBERED = re.compile(r"(\d+)(\D*)")
_IS_NUMERAL = re.compile(r"x{0,3}(?:ix|iv|v?i{0,3})").fullmatch
_ROMAN = {"i": 1, "v": 5, "x": 10, "l": 50, "c": 100}
_ALPHABETS = (
    "abcdefghijklmnopqrstuvwxyz",
    "αβγδεζηθικλμνξοπρστυφχψω",
    "абвгдежзиклмнопрстуфхцчшщ",
    "אבגדהוזחטי",
    "أبجدهوزحطيكلمن",
    "一二三四五六七八九十",
    "가나다라마바사아자차",
)


class LabelReading(NamedTuple):
    """One way to take a label: "(i)" is the ninth letter or the first numeral."""

    series: str
    position: int
    insertion: str = ""
    """What marks a clause that was put in later: the A of (1A)."""

    def follows(self, other: "LabelReading") -> bool:
        if self.series != other.series:
            return False
        if self.insertion:
            return self.position == other.position and self.insertion > other.insertion
        return self.position == other.position + 1


@dataclass(frozen=True, slots=True)
class ClauseLabel:
    text: str
    name: str
    """Its part in an anchor. Empty for a bullet."""
    readings: tuple[LabelReading, ...]
    indent: int = 0
    is_article: bool = False
    has_dash: bool = False
    """A dash stands between it and its words, as in a heading."""

    @property
    def is_first(self) -> bool:
        return any(reading[1:] == (1, "") for reading in self.readings)

    @property
    def may_be_a_word(self) -> bool:
        """Such as "(if)" or "No."."""
        return len(self.name) == 2 and self.name.isalpha() and not (self.is_article or _IS_NUMERAL(self.name))

    def follows(self, other: "ClauseLabel") -> bool:
        if not self.name:
            return self.readings == other.readings
        return any(reading.follows(earlier) for reading in self.readings for earlier in other.readings)


def label_of(line: str) -> ClauseLabel | None:
    stripped = line.lstrip()
    if not (match := _LABEL.match(stripped)):
        return None
    if match["bullet"] and match.end() == len(stripped):
        return None
    if match["named"] and match["gap"] == " " and not stripped[match.end() :][:1].isupper():
        return None  # "Article IV applies to…" is a sentence.
    return _label(match[0] + "A" * bool(match["dotted"]), len(line) - len(stripped))


@lru_cache(maxsize=4096)
def _label(opening: str, indent: int) -> ClauseLabel | None:
    match = _LABEL.match(opening)
    assert match
    readings: tuple[LabelReading, ...]
    if match["bullet"]:
        name, readings = "", (LabelReading(f"bullet {indent // 2}", 1),)
    elif name := match["named"]:
        readings = (
            LabelReading(match["word"].lower(), int(name) if name.isdigit() else _roman(name.lower())),
        )
    elif name := match["dotted"]:
        *parents, last = name.split(".")
        readings = (LabelReading(f"dotted {len(parents)}", int(last)),)
    else:
        name = match["enclosed"] or match["bare"]
        readings = tuple(_readings(name, match["stop"] or "()"))
    if not readings:
        return None
    return ClauseLabel(
        match["label"], name.lower(), readings, indent, bool(match["named"]), bool(match["gap"].strip())
    )


def _readings(name: str, marks: str) -> Iterator[LabelReading]:
    folded = name.lower()
    if numbered := _NUMBERED.fullmatch(folded):
        if numbered[2] not in ("st", "nd", "rd", "th", "am", "pm"):
            yield LabelReading(f"1{marks}", int(numbered[1]), numbered[2])
        return
    marks += "A" if name.isupper() else "a"
    if is_numeral := _IS_NUMERAL(folded):
        yield LabelReading(f"i{marks}", _roman(folded))
    alphabet = next((each for each in _ALPHABETS if folded[0] in each), "")
    series, position = f"{alphabet[:1]}{marks}", alphabet.find(folded[0]) + 1
    if len(folded) == 1 and alphabet:
        yield LabelReading(series, position)
    elif len(folded) == 2:
        # After (z) come (aa), (bb) or (aa), (ab). Beneath a numeral, (aa), (bb) are a series of their own.
        if folded[0] == folded[1]:
            yield LabelReading(f"a{series}", position)
        if folded[0] in (folded[1], "a"):
            yield LabelReading(series, len(alphabet) + alphabet.find(folded[1]) + 1)
        if not is_numeral:
            yield LabelReading(series, position, folded[1])


def _roman(numeral: str) -> int:
    values = [_ROMAN[digit] for digit in numeral]
    return sum(
        -value if value < after else value for value, after in zip(values, [*values[1:], 0], strict=True)
    )


class OpenClause(NamedTuple):
    reading: LabelReading
    label: ClauseLabel


class Nesting(NamedTuple):
    """The clauses that are open at a point in the text, outermost first."""

    levels: tuple[OpenClause, ...] = ()

    def continues(self, label: ClauseLabel) -> bool:
        if not label.name:
            return any(label.follows(level.label) for level in self.levels)
        return any(reading.follows(level.reading) for level in self.levels for reading in label.readings)

    def resumes(self, label: ClauseLabel) -> bool:
        """Whether it comes a little later in an open series, as (d) after (b) once (c) has been repealed."""
        return any(
            reading.series == level.reading.series and 0 <= reading.position - level.reading.position < 10
            for level in self.levels
            for reading in label.readings
        )

    def enter(self, label: ClauseLabel, upcoming: Iterable[ClauseLabel]) -> "Nesting":
        """Where a label fits in several places, the `upcoming` ones decide: (i) is a numeral if (ii) follows."""
        choices = list(self._continued(label))
        if label.is_first or not choices:
            choices.append(self._begun(label))
        begun_later: set[str] = set()
        for later in upcoming if len(choices) > 1 else ():
            if later.readings[0].series not in begun_later:
                fitting = [choice for choice in choices if choice.continues(later)]
                if 0 < len(fitting) < len(choices):
                    return fitting[0]
                if later.is_first:
                    begun_later.add(later.readings[0].series)
        return choices[0]

    def _continued(self, label: ClauseLabel) -> Iterator["Nesting"]:
        """The innermost first, but those that are indented further than the label last."""
        depths = sorted(
            range(len(self.levels) - 1, -1, -1),
            key=lambda depth: self.levels[depth].label.indent > label.indent + 1,
        )
        for depth in depths:
            for reading in label.readings:
                if reading.follows(self.levels[depth].reading):
                    yield Nesting((*self.levels[:depth], OpenClause(reading, label)))

    def _begun(self, label: ClauseLabel) -> "Nesting":
        levels, series = self.levels, [level.reading.series for level in self.levels]
        known = [reading for reading in label.readings if reading.series in series and not label.is_first]
        reading = (known or label.readings)[0]
        if reading.series in series:
            # A series that starts again beneath a deeper level, or further indented, is a new list inside it.
            is_deeper = series[-1] != reading.series or label.indent > levels[-1].label.indent + 1
            if (
                not (label.is_first and label.name and is_deeper)
                or label.is_article
                or len(levels) >= DEEPEST
            ):
                levels = levels[: len(series) - 1 - series[::-1].index(reading.series)]
        elif label.is_article:
            levels = tuple(level for level in levels if level.label.is_article)
        return Nesting((*levels, OpenClause(reading, label)))

    def without_bullets(self) -> "Nesting":
        return Nesting(tuple(level for level in self.levels if level.label.name)) if self.levels else self

    @property
    def path(self) -> tuple[str, ...]:
        path: list[str] = []
        for _, label in self.levels:
            parts = label.name.split(".")
            # "4.1" beneath "4." spells out its parent.
            if len(parts) > 1 and path[-len(parts) + 1 :] == parts[:-1]:
                parts = parts[-1:]
            path += filter(None, parts)
        return tuple(path)

    @property
    def depth(self) -> int:
        return sum(not label.is_article for _, label in self.levels)
