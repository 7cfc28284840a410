"""The rules in one file, which may be a whole ruleset or a single rule."""

import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import PurePosixPath
from typing import Any

from statutebook.events.values import MAX_TEXT
from statutebook.importers.shapes import data, labels
from statutebook.importers.shapes.document import split_document
from statutebook.importers.shapes.openings import inline_opening
from statutebook.importers.shapes.outline import NO_HEADING, Line, front_matter, left_out, outline, wording
from statutebook.importers.shapes.rule import Contents, Rule, Ruleset, Unreadable

_DATA_SUFFIXES = (".yml", ".yaml", ".json")
_BARE_YAML = re.compile(r"\A(?:---\n|#.*\n)*\w+:(?s:.*)^(?:text|content):|\A(?:text|content):", re.MULTILINE)
_NUMBERED_NAME = re.compile(rf"(?i)(?:(?:{labels.RULE_WORD}|r)[-_ .]?)?({labels.NUMBER})(?:[-_ .]+(\D.*))?")
_TEXT_HEADING = re.compile(r"(?i)(?:rule|text|rule text):?")
_BOILERPLATE = re.compile(
    r"(?i)(?:(?:revision |amendment )?history|change ?log|original (?:language|text|wording)"
    r"|copyright|licen[cs]e):?"
)


def rules_in(source: str | None, path: str, alone: bool, known: Ruleset, pattern: str | None) -> Contents:
    """`alone` says that the file is the whole ruleset. One without rules holds a rule that is not in force."""
    if source is None:
        raise Unreadable("is not UTF-8 text")
    if not source.strip():
        raise Unreadable("is empty")
    file = PurePosixPath(path)
    if file.suffix.lower() in _DATA_SUFFIXES or (not file.suffix and _BARE_YAML.search(source)):
        contents = Contents(_from_data(data.parse_data(source, path), file))
    else:
        contents = _from_prose(source, file, alone, known, pattern)
    rules = contents.rules
    if any(len(part or "") > MAX_TEXT for rule in rules for part in (rule.text, rule.title, rule.section)):
        raise Unreadable(f"has a rule of over {MAX_TEXT:,} characters")
    marks = [labels.mutability(part) for part in (file.stem, *file.parts[-2::-1])]
    return Contents([rule.marked(*marks) for rule in rules], contents.left_out)


def number_in_name(path: str) -> str | None:
    match = _name_match(PurePosixPath(path))
    return match[1] if match else None


def _name_match(file: PurePosixPath) -> re.Match[str] | None:
    return _NUMBERED_NAME.fullmatch(file.name if file.suffix[1:].isdigit() else file.stem)


def _number(file: PurePosixPath, stated: str | None) -> str:
    """A name that is only a number outranks what the file states, since files begin as copies of others."""
    name = _name_match(file)
    if name and not name[2] and name[1].lstrip("0") != stated:
        return name[1]
    return stated or (name[1] if name else labels.slug(file.stem) or "rule")


def _from_data(value: Any, file: PurePosixPath) -> list[Rule]:
    if data.has_text(value):
        return (
            [data.rule_from(value, _number(file, data.stated_number(value)))]
            if data.is_in_force(value)
            else []
        )
    if rules := list(data.listed_rules(value)):
        return rules
    raise Unreadable("has no recognisable rules")


def _from_prose(
    source: str, file: PurePosixPath, alone: bool, known: Ruleset, pattern: str | None
) -> Contents:
    name = _name_match(file)
    if not name or name[2]:
        document = split_document(source, str(file), known if alone else {}, pattern)
        rules = document.rules
        telling = [rule for rule in rules if pattern or rule.has_long_number]
        if (alone and rules) or len(telling) > 1 or (telling and not name and not front_matter(source)[0]):
            return document
        if alone and not name:
            raise Unreadable("has no recognisable rules")
    return _single(source, file)


def _single(source: str, file: PurePosixPath) -> Contents:
    fields = _front_fields(front_matter(source)[0])
    lines = outline(source, str(file))
    for line in lines:
        # A plain text file has no other way to head its history.
        if not line.is_literal and line.text.rstrip().strip("*_") == "History:":
            line.level, line.heading = NO_HEADING - 1, "History"
    label, opening, body = _head(lines, file)
    if not (label.in_force and data.is_in_force(fields)):
        return Contents([])
    body = list(_without_boilerplate(body))
    if not (text := wording(body, opening)):
        raise Unreadable("has no text")
    rule = data.rule_from(fields, _number(file, data.stated_number(fields) or label.number or None))
    power = label.power if rule.power is None else rule.power
    rule = replace(rule, text=text, title=rule.title or label.title, power=power).marked(label.mutable)
    first = [line for line in lines if not line.is_filler][: bool(opening or label.number)]
    return Contents([rule], left_out(lines, {*first, *body}))


def _without_boilerplate(lines: list[Line]) -> Iterator[Line]:
    skipping = 0
    for line in lines:
        if line.level <= skipping:
            skipping = 0
        if not skipping and _BOILERPLATE.fullmatch(labels.plain(line.heading)):
            skipping = line.level
        if not skipping:
            yield line


def _front_fields(front: str) -> dict[str, Any]:
    """Line by line, since front matter that no program ever read is seldom valid YAML."""
    pairs = re.findall(r"(?m)^(\w+):[ \t]*(.*)$", front)
    return {key: re.sub(r"""^(["'])(.*)\1$""", r"\2", value.strip()) for key, value in pairs}


def _head(lines: list[Line], file: PurePosixPath) -> tuple[labels.Label, str, list[Line]]:
    """The file's label, any text on the label's line, and the lines of the text."""
    while lines and lines[0].is_filler:
        lines = lines[1:]
    label = labels.Label()
    if lines and lines[0].is_heading and not _TEXT_HEADING.fullmatch(lines[0].heading):
        label, lines = labels.heading_label(lines[0].heading), lines[1:]
    elif lines and (inline := inline_opening(0, lines[0].text)) and _is_own(inline.label, file):
        return inline.label, inline.text, lines[1:]
    for index, line in enumerate(lines):
        if _TEXT_HEADING.fullmatch(line.heading):
            ends = (at for at in range(index + 1, len(lines)) if lines[at].level <= line.level)
            return label, "", lines[index + 1 : next(ends, None)]
    return label, "", lines


def _is_own(label: labels.Label, file: PurePosixPath) -> bool:
    """Whether a number on the first line is the rule's, and not that of its first clause."""
    return label.is_telling and (bool(label.word) or number_in_name(str(file)) in (None, label.number))
