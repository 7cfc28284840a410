"""What a rule's own text says of its standing: that it is mutable, has some power, or is repealed.

That counts only where it is set apart at either end of the text, as a field, in brackets or in a style of its own.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import takewhile
from typing import NamedTuple

from statutebook.documents.lines import BLANK, Line, cell_text, trimmed
from statutebook.documents.markdown.typed import rest_of, start_of
from statutebook.rulebooks.captions import Caption, amount, with_mark
from statutebook.rulebooks.levels.labels import label_of
from statutebook.rulebooks.outline import Omission
from statutebook.rulebooks.outlining.headings import BULLET, without_bullet
from statutebook.rulebooks.vocabulary import (
    POWER_FIELDS,
    STANDING_FIELDS,
    is_notice_of_repeal,
    is_out_of_force,
    mutability,
    mutability_by_answer,
    says_it_was_repealed,
)
from statutebook.text.inline import BOLD, ITALIC, STRUCK

_FIELD = re.compile(r"\W*([A-Z]\w*(?: \w+)?)\??: (.{1,80})")
_BETWEEN_FIELDS = re.compile(r" +[|·•] +")
_OPENING_TAG = re.compile(r"[(\[](\w+)[)\]][.:]? +(?![a-z\s])")
_CLOSING_TAG = re.compile(r"(?<=[.!?。]) +[(\[](\w+)[)\]]$")
_LONGEST_NOTE = 60


class Standing(NamedTuple):
    caption: Caption
    lines: list[Line]
    """The text, without what was read."""
    omissions: list[Omission]


class _Statement(NamedTuple):
    lines: Sequence[Line]
    fields: list[tuple[str, str]]
    """Each name in lower case, with its value. A word that stands alone has no name."""


def standing_of(caption: Caption, lines: list[Line], has_children: bool = False) -> Standing:
    """The `lines` have no blank ones at their ends."""
    if _defines_terms(lines):
        return Standing(caption, lines, [])
    statements = list(_statements(lines))
    opening = list(takewhile(_has_fields, statements))
    every = [*opening, *_closing(statements[len(opening) :])]
    taken: list[Line] = []
    for statement in () if _is_about_mutability(every) else every:
        stated = _stated(caption, statement.fields)
        # A rule keeps its last line as its text, unless it has no need of one.
        if stated and not (stated.in_force and statement is statements[-1] and statement in opening):
            caption = stated
            taken += statement.lines
    omissions = [Omission.of("(fields)", taken, "about the document")] if taken else []
    caption, lines = _without_tags(caption, _without(lines, taken) if taken else lines)
    if has_notice_of_repeal(lines) or (not has_children and _is_tombstone(caption.title, lines)):
        caption = replace(caption, in_force=False)
    return Standing(caption, lines, omissions)


def has_notice_of_repeal(lines: Sequence[Line]) -> bool:
    """Its first line says so of all that follows."""
    return says_it_was_repealed(next((line.shown for line in lines if not line.is_filler), ""))


def _defines_terms(lines: Sequence[Line]) -> bool:
    """It opens with one word in bold, and has another of that kind further down, each over its meaning."""
    if not (lines and _is_a_term(lines[0])):
        return False
    is_mutability = mutability(lines[0].shown) is not None
    return any(
        _is_a_term(line) and trimmed(lines[1:at]) and (mutability(line.shown) is not None) == is_mutability
        for at, line in enumerate(lines)
    )


def _is_a_term(line: Line) -> bool:
    return line.shown.isalpha() and BOLD in line.text.spans[0].style


def _statements(lines: Sequence[Line]) -> Iterator[_Statement]:
    """Each line is one, but for a heading such as "Status", which goes with the line below it.

    A line that only ends a wrapped sentence states nothing.
    """
    written = (
        (line, above) for line, above in zip(lines, [BLANK, *lines], strict=False) if not line.is_filler
    )
    for line, above in written:
        name = line.shown.casefold()
        if line.heading and name in STANDING_FIELDS and (below := next(written, None)):
            yield _Statement([line, below[0]], [(name, below[0].shown)])
        else:
            yield _Statement([line], [] if _breaks_off(above) else _fields_in(line))


def _breaks_off(line: Line) -> bool:
    return line.kind == "text" and not (
        line.is_broken or line.shown.endswith(tuple(".!?。")) or _fields_in(line)
    )


def _fields_in(line: Line) -> list[tuple[str, str]]:
    if len(line.cells) == 2:
        name, value = map(cell_text, line.cells)
        name = name.rstrip(":?").casefold()
        # A table of "Strength" and "Speed" may be about anything in the game.
        return [("other" if name in POWER_FIELDS else name, value)]
    if line.kind != "text":
        return []
    pieces = _BETWEEN_FIELDS.split(without_bullet(line.shown))
    is_set_apart = (
        pieces[1:] or line.shown.startswith(("(", "[")) or any(each.style for each in line.text.spans)
    )
    fields = []
    for piece in pieces:
        if field := _FIELD.fullmatch(piece):
            fields.append((field[1].casefold(), field[2]))
        elif is_set_apart and not BULLET.match(line.shown) and with_mark(Caption(), piece):
            fields.append(("", piece))
    return fields


def _is_about_mutability(statements: Sequence[_Statement]) -> bool:
    """A rule that names both kinds defines them, and is not said to be of either."""
    fields = (field for each in statements for field in each.fields)
    return {mutability(word) for field in fields for word in field} >= {True, False}


def _has_fields(statement: _Statement) -> bool:
    return bool(statement.fields)


def _closing(statements: Sequence[_Statement]) -> Iterator[_Statement]:
    """Less is believed below the text. A lone "Repealed" may be a clause, and fields after a colon are an example."""
    last = list(takewhile(_has_fields, reversed(statements)))
    if not last or statements[-len(last) - 1].lines[-1].shown.endswith(":"):
        return
    for lines, fields in reversed(last):
        yield _Statement(lines, [field for field in fields if _may_close(*field)])


def _may_close(name: str, value: str) -> bool:
    if name in STANDING_FIELDS:
        return is_notice_of_repeal(value) or mutability(value) is not None
    return mutability(name or value) is not None


def _stated(caption: Caption, fields: list[tuple[str, str]]) -> Caption | None:
    """None where no field says anything of the rule."""
    stated = None
    for name, value in fields:
        stated = _with_field(stated or caption, name, value) or stated
    return stated


def _with_field(caption: Caption, name: str, value: str) -> Caption | None:
    if not name:
        return with_mark(caption, value)
    if name == "title" and not caption.title:
        return replace(caption, title=value)
    if name in POWER_FIELDS and (power := amount(value)) is not None:
        return replace(caption, power=power)
    mutable = mutability(value) if name in STANDING_FIELDS else mutability_by_answer(name, value)
    if mutable is not None:
        return replace(caption, mutable=mutable)
    if name in STANDING_FIELDS and is_out_of_force(value):
        return replace(caption, in_force=False)
    is_in_force = "".join(filter(str.isalpha, value)).casefold() in ("active", "inforce")
    return caption if name in STANDING_FIELDS and is_in_force else None


def _without(lines: Sequence[Line], taken: Sequence[Line]) -> list[Line]:
    """A table's header goes when all of its rows have gone."""
    rest = [line for line in lines if not any(line is each for each in taken)]
    if any(line.kind == "row" for line in taken) and not any(line.kind == "row" for line in rest):
        rest = [line for line in rest if line.kind != "header row"]
    return trimmed(rest)


def _without_tags(caption: Caption, lines: list[Line]) -> tuple[Caption, list[Line]]:
    """A word in brackets may open the text, or follow its last sentence. There, "(Repealed)" may mean only that one."""
    if not lines:
        return caption, lines
    first = lines[0]
    tag = _OPENING_TAG.match(first.shown) if first.kind == "text" else None
    if tag and (marked := with_mark(caption, tag[1])):
        caption, lines = marked, [first._replace(text=rest_of(first.text, tag.end())), *lines[1:]]
    last = lines[-1]
    is_item = last.kind != "text" or BULLET.match(last.shown) or label_of(last.shown)
    tag = None if is_item else _CLOSING_TAG.search(last.shown)
    if tag and (mutable := mutability(tag[1])) is not None:
        caption = replace(caption, mutable=mutable)
        lines = [*lines[:-1], last._replace(text=start_of(last.text, tag.start()))]
    return caption, lines


def _is_tombstone(title: str | None, lines: Sequence[Line]) -> bool:
    """It says only "Repealed", opens with that, or is struck out but for an aside. Other words replace struck ones."""
    if not lines:
        return is_out_of_force(title or "")
    first, second, *_ = *(line for line in lines if not line.is_filler), BLANK, BLANK
    # A note that follows in italics may say that the rule came back.
    goes_on = second.shown[:1].islower() or (
        second.shown and all(ITALIC in each.style for each in second.text.spans)
    )
    is_whole = first.kind == "text" and not (BULLET.match(first.shown) or goes_on)
    if is_whole and is_notice_of_repeal(first.shown):
        return True
    note, is_struck = "", False
    for span in (span for line in lines for span in line.text.spans):
        is_struck |= STRUCK in span.style and not note.strip()
        note += "" if STRUCK in span.style else span.text
        if len(note) >= _LONGEST_NOTE:
            return False
    return is_out_of_force(note) or (is_struck and _is_an_aside(note.strip()))


def _is_an_aside(note: str) -> bool:
    """It is in brackets or follows a dash, and opens with neither a capital nor a figure."""
    is_bracketed = note.startswith(("(", "[")) and note.rstrip(".").endswith((")", "]"))
    is_set_off = is_bracketed or note.startswith(("- ", "–", "—"))
    return not note.strip(".") or (is_set_off and note[1:].lstrip()[:1].islower())
