"""What the command line asks to have built."""

from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True, slots=True)
class Invocation:
    archive: Path | None = None
    output: Path | None = None
    cache_dir: Path | None = None
    keep_going: bool = False
    is_for_a_disk: bool = False
