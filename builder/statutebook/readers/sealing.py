"""Keeping sealed terms out of everything that follows the readers."""

import json
import re
from collections.abc import Sequence

from statutebook.events import Deal, Disclose, Event, LogFile
from statutebook.events.parsing import dump_event

_COMMENTED_OUT = re.compile(rb"(?im)^[^#\n]*+#.*\bterms[\"']?\s*:")


def seal(events: Sequence[Event], log: LogFile) -> tuple[tuple[Event, ...], LogFile]:
    """The events without the terms that the log never discloses, and a log that is safe to publish."""
    if not (
        any(isinstance(event, Deal) and event.sealed for event in events)
        or _COMMENTED_OUT.search(log.content)
    ):
        return tuple(events), log
    public: list[Event] = []
    disclosed_in_full: set[str] = set()
    for event in reversed(events):
        if isinstance(event, Disclose) and event.terms is None:
            disclosed_in_full.add(event.deal)
        elif isinstance(event, Deal):
            if event.sealed and event.id not in disclosed_in_full:
                event = event.model_copy(update={"terms": None, "source": None})
            disclosed_in_full.discard(event.id)
        public.append(event)
    public.reverse()
    # Written afresh, since the terms may also stand in a comment or behind an alias.
    lines = (json.dumps(dump_event(event), ensure_ascii=False) + "\n" for event in public)
    return tuple(public), LogFile("events.jsonl", "".join(lines).encode(), rewritten=True)
