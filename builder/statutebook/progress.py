"""How far long work has come, shown on a terminal and nowhere else."""

import sys
import time
from collections.abc import Iterable, Iterator
from typing import TypeVar

T = TypeVar("T")

_SECONDS_BETWEEN_UPDATES = 0.1


def with_progress(steps: Iterable[T], label: str, total: int | None = None) -> Iterator[T]:
    """Yields `steps`, and meanwhile keeps a line such as "Reading commits: 12 of 300" on standard error."""
    if not sys.stderr.isatty():
        yield from steps
        return
    next_update = 0.0
    try:
        for count, step in enumerate(steps, 1):
            if (now := time.monotonic()) >= next_update:
                _show(f"{label}: {count:,}" + (f" of {total:,}" if total else ""))
                next_update = now + _SECONDS_BETWEEN_UPDATES
            yield step
    finally:
        _show("")


def _show(line: str) -> None:
    print(f"\r{line}\x1b[K", end="", file=sys.stderr, flush=True)
