"""YAML as it was typed, with line numbers.

Every scalar but a null stays a string, so `no`, `4.10` and `007` reach the models unchanged.
"""

import re
import sys
from bisect import bisect_right
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

import yaml

from statutebook.events.parsing import FieldPath
from statutebook.events.values import keyword
from statutebook.problems import BadInput, Problem, quoted
from statutebook.readers.hashes import is_cut_short
from statutebook.text.unquoted import Unquoted

MAX_NESTING = 32
MAX_ALIASED = 10_000_000
"""The most characters and values that a file's aliases may stand for in all."""
_COMMENT = re.compile("#[^\n\x85\u2028\u2029]*")
_BEFORE_THE_WORDS = re.compile(
    rf"(?:(?:[&!]\S*|{_COMMENT.pattern})\s*)*+([|>][-+\d]*[ \t]*(?:{_COMMENT.pattern})?)?"
)
"""What the parser counts into a scalar, and may hold a comment: an anchor, a tag, the header of a block."""
_ALIAS = re.compile(r"\*([\w-]+)")


class LinedMapping(dict[str, Any]):
    __slots__ = ("blank", "lines")

    def __init__(self) -> None:
        super().__init__()
        self.lines: dict[str, int] = {}
        self.blank: tuple[str, ...] = ()
        """The keys after which nothing is written, not even `null`."""


class LinedList(list[Any]):
    __slots__ = ("lines",)

    def __init__(self) -> None:
        super().__init__()
        self.lines: list[int] = []


class BlockScalar(NamedTuple):
    """A text written as a block, after `|` or `>`."""

    mapping: LinedMapping
    key: str
    column: int
    """That of the key."""
    start: int
    end: int


class YamlFile:
    def __init__(self, text: str, path: Path, *, guarded: bool = True) -> None:
        """If `guarded`, unquoted text that YAML would shorten is refused. A file of the past cannot be mended."""
        self.text = text
        self.path = path
        loader = yaml.CBaseLoader if yaml.__with_libyaml__ else yaml.BaseLoader
        composer = _Composer(yaml.parse(text, loader), text, path, guarded)
        try:
            self.value = composer.document()
        except yaml.MarkedYAMLError as error:
            raise self._explain(error) from None
        except yaml.reader.ReaderError as error:
            # The two parsers count its position differently.
            line = self.line_at(max(text.find(chr(int(error.character))), 0))
            raise _bad(path, line, "there is a control character here", "remove it") from None
        self.blocks = composer.blocks
        self.comments = composer.comments
        self._keeps_blank_lines = composer.keeps_blank_lines

    def line_at(self, position: int) -> int:
        return bisect_right(self._line_starts, position)

    def without_comments(self) -> bytes | None:
        """The same values on the same lines. None where a line left blank would join a text (`|+`)."""
        if self._keeps_blank_lines:
            return None
        # Piece by piece, since one emoji makes Python keep a whole text at four bytes to a character.
        kept, start = [], 0
        for comment in self.comments:
            kept.append(self.text[start : comment.start()].rstrip(" \t").encode())
            start = comment.end()
        return b"".join([*kept, self.text[start:].encode()])

    @cached_property
    def _line_starts(self) -> list[int]:
        return [0, *(match.end() for match in re.finditer("\n", self.text))]

    def _explain(self, error: yaml.MarkedYAMLError) -> BadInput:
        mark = error.problem_mark
        if error.context_mark and (mark is None or mark.index >= len(self.text.rstrip())):
            what = f"the file is cut off, or a quote or bracket is never closed ({error.problem})"
            return _bad(self.path, error.context_mark.line + 1, what, "finish the entry that starts here")
        mend = "check the indentation, and put text that holds ': ' or starts with a symbol in quotes"
        return _bad(
            self.path, mark.line + 1 if mark else 1, f"this is not valid YAML ({error.problem})", mend
        )


def yaml_document(text: str, path: Path, *, guarded: bool = True) -> Any:
    return YamlFile(text, path, guarded=guarded).value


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
        self.blocks: list[BlockScalar] = []
        self.comments: list[re.Match[str]] = []
        self.keeps_blank_lines = False
        self.in_own_fields = False
        self.searched = 0
        """How far the text has been searched for comments."""

    def document(self) -> Any:
        values = []
        for event in self.events:
            if isinstance(event, yaml.NodeEvent) and (value := self._value(event, 0)) is not None:
                values.append(value)
                if len(values) > 1:
                    raise self._refuse(event, "a second YAML document starts here", "remove the '---' above")
        self.comments += _COMMENT.finditer(self.text, self.searched)
        return values[0] if values else None

    def _value(self, event: Any, depth: int, key: Any = None) -> Any:
        """`key` is the parser's event for the key that the value stands under."""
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
            self._note_comments_before(event)
            if self.guarded and not event.style:
                self._guard_unquoted(event, key)
            value = None if not event.style and event.value in ("", "~", "null") else event.value
            if value and self.in_own_fields and not event.style and not event.tag:
                value = Unquoted(value)
            if event.style == '"':
                # libyaml refuses an escape for half an emoji, but PyYAML's own parser lets it through.
                value = event.value.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
        elif isinstance(event, yaml.SequenceStartEvent):
            value = self._list(depth + 1, key)
        else:
            value = self._mapping(depth + 1)
        if event.anchor:
            self.anchors[event.anchor] = (value, self.size - size_before)
        return value

    def _note_comments_before(self, scalar: Any) -> None:
        """Outside the scalars, every '#' starts a comment."""
        start = scalar.start_mark.index
        if scalar.anchor or scalar.tag or scalar.style in ("|", ">"):
            before = _BEFORE_THE_WORDS.match(self.text, start, scalar.end_mark.index)
            assert before
            start = before.end()
            self.keeps_blank_lines |= "+" in (before[1] or "")[:3]
        if self.text.find("#", self.searched, start) >= 0:
            self.comments += _COMMENT.finditer(self.text, self.searched, start)
        self.searched = max(self.searched, scalar.end_mark.index)

    def _guard_unquoted(self, event: Any, key: Any) -> None:
        if key and is_cut_short(
            key.value, key.start_mark.column, event.value, self.text, event.end_mark.index
        ):
            what = "YAML takes the words from '#' on for a comment"
            mend = "put the text in quotes: with those words, or without them if they are a comment"
            raise _bad(self.path, event.end_mark.line + 1, what, mend)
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

    def _list(self, depth: int, key: Any) -> LinedList:
        items = LinedList()
        while not isinstance(event := next(self.events), yaml.SequenceEndEvent):
            items.append(self._value(event, depth, key))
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
            following = next(self.events)
            key, was_in_own_fields = sys.intern(str(key)), self.in_own_fields
            self.in_own_fields |= key.lower() in ("meta", "seats")
            mapping[key] = self._value(
                following, depth, event if isinstance(event, yaml.ScalarEvent) else None
            )
            self.in_own_fields = was_in_own_fields
            mapping.lines[key] = event.start_mark.line + 1
            start, end = following.start_mark.index, following.end_mark.index
            if getattr(following, "style", None) in ("|", ">"):
                self.blocks.append(BlockScalar(mapping, key, event.start_mark.column, start, end))
            elif start == end and mapping[key] is None:
                mapping.blank += (key,)
        return mapping

    def _refuse(self, event: Any, what: str, mend: str) -> BadInput:
        return _bad(self.path, event.start_mark.line + 1, what, mend)
