"""Finding the lines at which a document's rules begin."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from statistics import mean
from typing import Literal, NamedTuple

from statutebook.importers.likeness import words
from statutebook.importers.shapes import labels
from statutebook.importers.shapes.labels import Label
from statutebook.importers.shapes.outline import NO_HEADING, Line
from statutebook.importers.shapes.rule import Ruleset

Form = Literal["heading", "bold", "bullet", "plain"]
Parents = list[tuple[int, ...]]
"""For each line, the indexes of the headings over it, outermost first."""

_WEIGHTS: dict[Form, float] = {"heading": 2, "bold": 1.5, "bullet": 1, "plain": 1}
_BOLD = re.compile(r"(?:[*+-] +)?(\*\*|__)(\S.{0,200}?)\1[.:]?\s*(.*)")
_BULLET = re.compile(r"[*+-] +(.*)")
_EMPHASISED_TITLE = re.compile(r"[–—-]?\s*(\*{1,2}|_{1,2})([^*_].{0,200}?)\1(?:\s*$|[.:]\s*|\s+(?=[^\sa-z]))")
_LOOSE = re.compile(rf"(?i)[\W_]*(?:(?:{labels.RULE_WORD})\W*)?({labels.NUMBER})[*_.:)]*\s*(.*)")
_CONTENTS = re.compile(r"(?i)(?:table of )?contents|index|toc")
_ROSTER = re.compile(
    r"(?i)(?:current |active |list of )?(?:players?|members)(?: list)?|score(?:s|board)|standings"
)
_NO_RULE = re.compile(r"(?i)licen[cs]e|copyright|change ?log|credits")
_LIST_OR_TABLE = re.compile(r"\s*(?:[*+-] |\d+[.)] |.*\|)")


@dataclass(frozen=True, slots=True)
class Opening:
    index: int
    form: Form
    label: Label
    text: str = ""
    """The start of the rule's text, where it shares the line."""


class _Fit(NamedTuple):
    """The evidence that a style of opening is the document's way to begin a rule, weightiest first."""

    is_familiar: bool = False
    """It has most of the numbers that were in force."""
    is_telling: bool = False
    is_prominent: bool = False
    is_under_rules: bool = False
    """It is only a numbered list, but under a heading that calls it rules."""
    is_spread: bool = False
    """It is not confined to what may be one rule."""
    weight: float = 0
    height: int = 0


def find_openings(lines: Sequence[Line], path: str, known: Ruleset, pattern: str | None) -> list[Opening]:
    """`known` are the rules of the revision before, which steady the reading of an untidy one."""
    parents = enclosing(lines)
    if pattern and (
        own := [each for each in _patterned(lines, pattern) if _counts(lines, parents[each.index])]
    ):
        return own
    candidates = [opening for opening in _numbered(lines) if _counts(lines, parents[opening.index])]
    styles: dict[tuple[object, ...], list[Opening]] = {}
    for opening in candidates:
        line = lines[opening.index]
        styles.setdefault((opening.form, opening.label.word, line.level, line.indent // 2), []).append(
            opening
        )
    fits = [(_fit(style, lines, parents, path, known), style) for style in styles.values()]
    fit, dominant = max(fits, key=lambda pair: pair[0], default=(_Fit(), []))
    titled = [] if fit.is_familiar else list(_titled(lines, parents, path, known))
    was_titled = sum(opening.label.number in known for opening in titled) * 2 > len(known)
    anchors = sum(bool(labels.anchor(lines[opening.index].heading)) for opening in titled)
    is_outdone = not fit.is_telling and (not fit.is_prominent or anchors >= len(dominant))
    if was_titled or (is_outdone and len(titled) > 1):
        return titled
    if not (fit.is_familiar or fit.is_telling or fit.is_prominent or fit.is_under_rules):
        return []
    strays = _strays(lines, parents, dominant, candidates, known)
    return sorted([*dominant, *strays], key=lambda opening: opening.index)


def enclosing(lines: Sequence[Line]) -> Parents:
    stack: tuple[int, ...] = ()
    parents = []
    for index, line in enumerate(lines):
        if line.is_heading:
            stack = tuple(each for each in stack if lines[each].level < line.level)
        parents.append(stack)
        if line.is_heading:
            stack += (index,)
    return parents


def _counts(lines: Sequence[Line], parents: tuple[int, ...]) -> bool:
    """False under a heading for repealed or proposed rules."""
    names = [labels.plain(lines[index].heading) for index in parents]
    return not any(map(labels.heads_no_law, names))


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
    if not is_heading and all(_CONTENTS.fullmatch(name) or _ROSTER.fullmatch(name) for name in names):
        return _Fit()
    # The lists inside rules count from one again and again.
    is_sequence = len(numbers) >= 0.7 * len(style)
    is_telling = mean(opening.label.is_telling for opening in style) > 0.5
    is_under_rules = is_sequence and all(map(labels.names_rules, names))
    stands_out = is_heading and first.label.is_set_off if first.label.word else first.form != "plain"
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


def _numbered(lines: Sequence[Line]) -> Iterator[Opening]:
    for index, line in enumerate(lines):
        if line.is_heading:
            if (label := labels.heading_label(line.heading)).number:
                yield Opening(index, "heading", label)
        elif not line.is_literal and (opening := inline_opening(index, line.text.lstrip())):
            above = lines[index - 1] if index else Line("")
            # A wrapped sentence can put a number at the start of a line.
            in_sentence = not (above.is_filler or above.is_heading or above.text.rstrip()[-1] in ".:!?)*_`。")
            if (
                not in_sentence
                or _BULLET.match(line.text.lstrip())
                or inline_opening(index, above.text.lstrip())
            ):
                yield opening


def inline_opening(index: int, text: str) -> Opening | None:
    if bold := _BOLD.fullmatch(text):
        label = labels.heading_label(bold[2])
        return _with_title(index, "bold", label, bold[3]) if label.number else None
    bullet = _BULLET.fullmatch(text)
    found = labels.numbered(bullet[1] if bullet else text)
    if (
        found
        and found[0].is_set_off
        and (found[1].strip() or found[0].word or found[0].number == text.strip())
    ):
        return _with_title(index, "bullet" if bullet else "plain", *found)
    return None


def _with_title(index: int, form: Form, label: Label, text: str) -> Opening:
    label, text = labels.opening_remarks(label, text)
    if not label.title and (title := _EMPHASISED_TITLE.match(text)):
        label, text = labels.opening_remarks(labels.titled(label, title[2]), text[title.end() :])
    return Opening(index, form, label, re.sub(r"^[–—]\s*", "", text))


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
        if not loose or line.is_literal or loose[1] in found or not _counts(lines, parents[index]):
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


def _patterned(lines: Sequence[Line], pattern: str) -> Iterator[Opening]:
    for index, line in enumerate(lines):
        match = re.match(pattern, line.text) or (line.heading and re.match(pattern, line.heading))
        if not match or line.is_literal:
            continue
        groups, rest = match.groupdict(), match.string[match.end() :].lstrip(" .:–—")
        title = groups.get("title") or (rest if line.is_heading else "")
        number = groups.get("number") or (labels.slug(title) if "title" in groups else match[1])
        if number and number.strip():
            label = labels.titled(Label(" ".join(number[:100].split())), title)
            form: Form = "heading" if line.is_heading else "plain"
            yield _with_title(index, form, label, "" if line.is_heading else rest)


def _titled(lines: Sequence[Line], parents: Parents, path: str, known: Ruleset) -> Iterator[Opening]:
    """Rules without numbers, where the file's name, a heading or anchors show that these are rules."""
    headings = [index for index, line in enumerate(lines) if line.is_heading]
    has_anchors = any(labels.anchor(lines[index].heading) for index in headings)
    candidates = {}
    for index, end in zip(headings, [*headings[1:], len(lines)], strict=False):
        heading, body = lines[index].heading, [line for line in lines[index + 1 : end] if not line.is_filler]
        label = labels.titled(Label(), labels.plain(heading))
        context = [path.rpartition("/")[2], *(lines[parent].heading for parent in parents[index])]
        is_in_scope = has_anchors or any(map(labels.names_rules, context))
        if (
            body
            and is_in_scope
            and _could_be_rule(label.title or "", body)
            and _counts(lines, parents[index])
        ):
            candidates[index] = replace(
                label, number=labels.anchor(heading) or labels.slug(label.title or "")
            )
    votes: Counter[int] = Counter()
    for index, label in candidates.items():
        votes[lines[index].level] += 10 if label.number in known or labels.anchor(lines[index].heading) else 1
    level = max(votes, key=lambda each: (votes[each], each), default=NO_HEADING)
    rules: set[int] = set()
    for index, label in candidates.items():
        is_rule = labels.anchor(lines[index].heading) or label.number in known
        if label.number and (is_rule or (lines[index].level >= level and rules.isdisjoint(parents[index]))):
            rules.add(index)
            yield Opening(index, "heading", label)


def _could_be_rule(title: str, body: list[Line]) -> bool:
    is_roster = (
        _ROSTER.fullmatch(title) and mean(bool(_LIST_OR_TABLE.match(line.text)) for line in body) >= 0.5
    )
    return not (
        is_roster or _CONTENTS.fullmatch(title) or _NO_RULE.fullmatch(title) or labels.is_generic(title)
    )
