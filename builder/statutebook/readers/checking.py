"""From the entries that a reader found to checked events, and a log that is safe to publish."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from statutebook.events import Event, Game, LogFile, Start, Withheld
from statutebook.events.parsing import Invalid, Mistake, parse_event
from statutebook.problems import BadInput, Problem, stop_if_hopeless
from statutebook.readers.copying import plain_copy
from statutebook.readers.flawed import FlawedEvent
from statutebook.readers.names import Spelling
from statutebook.readers.reader import Reader
from statutebook.readers.withholding import has_secrets, public_events, written_afresh
from statutebook.readers.yaml_source import line_of


class RawEvent(NamedTuple):
    place: str
    fields: Any


def with_events(
    game: Game, entries: Sequence[RawEvent], copy: LogFile | None, problems: list[Problem]
) -> Game:
    """`copy` is a file that holds these entries and nothing else. It is published if none has a secret."""
    written = checked_events(entries, game.path, problems)
    events = public_events(written, game.info.publish_private)
    shown = [index for index, event in enumerate(events) if not isinstance(event, Withheld)]
    start = next((event for event in events if isinstance(event, Start)), None)
    return replace(
        game,
        log=copy if copy and not has_secrets(written, events) else written_afresh(events),
        events=tuple(events[index] for index in shown),
        places=tuple(entries[index].place for index in shown),
        sequence=tuple(event.seq for event in events if event.seq is not None),
        withheld=len(events) - len(shown),
        conventions=(start and start.conventions) or game.conventions,
    )


def with_translated_events(game: Game, reader: Reader, problems: list[Problem]) -> Game:
    log = reader.files[0]
    reader.place = (log, None)
    entries = []
    for number, fields in enumerate(reader.events(), 1):
        file, place = reader.place
        if place and file != log:
            place = f"{place} of {file.name}"
        entries.append(RawEvent(place or f"event {number}", plain_copy(fields)))
    if reader.half_written:
        game = left_unfinished(game, *reader.half_written)
    elif not entries:
        raise BadInput(Problem(str(log), None, "the reader found no events", "mend the file or the reader"))
    return with_events(replace(game, path=str(log)), entries, None, problems)


def left_unfinished(game: Game, path: Path, place: str) -> Game:
    warning = Problem(str(path), place, "the last line is half written", "so the game is shown without it")
    return replace(game, unfinished=True, warnings=(*game.warnings, warning))


def checked_events(entries: Sequence[RawEvent], file: str, problems: list[Problem]) -> list[Event]:
    def report(entry: RawEvent, mistake: Mistake) -> None:
        line = line_of(entry.fields, mistake.path, 0)
        problems.append(Problem(file, f"line {line}" if line else entry.place, mistake.what, mistake.mend))
        stop_if_hopeless(problems, file)

    events: list[Event] = []
    for entry in entries:
        try:
            events.append(parse_event(entry.fields))
        except Invalid as invalid:
            events.append(FlawedEvent(text="", kind=_type_of(entry.fields)))
            for mistake in invalid.mistakes:
                report(entry, mistake)
    if not any(isinstance(each, FlawedEvent) and each.kind in ("start", "join", "rename") for each in events):
        spelling = Spelling(events)
        for entry, event in zip(entries, events, strict=True):
            for mistake in spelling.mistakes_in(event):
                report(entry, mistake)
    return events


def _type_of(fields: Any) -> str | None:
    name = fields.get("type") if isinstance(fields, dict) else None
    return name.lower() if isinstance(name, str) and name.isidentifier() and len(name) < 30 else None
