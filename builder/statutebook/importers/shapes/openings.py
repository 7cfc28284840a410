"""The lines at which a rule could begin."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from statutebook.importers.shapes import labels
from statutebook.importers.shapes.labels import Label
from statutebook.importers.shapes.outline import Line

Form = Literal["heading", "bold", "bullet", "plain", "row"]
_BOLD = re.compile(r"(?:[*+-] +)?(\*\*|__)(\S.{0,200}?)\1[.:]?\s*(.*)")
_BULLET = re.compile(r"[*+-] +(.*)")
_EMPHASISED_TITLE = re.compile(r"[–—-]?\s*(\*{1,2}|_{1,2})([^*_].{0,200}?)\1(?:\s*$|[.:]\s*|\s+(?=[^\sa-z]))")


@dataclass(frozen=True, slots=True)
class Opening:
    index: int
    form: Form
    label: Label
    text: str = ""
    """The start of the rule's text, where it shares the line."""
    unread: tuple[str, ...] = ()
    """The columns of a row that give nothing to the rule."""


def numbered_openings(lines: Sequence[Line]) -> Iterator[Opening]:
    for index, line in enumerate(lines):
        if line.is_heading:
            if (label := labels.heading_label(line.heading)).number:
                yield Opening(index, "heading", label)
        elif not line.is_literal and (opening := inline_opening(index, line.text.lstrip())):
            yield opening


def patterned_openings(lines: Sequence[Line], pattern: str) -> Iterator[Opening]:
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


def may_hold_law(lines: Sequence[Line], parents: tuple[int, ...]) -> bool:
    """False under a heading for repealed or proposed rules."""
    names = [labels.plain(lines[index].heading) for index in parents]
    return not any(map(labels.heads_no_law, names))


def _with_title(index: int, form: Form, label: Label, text: str) -> Opening:
    label, text = labels.opening_remarks(label, text)
    if not label.title and (title := _EMPHASISED_TITLE.match(text)):
        label, text = labels.opening_remarks(labels.titled(label, title[2]), text[title.end() :])
    return Opening(index, form, label, re.sub(r"^[–—]\s*", "", text))
