"""Reading a log in our own format: events.jsonl or events.yml."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

from statutebook.events import Event, Game, LogFile
from statutebook.events.parsing import Invalid, Mistake, parse_event
from statutebook.problems import BadInput, Problem, stop_if_hopeless
from statutebook.readers.archive import decode, read_bytes
from statutebook.readers.flawed import FlawedEvent
from statutebook.readers.json_source import json_values
from statutebook.readers.names import misspelt_labels, unknown_names
from statutebook.readers.sealing import seal
from statutebook.readers.yaml_source import LinedList, line_of, yaml_document


def read_native_log(path: Path, game: Game, problems: list[Problem]) -> Game:
    """`game` with the log's events. Mistakes in single events are added to `problems`."""
    content = read_bytes(path)
    is_json = path.suffix.lower() == ".jsonl"
    text = decode(content, path)
    entries = list(_json_entries(text, path, problems) if is_json else _yaml_entries(text, path))
    if not entries and not problems:
        raise BadInput(Problem(str(path), None, "the log has no events", "add some or remove the file"))

    def report(index: int, mistake: Mistake) -> None:
        line, raw = entries[index]
        problems.append(
            Problem(str(path), f"line {line_of(raw, mistake.path, line)}", mistake.what, mistake.mend)
        )
        stop_if_hopeless(problems, str(path))

    events: list[Event] = []
    for index, (_, raw) in enumerate(entries):
        try:
            events.append(parse_event(raw))
        except Invalid as invalid:
            events.append(FlawedEvent(text="", kind=_type_of(raw)))
            for mistake in invalid.mistakes:
                report(index, mistake)
    if not any(
        isinstance(event, FlawedEvent) and event.kind in ("start", "join", "rename") for event in events
    ):
        for index, mistake in (*unknown_names(events), *misspelt_labels(events)):
            report(index, mistake)
    public, log = seal(events, LogFile("events.jsonl" if is_json else "events.yml", content))
    return replace(
        game,
        path=str(path),
        log=log,
        events=public,
        places=tuple(f"line {line}" for line, _ in entries),
        sequence=tuple(event.seq for event in events if event.seq is not None),
    )


def _type_of(raw: Any) -> str | None:
    name = raw.get("type") if isinstance(raw, dict) else None
    return name.lower() if isinstance(name, str) and name.isidentifier() and len(name) < 30 else None


def _json_entries(text: str, path: Path, problems: list[Problem]) -> Iterator[tuple[int, Any]]:
    for line, value in json_values(text, path, problems):
        for raw in value if isinstance(value, list) else [value]:
            yield line, raw


def _yaml_entries(text: str, path: Path) -> Iterator[tuple[int, Any]]:
    document = yaml_document(text, path)
    if isinstance(document, LinedList):
        yield from zip(document.lines, document, strict=True)
    elif document is not None:
        raise BadInput(
            Problem(str(path), "line 1", "the log is not a list", "start each event with '- type:'")
        )
