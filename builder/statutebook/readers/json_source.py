"""JSON values with the lines that they start on."""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from statutebook.problems import BadInput, Problem, quoted, stop_if_hopeless
from statutebook.readers.files import cut_off
from statutebook.text.unquoted import Unquoted

_SPACE = re.compile(r"[\s\ufeff]*")
_NEXT_OBJECT = re.compile(r"\n(?=\{)")
_UNFINISHED_WORD = re.compile(r"[\w.+\\-]*\s*")
_SURROGATE = re.compile(
    r"\\(?:\\|u[dD][89abAB]\w\w\\u[dD][c-fC-F]\w\w|(?P<lone>u[dD][89a-fA-F][\da-fA-F]{2}))"
)
"""An escaped backslash and a whole pair are matched too, so that neither is taken for half a character."""


class _RepeatedKey(ValueError):
    pass


def _mapping(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    mapping = dict(pairs)
    if len(mapping) < len(pairs):
        seen: set[str] = set()
        for key, _ in pairs:
            if key in seen:
                raise _RepeatedKey(key)
            seen.add(key)
    return mapping


# Decimals stay as typed: rule 4.10 is not rule 4.1, and 0.1 of a point is exact.
_DECODER = json.JSONDecoder(parse_float=Unquoted, parse_constant=str, object_pairs_hook=_mapping)


def _values(text: str, path: Path, problems: list[Problem]) -> Iterator[tuple[int, Any, int]]:
    """Each value with its line and position, one to a line or pretty-printed. After a broken one, goes on."""
    # A program that cuts a text short may leave half an emoji, which cannot be written as UTF-8.
    text = _SURROGATE.sub(lambda escape: r"\ufffd" if escape["lone"] else escape[0], text)
    position, line, counted = 0, 1, 0
    while (position := _skip_space(text, position)) < len(text):
        line += text.count("\n", counted, position)
        counted = position
        try:
            value, position = _DECODER.raw_decode(text, position)
        except (ValueError, RecursionError) as error:
            problems.append(_explain(error, text, path, line, position))
            stop_if_hopeless(problems, str(path))
            following = _NEXT_OBJECT.search(text, position)
            if following is None or text[position] == "[":
                return
            position = following.end()
        else:
            yield line, value, counted


def json_items(text: str, path: Path, problems: list[Problem]) -> Iterator[tuple[int, Any]]:
    """Each value with its line. A list gives its items."""
    for line, value, position in _values(text, path, problems):
        if not isinstance(value, list):
            yield line, value
            continue
        counted = position
        for item in value:
            position = _skip_space(text, position + 1)
            line += text.count("\n", counted, position)
            counted = position
            yield line, item
            position = _skip_space(text, _DECODER.raw_decode(text, position)[1])


def is_half_written(line: bytes) -> bool:
    """Whether a file's last line is an object that its writer has begun and not yet finished."""
    if line.endswith(b"\n"):
        return False
    text = line.decode("utf-8-sig", "replace").lstrip()
    try:
        _DECODER.raw_decode(text)
    except json.JSONDecodeError as error:
        return text.startswith("{") and _is_cut_off(error, text)
    except (ValueError, RecursionError):
        pass
    return False


def without_half_written_line(content: bytes) -> bytes:
    last = content.rfind(b"\n") + 1
    return content[:last] if is_half_written(content[last:]) else content


def json_document(text: str, path: Path) -> Any:
    problems: list[Problem] = []
    values = list(_values(text, path, problems))
    if problems:
        raise BadInput(problems[0])
    if not values:
        raise BadInput(Problem(str(path), None, "the file is empty", "restore it or remove it"))
    if len(values) > 1:
        mend = "keep one, or name a log with an event on each line events.jsonl"
        raise BadInput(Problem(str(path), f"line {values[1][0]}", "a second JSON value starts here", mend))
    return values[0][1]


def _skip_space(text: str, position: int) -> int:
    match = _SPACE.match(text, position)
    return match.end() if match else position


def _is_cut_off(error: json.JSONDecodeError, text: str) -> bool:
    return error.msg.startswith("Unterminated") or _UNFINISHED_WORD.fullmatch(text, error.pos) is not None


def _explain(error: Exception, text: str, path: Path, line: int, start: int) -> Problem:
    if isinstance(error, json.JSONDecodeError):
        if _is_cut_off(error, text):
            return cut_off(path, f"line {text.rstrip().count(chr(10)) + 1}")
        # An object left open is only noticed where the next one starts.
        noticed_late = error.colno == 1 and text[start] == text[error.pos] == "{"
        place = f"line {line if noticed_late else error.lineno}"
        what = f"this is not valid JSON ({error.msg.removesuffix(' at')} at column {error.colno})"
        return Problem(str(path), place, what, "check the quotes, commas and brackets")
    if isinstance(error, _RepeatedKey):
        return Problem(str(path), f"line {line}", f"{quoted(error)} is given twice", "keep one")
    if isinstance(error, RecursionError):
        return Problem(str(path), f"line {line}", "the values are nested too deeply", "flatten them")
    return Problem(str(path), f"line {line}", "a number has too many digits", "shorten it")
