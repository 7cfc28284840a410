"""Reading a log in our own format, as JSON or as YAML."""

from dataclasses import replace
from pathlib import Path

from statutebook.events import Game, LogFile
from statutebook.problems import BadInput, Problem
from statutebook.readers.checking import RawEvent, left_unfinished, with_events
from statutebook.readers.files import decode, is_imported, read_bytes
from statutebook.readers.json_source import json_items, without_half_written_line
from statutebook.readers.yaml_slips import slips_in_log
from statutebook.readers.yaml_source import LinedList, YamlFile

_FROM_AN_IMPORT = b"# Published from an import."
"""It takes the place of the import's own first line. A text that a program wrote is not searched for typing slips."""


def read_native_log(path: Path, game: Game, problems: list[Problem]) -> Game:
    """`game` with the log's events. Mistakes in single events are added to `problems`."""
    content = read_bytes(path)
    game = replace(game, path=str(path))
    if path.suffix.lower() in (".json", ".jsonl"):
        whole = without_half_written_line(content)
        if len(whole) < len(content):
            game = left_unfinished(game, path, f"line {whole.count(0x0A) + 1}")
        items = json_items(decode(whole, path), path, problems)
        entries = [RawEvent(f"line {line}", fields) for line, fields in items]
        copy: LogFile | None = LogFile(f"events{path.suffix.lower()}", whole)
    else:
        entries, copy = _read_yaml(content, path, problems)
    if not (entries or problems or game.unfinished):
        raise BadInput(Problem(str(path), None, "the log has no events", "add some or remove the file"))
    return with_events(game, entries, copy, problems)


def _read_yaml(content: bytes, path: Path, problems: list[Problem]) -> tuple[list[RawEvent], LogFile | None]:
    file = YamlFile(decode(content, path), path)
    if file.value is None:
        return [], None
    if not isinstance(file.value, LinedList):
        what = "the log is not a list"
        raise BadInput(Problem(str(path), "line 1", what, "start each event with '- type:'"))
    is_typed = not (is_imported(content) or content.startswith(_FROM_AN_IMPORT))
    if is_typed:
        problems.extend(slips_in_log(file))
    entries = [
        RawEvent(f"line {line}", each) for line, each in zip(file.value.lines, file.value, strict=True)
    ]
    if not file.comments:
        return entries, LogFile("events.yml", content)
    bare = file.without_comments()
    if bare is not None and not is_typed:
        bare = _FROM_AN_IMPORT + bare
    return entries, None if bare is None else LogFile("events.yml", bare)
