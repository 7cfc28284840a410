"""Writing YAML that reads well and reads back exactly.

PyYAML turns a text with a trailing space, a tab or an emoji into one long escaped line, and rules are full of
those.
"""

import json
import re
from collections.abc import Iterator
from typing import Any

_NEEDS_ESCAPE = re.compile("[\0-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff\ufeff\ufffe\uffff]")
_PLAIN = re.compile(
    r"(?i)(?!(?:null|true|false|yes|no|on|off)$)[^\W\d_][\w .,/()'’-]*(?<! )|-?[1-9]\d{0,8}|0|\d{4}-\d\d-\d\d"
)
_LONG_LINE = 100


def yaml_text(value: dict[str, Any] | list[Any]) -> str:
    return "".join(f"{line}\n" for line in _lines(value))


def _lines(value: dict[str, Any] | list[Any]) -> Iterator[str]:
    if isinstance(value, dict):
        for key, item in value.items():
            yield from _entry(f"{_scalar(key)}:", item)
        return
    for item in value:
        first, *rest = _lines(item) if isinstance(item, dict) else [_scalar(item)]
        yield f"- {first}"
        yield from map(_indented, rest)


def _entry(key: str, value: Any) -> Iterator[str]:
    if isinstance(value, dict | list) and value:
        yield key
        yield from map(_indented, _lines(value))
    elif isinstance(value, str) and _fits_a_block(value):
        yield f"{key} |2-" if value[0].isspace() else f"{key} |-"
        yield from map(_indented, value.split("\n"))
    else:
        yield f"{key} {_scalar(value)}"


def _fits_a_block(text: str) -> bool:
    return (
        ("\n" in text or len(text) > _LONG_LINE) and not text[-1].isspace() and not _NEEDS_ESCAPE.search(text)
    )


def _indented(line: str) -> str:
    return f"  {line}" if line else ""


def _scalar(value: Any) -> str:
    if isinstance(value, str) and _PLAIN.fullmatch(value):
        return value
    return _NEEDS_ESCAPE.sub(lambda match: f"\\u{ord(match[0]):04x}", json.dumps(value, ensure_ascii=False))
