"""Slips of the hand that leave valid YAML with another meaning."""

import re
from collections.abc import Collection, Iterator

from statutebook.events import EVENT_TYPES, GameInfo, StartingRule
from statutebook.events.parsing import field_names
from statutebook.events.values import keyword
from statutebook.problems import Problem, quoted
from statutebook.readers.yaml_source import BlockScalar, LinedMapping, YamlFile

_KEEPS_SECRET = {"disclose": "terms", "speech": "to", "note": "private"}
"""Without this field, an event of this type makes everything public."""
_COMMENTED_OUT = {
    "terms": re.compile(r"""[#,]\s*([A-Z]+:? +)?["']?(?i:terms)["']?\s*:"""),
    # "To: the mailing list" and "private: remind Ben" are remarks, since the fields could not hold those words.
    "to": re.compile(r"""^#[#,\s]*["']?(?i:to)["']?\s*:(?!\s*([a-z]+ [a-z]|(?i:all|everyone)\b))"""),
    "private": re.compile(r"""(?i)^#[#,\s]*["']?private["']?\s*:\s*(true|yes|on|y|1)\s*([,}#]|$)"""),
}
_EVENT = re.compile(r"""(- +)?(\{(.*, *)?)?["']?type["']? *: *["']?(?P<type>\w+)["']? *([,}#]|$)""")
_FIELD = re.compile(r"""(?P<item>- +\{?)?["']?(?P<name>[a-z_]+)["']? ?:( |$)""")
_COMMENTED_EVENT = re.compile(r"#+\s*-\s+(\{|\w+:)")
_LONE_DASH = re.compile(r" *- *(#.*)?")


def slips_in_log(file: YamlFile) -> Iterator[Problem]:
    for block in file.blocks:
        if model := EVENT_TYPES.get(_type_of(block.mapping)):
            yield from _swallowed(file, block, field_names(model))
        else:
            yield from _swallowed(file, block, field_names(StartingRule))
    yield from _secrets_given_away(file)


def slips_in_settings(file: YamlFile) -> Iterator[Problem]:
    for block in file.blocks:
        yield from _swallowed(file, block, field_names(GameInfo) - set(file.value))
    for key, value in (file.value or {}).items():
        if isinstance(value, LinedMapping) and keyword(value.get("draft")) in ("true", "yes"):
            what = f"'draft' is indented into the {quoted(key)} above it"
            yield Problem(str(file.path), f"line {value.lines['draft']}", what, "move it left")


def _type_of(event: object) -> str:
    fields = event.items() if isinstance(event, LinedMapping) else ()
    return next((keyword(value) for key, value in fields if keyword(key) == "type"), "")


def _swallowed(file: YamlFile, block: BlockScalar, fields: Collection[str]) -> Iterator[Problem]:
    """A field or an event that is indented as far as the text above it, and so has become a line of it."""
    header, *lines = file.text[block.start : block.end].rstrip().split("\n")
    if any(map(str.isdigit, header.partition("#")[0])):
        return
    given = list(map(keyword, block.mapping))
    # "Title:" is a field only to someone who also writes "Text:".
    bare = [line.strip() if block.key.islower() else line.strip().lower() for line in lines]
    if slip := _first_slip(bare, fields, given):
        number, kind = slip
        indent = next(len(each) - len(each.lstrip()) for each in lines if each.strip()) - block.column
        yield Problem(
            str(file.path),
            f"line {file.line_at(block.start) + number}",
            f"{kind} is indented into the {quoted(block.key)} above it",
            f"move it left, or write '{block.key}: {header[0]}{indent}' if it is part of the text",
        )


def _first_slip(lines: list[str], fields: Collection[str], given: list[str]) -> tuple[int, str] | None:
    """The number of the first line that is no part of the text, and what it is instead."""
    is_code = is_in_a_form = is_in_a_sentence = False
    for number, line in enumerate(lines, 1):
        is_code ^= line.startswith(("```", "~~~"))
        kind = None if is_code or ":" not in line else _kind_of(line, fields, given)
        # A wrapped sentence may happen to break just before "rule:" or "reason:".
        is_wrapped = is_in_a_sentence and number < len(lines) and not _FIELD.match(lines[number])
        if kind == "an event" or (kind and not is_wrapped and not is_in_a_form):
            return number, kind
        # "A ballot reads:" may be followed by "date: …" and "by: …".
        is_in_a_form = is_in_a_form if _FIELD.match(line) else line.endswith(":")
        is_in_a_sentence = line[-1:].isalnum()
    return None


def _kind_of(line: str, fields: Collection[str], given: list[str]) -> str | None:
    if (event := _EVENT.match(line)) and keyword(event["type"]) in EVENT_TYPES:
        return "an event"
    field = _FIELD.match(line)
    if field and field["item"] and field["name"] == given[0] != "type":
        return "an event" if "type" in given else "a rule"
    if field and not field["item"] and field["name"] in fields and field["name"] not in given:
        return f"the field {quoted(field['name'])}"
    return None


def _secrets_given_away(file: YamlFile) -> Iterator[Problem]:
    """The field that would keep something private is blank or commented out."""
    comments = {file.line_at(comment.start()): comment[0] for comment in file.comments}
    starts = _first_lines(file) if comments else file.value.lines
    ends = [*starts[1:], file.line_at(len(file.text)) + 1]
    for event, first, end in zip(file.value, starts, ends, strict=False):
        field = _KEEPS_SECRET.get(_type_of(event))
        if field is None:
            continue
        mend = (
            f"restore it, or remove it if the whole {'deal' if field == 'terms' else 'text'} is to be public"
        )
        if key := next((key for key in event if keyword(key) == field), None):
            if key in event.blank and field != "terms":
                yield Problem(str(file.path), f"line {event.lines[key]}", f"{quoted(field)} is blank", mend)
            continue
        for line in filter(comments.__contains__, range(first, end)):
            if _COMMENTED_EVENT.match(comments[line]):
                break
            if _COMMENTED_OUT[field].search(comments[line]):
                yield Problem(str(file.path), f"line {line}", f"{quoted(field)} is commented out", mend)
                break


def _first_lines(file: YamlFile) -> list[int]:
    """The line of each event's dash. Comments may stand between it and the first field."""
    lines = ["", *file.text.split("\n")]
    firsts = []
    for first in file.value.lines:
        above = min(first, len(lines)) - 1
        while lines[above].lstrip().startswith("#"):
            above -= 1
        firsts.append(above if _LONE_DASH.fullmatch(lines[above]) else first)
    return firsts
