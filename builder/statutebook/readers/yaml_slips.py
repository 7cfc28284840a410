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
_EVENT = re.compile(r"""(- +)?(\{(.*, *)?)?["']?type["']? *: *["']?(?P<type>\w+)["']? *([,}#]|$)""")
_FIELD = re.compile(r"(?P<item>- +\{?)?(?P<name>[a-z_]+):( |$)")
_COMMENTED_EVENT = re.compile(r"#+\s*-\s")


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


def _type_of(event: object) -> str:
    fields = event.items() if isinstance(event, LinedMapping) else ()
    return next((keyword(value) for key, value in fields if keyword(key) == "type"), "")


def _swallowed(file: YamlFile, block: BlockScalar, fields: Collection[str]) -> Iterator[Problem]:
    """A field or an event that is indented as far as the text above it, and so has become a line of it."""
    header, *lines = file.text[block.start : block.end].rstrip().split("\n")
    if any(map(str.isdigit, header.partition("#")[0])):
        return
    given = list(map(keyword, block.mapping))
    is_code, may_start_here = False, True
    for number, line in enumerate(map(str.strip, lines), 1):
        is_code ^= line.startswith(("```", "~~~"))
        kind = None if is_code or ":" not in line else _kind_of(line, fields, given)
        # A wrapped sentence may happen to break just before "rule:" or "reason:".
        if kind and (
            may_start_here
            or number == len(lines)
            or kind == "an event"
            or _FIELD.match(lines[number].strip())
        ):
            indent = next(len(each) - len(each.lstrip()) for each in lines if each.strip()) - block.column
            yield Problem(
                str(file.path),
                f"line {file.line_at(block.start) + number}",
                f"{kind} is indented into the {quoted(block.key)} above it",
                f"move it left, or write '{block.key}: {header[0]}{indent}' if it is part of the text",
            )
            return
        may_start_here = not line[-1:].isalnum()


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
    ends = [*file.value.lines[1:], file.line_at(len(file.text)) + 1]
    for event, first, end in zip(file.value, file.value.lines, ends, strict=False):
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
            if re.search(rf"""(?i)[#,]\s*["']?{field}["']?\s*:""", comments[line]):
                yield Problem(str(file.path), f"line {line}", f"{quoted(field)} is commented out", mend)
                break
