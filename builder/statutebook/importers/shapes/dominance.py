"""Choosing, among all that could open a rule, what does so in this document."""

import re
from collections.abc import Iterator, Sequence
from statistics import mean
from typing import NamedTuple

from statutebook.importers.likeness import words
from statutebook.importers.shapes import labels
from statutebook.importers.shapes.counting import counted
from statutebook.importers.shapes.labels import Label
from statutebook.importers.shapes.openings import (
    Form,
    Opening,
    may_hold_law,
    numbered_openings,
    patterned_openings,
)
from statutebook.importers.shapes.outline import Line, Parents, enclosing
from statutebook.importers.shapes.rows import row_openings
from statutebook.importers.shapes.rule import Ruleset
from statutebook.importers.shapes.unnumbered import titled_openings

_WEIGHTS: dict[Form, float] = {"heading": 2, "bold": 1.5, "bullet": 1, "plain": 1, "row": 0.5}
_LOOSE = re.compile(rf"(?i)[\W_]*(?:(?:{labels.RULE_WORD})\W*)?({labels.NUMBER})[*_.:)]*\s*(.*)")


class _Fit(NamedTuple):
    """The evidence that a style of opening is the document's way to begin a rule, weightiest first."""

    is_familiar: bool = False
    """It has most of the numbers that were in force."""
    is_telling: bool = False
    is_prominent: bool = False
    is_under_rules: bool = False
    """It is only a numbered list or table, but under a heading that calls it rules."""
    is_spread: bool = False
    """It is not confined to what may be one rule."""
    weight: float = 0
    height: int = 0


def find_openings(lines: Sequence[Line], path: str, known: Ruleset, pattern: str | None) -> list[Opening]:
    """`known` are the rules of the revision before, which steady the reading of an untidy one."""
    parents = enclosing(lines)
    if pattern and (
        own := [
            each for each in patterned_openings(lines, pattern) if may_hold_law(lines, parents[each.index])
        ]
    ):
        return own
    rows = {row.index: row for row in row_openings(lines, parents, path)}
    others = (opening for opening in numbered_openings(lines) if opening.index not in rows)
    numbered = [*counted(others, lines, parents), *rows.values()]
    candidates = [opening for opening in numbered if may_hold_law(lines, parents[opening.index])]
    fits = [
        (_fit(style, lines, parents, path, known), style) for style in _styles(candidates, lines, parents)
    ]
    fit, dominant = max(fits, key=lambda pair: pair[0], default=(_Fit(), []))
    titled = [] if fit.is_familiar else list(titled_openings(lines, parents, path, known))
    was_titled = sum(opening.label.number in known for opening in titled) * 2 > len(known)
    anchors = sum(bool(labels.anchor(lines[opening.index].heading)) for opening in titled)
    is_outdone = not fit.is_telling and (not fit.is_prominent or anchors >= len(dominant))
    if was_titled or (is_outdone and len(titled) > 1):
        return titled
    if not (fit.is_familiar or fit.is_telling or fit.is_prominent or fit.is_under_rules):
        return []
    strays = _strays(lines, parents, dominant, candidates, known)
    return sorted([*dominant, *strays], key=lambda opening: opening.index)


def _styles(candidates: list[Opening], lines: Sequence[Line], parents: Parents) -> list[list[Opening]]:
    """The candidates, grouped by how they are written."""
    counts_up = any(opening.label.number == "99" for opening in candidates)
    styles: dict[tuple[object, ...], list[Opening]] = {}
    for opening in candidates:
        line, label = lines[opening.index], opening.label
        key: tuple[object, ...] = (opening.form, label.word, line.level, line.indent // 2)
        # "101." is written just like the items of any other list in the document.
        if opening.form == "plain" and (counts_up or not label.is_telling):
            key += (any(labels.names_rules(lines[home].heading) for home in parents[opening.index][-1:]),)
        styles.setdefault(key, []).append(opening)
    return list(styles.values())


def _fit(style: list[Opening], lines: Sequence[Line], parents: Parents, path: str, known: Ruleset) -> _Fit:
    first, numbers = style[0], {opening.label.number for opening in style}
    is_heading = first.form == "heading"
    homes = {parents[opening.index][-1:] for opening in style}
    names = [labels.plain(lines[home[0]].heading) if home else path for home in homes]
    if not is_heading and all(
        labels.CONTENTS.fullmatch(name) or labels.ROSTER.fullmatch(name) for name in names
    ):
        return _Fit()
    # The lists inside rules count from one again and again.
    is_sequence = len(numbers) >= 0.7 * len(style)
    is_telling = mean(opening.label.is_telling for opening in style) > 0.5
    is_under_rules = is_sequence and (first.form == "row" or all(map(labels.names_rules, names)))
    stands_out = (
        is_heading and first.label.is_set_off if first.label.word else first.form not in ("plain", "row")
    )
    is_prominent = stands_out and is_sequence and (len(numbers) > 1 or is_under_rules)
    return _Fit(
        is_familiar=len(numbers & known.keys()) * 2 > len(known) and (is_telling or is_prominent),
        is_telling=is_telling,
        is_prominent=is_prominent,
        is_under_rules=is_under_rules and not (is_telling or is_prominent),
        is_spread=len(homes) > 1 or is_heading or is_under_rules or is_telling,
        weight=len(numbers) * _WEIGHTS[first.form],
        height=-lines[first.index].level,
    )


def _strays(
    lines: Sequence[Line],
    parents: Parents,
    dominant: list[Opening],
    others: list[Opening],
    known: Ruleset,
) -> Iterator[Opening]:
    """Rules whose headings were mistyped or are in another style."""
    found = {opening.label.number for opening in dominant}
    by_index = {opening.index: opening for opening in others}
    model = dominant[0]
    for index, line in enumerate(lines):
        loose = _LOOSE.fullmatch(line.text)
        if not loose or line.is_literal or loose[1] in found or not may_hold_law(lines, parents[index]):
            continue
        number, opening = loose[1], by_index.get(index)
        if number in known and _goes_on_as(known[number].text, lines[index : index + 12]):
            rule = known[number]
            label = Label(number, title=rule.title, mutable=rule.mutable, power=rule.power)
            is_text = words(loose[2])[:3] == words(rule.text)[:3]
            yield opening or Opening(index, model.form, label, loose[2] if is_text else "")
            found.add(number)
        elif (
            opening
            and opening.form == model.form == "heading"
            and _is_mislevelled(opening.label, model.label)
        ):
            yield opening
            found.add(number)


def _is_mislevelled(label: Label, model: Label) -> bool:
    return label.is_telling and model.is_telling and label.is_set_off and label.number.isdigit()


def _goes_on_as(text: str, lines: Sequence[Line]) -> bool:
    start = " ".join(words(text)[:10])
    return bool(start) and start in " ".join(words(" ".join(line.text for line in lines)))
