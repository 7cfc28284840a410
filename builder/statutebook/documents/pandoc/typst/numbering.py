"""Typst's patterns for numbers, such as "1.a)"."""

import re
from collections.abc import Sequence

from statutebook.text.counters import counter


def numbered(pattern: str, counts: Sequence[int], is_trimmed: bool = False) -> str:
    """A reference is trimmed of what comes before the first number and after the last."""
    pieces, suffix = _parsed(pattern)
    text = ""
    for at, count in enumerate(counts):
        prefix, style = pieces[min(at, len(pieces) - 1)]
        prefix = prefix or suffix if at >= len(pieces) else prefix
        text += ("" if is_trimmed and not at else prefix) + counter(count, style)
    return text if is_trimmed else text + suffix


def item_label(pattern: str, depth: int, count: int) -> str:
    pieces, suffix = _parsed(pattern)
    return pieces[0][0] + counter(count, pieces[min(depth, len(pieces) - 1)][1]) + suffix


def _parsed(pattern: str) -> tuple[list[tuple[str, str]], str]:
    *parts, suffix = re.split(r"([1aAiI])", pattern)
    return (list(zip(parts[::2], parts[1::2], strict=True)), suffix) if parts else _parsed("1.")
