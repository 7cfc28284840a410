"""Clause labels such as "4.", "(d)" and "Article IV", and how they nest."""

import re
from dataclasses import dataclass
from typing import NamedTuple

_LABEL = re.compile(
    r"""(?P<label>
        (?P<word>(?i:Article|Section|Part|Chapter))\ (?P<named>[IVXLC]{1,7}|[0-9]{1,3})\b[.:]?
      | \((?P<enclosed>[0-9]{1,3}|[A-Za-z]|[ivx]{2,5}|[IVX]{2,5})\)
      | (?P<dotted>[0-9]{1,4}(?:\.[0-9]{1,3})+)\.?(?=\ +[^\Wa-z0-9])
      | (?P<bare>[0-9]{1,4}|[A-Za-z]|[ivx]{2,5}|[IVX]{2,5})(?P<stop>[.)])
      | (?P<bullet>[-*+•])
    )(?P<gap>\ +[-–—]\ +|\ +|$)""",
    re.VERBOSE,
)
_ROMAN = {"i": 1, "v": 5, "x": 10, "l": 50, "c": 100}


class Reading(NamedTuple):
    """One way to take a label: "(i)" is the ninth letter or the first numeral."""

    series: str
    position: int


@dataclass(frozen=True, slots=True)
class Label:
    text: str
    gap: str
    """What stands between the label and the clause's words: a space or a dash."""
    name: str
    """Its part in an anchor. Empty for a bullet."""
    readings: tuple[Reading, ...]
    is_article: bool = False

    @property
    def is_first(self) -> bool:
        return any(reading.position == 1 for reading in self.readings)

    def follows(self, other: "Label") -> bool:
        if not self.name:
            return self.readings == other.readings
        return any(Reading(series, position - 1) in other.readings for series, position in self.readings)


def label_of(line: str) -> Label | None:
    stripped = line.lstrip()
    if not (match := _LABEL.match(stripped)):
        return None
    text, gap = match["label"], match["gap"]
    if match["bullet"]:
        indent = len(line) - len(stripped)
        return Label(text, gap, "", (Reading(f"bullet {indent // 2}", 1),)) if gap else None
    if name := match["named"]:
        if gap == " " and not stripped[match.end() :][:1].isupper():
            return None  # "Article IV applies to…" is a sentence.
        position = int(name) if name.isdigit() else _roman(name.lower())
        return Label(text, gap, name.lower(), (Reading(match["word"].lower(), position),), is_article=True)
    if name := match["dotted"]:
        *parents, last = name.split(".")
        return Label(text, gap, name, (Reading(f"dotted {len(parents)}", int(last)),))
    name = match["enclosed"] or match["bare"]
    return Label(text, gap, name.lower(), _readings(name, match["stop"] or "()"))


def _readings(name: str, marks: str) -> tuple[Reading, ...]:
    if name.isdigit():
        return (Reading(f"1{marks}", int(name)),)
    case, folded = "A" if name.isupper() else "a", name.lower()
    letter = Reading(f"{case}{marks}", ord(folded[0]) - ord("a") + 1)
    if set(folded) - set("ivx"):
        return (letter,)
    numeral = Reading(f"{case}i{marks}", _roman(folded))
    return (numeral,) if len(name) > 1 else (numeral, letter)


def _roman(numeral: str) -> int:
    values = [_ROMAN[digit] for digit in numeral]
    return sum(
        -value if value < after else value for value, after in zip(values, [*values[1:], 0], strict=True)
    )


class Outline:
    """The clauses that are open at a point in the text, outermost first."""

    def __init__(self) -> None:
        self.levels: list[tuple[Reading, Label]] = []

    def continues(self, label: Label) -> bool:
        return any(label.follows(open_label) for _, open_label in self.levels)

    def enter(self, label: Label) -> None:
        for depth in reversed(range(len(self.levels))):
            series, position = self.levels[depth][0]
            if (following := Reading(series, position + 1)) in label.readings:
                self.levels[depth:] = [(following, label)]
                return
        reading = label.readings[0]
        open_series = [series for (series, _), _ in self.levels]
        if reading.series in open_series:
            # A series that starts again beneath a deeper level is a new list inside it.
            restarts_within = label.is_first and label.name and open_series[-1] != reading.series
            if not restarts_within or label.is_article or len(self.levels) > 5:
                del self.levels[len(open_series) - 1 - open_series[::-1].index(reading.series) :]
        elif label.is_article:
            self.levels = [level for level in self.levels if level[1].is_article]
        self.levels.append((reading, label))

    def close_bullets(self) -> None:
        self.levels = [level for level in self.levels if level[1].name]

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
