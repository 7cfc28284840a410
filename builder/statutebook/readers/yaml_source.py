"""YAML as it was typed, with line numbers.

Every scalar but a null stays a string, so `no`, `4.10` and `007` reach the models unchanged.
"""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import yaml

from statutebook.events.parsing import FieldPath
from statutebook.events.values import keyword
from statutebook.problems import BadInput, Problem, quoted

MAX_NESTING = 32
MAX_ALIASED = 10_000_000
"""The most characters and values that a file's aliases may stand for in all."""
_CUT_AT_HASH = re.compile(r"[ \t]+#\w")
_ALIAS = re.compile(r"\*([\w-]+)")


class LinedMapping(dict[str, Any]):
    def __init__(self) -> None:
        super().__init__()
        self.lines: dict[str, int] = {}


class LinedList(list[Any]):
    def __init__(self) -> None:
        super().__init__()
        self.lines: list[int] = []


def yaml_document(text: str, path: Path, *, guarded: bool = True) -> Any:
    """If `guarded`, unquoted text that YAML would quietly shorten is refused. A file of the past cannot be mended."""
    try:
        return _Composer(yaml.parse(text, yaml.CBaseLoader), text, path, guarded).document()
    except yaml.MarkedYAMLError as error:
        mark = error.problem_mark
        if error.context_mark and (mark is None or mark.index >= len(text.rstrip())):
            what = f"the file is cut off, or a quote or bracket is never closed ({error.problem})"
            raise _bad(path, error.context_mark.line + 1, what, "finish the entry that starts here") from None
        mend = "check the indentation, and put text that holds ': ' or starts with a symbol in quotes"
        raise _bad(
            path, mark.line + 1 if mark else 1, f"this is not valid YAML ({error.problem})", mend
        ) from None
    except yaml.reader.ReaderError as error:
        line = text.encode().count(b"\n", 0, error.position) + 1
        raise _bad(path, line, "there is a control character here", "remove it") from None


def line_of(value: Any, path: FieldPath, line: int) -> int:
    """The line of the deepest part of `path` that exists in `value`."""
    for part in path:
        if isinstance(value, LinedMapping):
            key = next((key for key in value if part in (key, keyword(key))), None)
            if key is None:
                break
            value, line = value[key], value.lines[key]
        elif isinstance(value, LinedList) and isinstance(part, int) and part < len(value):
            value, line = value[part], value.lines[part]
    return line


def _bad(path: Path, line: int, what: str, mend: str) -> BadInput:
    return BadInput(Problem(str(path), f"line {line}", what, mend))


class _Composer:
    """Builds values from the parser's events, so that limits apply before memory is spent."""

    def __init__(self, events: Iterator[Any], text: str, path: Path, guarded: bool) -> None:
        self.events = events
        self.text = text
        self.guarded = guarded
        self.aliases = set(_ALIAS.findall(text))
        self.path = path
        self.anchors: dict[str, tuple[Any, int]] = {}
        self.size = 0
        self.aliased = 0

    def document(self) -> Any:
        values = []
        for event in self.events:
            if isinstance(event, yaml.NodeEvent) and (value := self._value(event, 0)) is not None:
                values.append(value)
                if len(values) > 1:
                    raise self._refuse(event, "a second YAML document starts here", "remove the '---' above")
        return values[0] if values else None

    def _value(self, event: Any, depth: int) -> Any:
        if depth > MAX_NESTING:
            raise self._refuse(event, f"values are nested more than {MAX_NESTING} deep", "flatten them")
        if isinstance(event, yaml.AliasEvent):
            return self._alias(event)
        if event.tag and not event.tag.endswith(":str"):
            raise self._refuse(
                event, "a value starts with '!', which YAML takes for a tag", "put it in quotes"
            )
        size_before = self.size
        self.size += 10
        value: Any
        if isinstance(event, yaml.ScalarEvent):
            self.size += len(event.value)
            if self.guarded and not event.style:
                self._guard_unquoted(event)
            value = None if not event.style and event.value in ("", "~", "null") else event.value
        elif isinstance(event, yaml.SequenceStartEvent):
            value = self._list(depth + 1)
        else:
            value = self._mapping(depth + 1)
        if event.anchor:
            self.anchors[event.anchor] = (value, self.size - size_before)
        return value

    def _guard_unquoted(self, event: Any) -> None:
        if _CUT_AT_HASH.match(self.text, event.end_mark.index):
            what = "YAML takes the words from '#' on for a comment"
            raise self._refuse(event, what, "put the text in quotes, or a space after the '#'")
        if event.anchor and event.anchor not in self.aliases:
            raise self._refuse(
                event, "a value starts with '&', which YAML takes for an anchor", "put it in quotes"
            )

    def _alias(self, event: Any) -> Any:
        if event.anchor not in self.anchors:
            raise self._refuse(event, "a value starts with '*' but is no known alias", "put it in quotes")
        value, size = self.anchors[event.anchor]
        self.size += size
        self.aliased += size
        if self.aliased > MAX_ALIASED:
            raise self._refuse(event, f"aliases stand for over {MAX_ALIASED:,} characters", "use fewer")
        return value

    def _list(self, depth: int) -> LinedList:
        items = LinedList()
        while not isinstance(event := next(self.events), yaml.SequenceEndEvent):
            items.append(self._value(event, depth))
            items.lines.append(event.start_mark.line + 1)
        return items

    def _mapping(self, depth: int) -> LinedMapping:
        mapping = LinedMapping()
        while not isinstance(event := next(self.events), yaml.MappingEndEvent):
            key = self._value(event, depth)
            if not isinstance(key, str):
                raise self._refuse(event, "a key is not plain text", "put it in quotes")
            if key in mapping:
                raise self._refuse(
                    event, f"{quoted(key)} is given twice", "keep one, or start a new event with '- '"
                )
            mapping[key] = self._value(next(self.events), depth)
            mapping.lines[key] = event.start_mark.line + 1
        return mapping

    def _refuse(self, event: Any, what: str, mend: str) -> BadInput:
        return _bad(self.path, event.start_mark.line + 1, what, mend)
