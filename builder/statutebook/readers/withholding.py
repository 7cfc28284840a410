"""Keeping sealed terms, private talk and a clerk's comments out of everything that follows the readers."""

import json
from collections.abc import Sequence
from contextlib import suppress

from statutebook.documents.markdown.unseen import without_unseen
from statutebook.documents.model import Unreadable
from statutebook.events import Deal, Disclose, Event, LogFile, Withheld
from statutebook.events.parsing import dump_event
from statutebook.events.rulesets import Ruleset
from statutebook.readers.commentary import uncommented


def public_events(events: Sequence[Event], publish_private: bool) -> list[Event]:
    """One for each of `events`: itself, if it may be published whole."""
    public: list[Event] = []
    disclosed_in_full: set[str] = set()
    for event in reversed(events):
        if event.is_private and not publish_private:
            event = Withheld(seq=event.seq)
        elif isinstance(event, Disclose) and event.terms is None:
            disclosed_in_full.add(event.deal)
        elif isinstance(event, Deal):
            if event.sealed and event.id not in disclosed_in_full:
                event = event.model_copy(update={"terms": None, "source": None, "link": None, "meta": None})
            disclosed_in_full.discard(event.id)
        elif isinstance(event, Ruleset) and event.text and (text := _shown(event.text)) != event.text:
            event = event.model_copy(update={"text": text})
        public.append(event)
    return public[::-1]


def _shown(ruleset: str) -> str:
    """A text that cannot be read is left for the replay to refuse."""
    text = uncommented(ruleset)
    with suppress(Unreadable):
        shown, hidden = without_unseen(text)
        return shown if hidden else text
    return text


def has_secrets(events: Sequence[Event], public: Sequence[Event]) -> bool:
    is_any_sealed = any(isinstance(event, Deal) and event.sealed for event in events)
    return is_any_sealed or any(event is not shown for event, shown in zip(events, public, strict=True))


def written_afresh(events: Sequence[Event]) -> LogFile:
    return LogFile("events.jsonl", b"".join(map(json_line, events)), rewritten=True)


def json_line(event: Event) -> bytes:
    return json.dumps(dump_event(event), ensure_ascii=False).encode() + b"\n"
