"""Tuning the garbage collector for a build."""

import atexit
import gc


def collect_garbage_rarely() -> None:
    """A record is many small objects that live until its game is done; frequent collections find nothing."""
    gc.set_threshold(1_000_000)
    atexit.register(gc.freeze)  # Nor is one last collection worth a tenth of a second.
