"""Writing a game's log event by event."""

import os
import sys
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import yaml
from filelock import FileLock

from statutebook.events import Event, Game, GameInfo, Judgement, Rename, Seat
from statutebook.events.parsing import Invalid, Mistake, dump_event, parse_event, parse_model
from statutebook.problems import BadInput, Problem
from statutebook.readers.checking import RawEvent, checked_events
from statutebook.readers.copying import plain_copy
from statutebook.readers.files import LOGS, SETTINGS, decode, named, read_bytes
from statutebook.readers.json_source import json_items, without_half_written_line
from statutebook.readers.names import Spelling
from statutebook.readers.withholding import json_line
from statutebook.record.mistakes import Impossible
from statutebook.record.replaying import Replayer, replay


class Log:
    """The events.jsonl of a game's folder. It holds no file open, so there is nothing to close."""

    def __init__(self, folder: str | os.PathLike[str], **settings: Any) -> None:
        """Start a log, or go on with the one there. `settings` are written to game.yml, if there is none."""
        if Path(folder).is_file() or Path(folder).suffix == ".jsonl":
            raise BadInput(Problem(str(folder), None, "this is not a folder", "name the game's folder"))
        self.path = Path(folder).absolute() / "events.jsonl"
        try:
            info = parse_model(GameInfo, plain_copy(settings))
        except Invalid as invalid:
            raise _at_the_callers_line(invalid.mistakes) from None
        self.path.parent.mkdir(parents=True, exist_ok=True)
        self._lock = FileLock(self.path.with_name(".events.lock"))
        self._events: list[Event] = []
        self._size = 0
        """Of the whole lines that `_events` were read from."""
        self._check: _RunningCheck | None = None
        with self._lock:
            present = list(self.path.parent.iterdir())
            if others := [log for log in named(present, *LOGS) if log != self.path]:
                raise BadInput(Problem(str(others[0]), None, "the folder has this log", "use another folder"))
            self._catch_up()
            if settings and not named(present, *SETTINGS):
                _write_settings(self.path.with_name(SETTINGS[0]), info)

    @property
    def events(self) -> list[dict[str, Any]]:
        """All that the log holds, sealed and private words included."""
        with self._lock:
            self._catch_up()
            return list(map(dump_event, self._events))

    def add(self, event: str | Mapping[str, Any], /, **fields: Any) -> None:
        """Check an event, given as its type and fields or as one mapping, and write it to the disk.

        Raises BadInput, and writes nothing, if it is malformed or cannot follow from those before it.
        """
        given = {**event, **fields} if isinstance(event, Mapping) else fields | {"type": event}
        try:
            parsed = parse_event(plain_copy(given))
            with self._lock:
                self._catch_up()
                self._take(parsed)
        except Invalid as invalid:
            raise _at_the_callers_line(invalid.mistakes) from None

    def _take(self, event: Event) -> None:
        # The check is kept only if the event is written, since by then it has taken the event in.
        check, self._check = self._check, None
        if check and check.foresaw(event):
            check.take(event)
        else:
            check = _RunningCheck([*self._events, event])
        self._append(json_line(event))
        self._events.append(event)
        self._check = check

    def _catch_up(self) -> None:
        """Read the file again if another writer has added to it, or has been killed in mid-line."""
        if (self.path.stat().st_size if self.path.exists() else 0) == self._size:
            return
        content = without_half_written_line(read_bytes(self.path))
        problems: list[Problem] = []
        items = json_items(decode(content, self.path), self.path, problems)
        entries = [RawEvent(f"line {line}", fields) for line, fields in items]
        events = checked_events(entries, str(self.path), problems)
        if problems:
            raise BadInput(*problems)
        places = tuple(entry.place for entry in entries)
        replay(Game("", GameInfo(), path=str(self.path), events=tuple(events), places=places))
        self._events, self._size, self._check = events, len(content), None

    def _append(self, line: bytes) -> None:
        with self.path.open("a+b") as file:
            file.truncate(self._size)  # A half-written line was never acknowledged.
            file.seek(max(self._size - 1, 0))
            if file.read(1) not in (b"", b"\n"):
                line = b"\n" + line
            file.write(line)
            file.flush()
            os.fsync(file.fileno())
        self._size += len(line)


class _RunningCheck:
    """The checks of reading and replay, made on one event after another."""

    def __init__(self, events: list[Event]) -> None:
        self.kinds = set(map(_kind, events))
        self.spelling = Spelling(events)
        self.replayer = Replayer(Game("", GameInfo(), events=tuple(events)))
        self.count = 0
        for event in events:
            self.take(event)

    def foresaw(self, event: Event) -> bool:
        """Replay looks ahead for the names that players take, and for whether there are turns or dates."""
        return _kind(event) in self.kinds and not isinstance(event, Rename)

    def take(self, event: Event) -> None:
        if isinstance(event, Seat) and event.type == "join" and self.spelling.cast:
            self.spelling.cast.add(event.player)
        if mistakes := self.spelling.mistakes_in(event):
            raise Invalid(*mistakes)
        try:
            self.replayer.play(self.count, f"event {self.count + 1}", event)
            for number in event.annotations if isinstance(event, Judgement) else ():
                self.replayer.law.find(number)
        except Impossible as impossible:
            raise Invalid(Mistake((), impossible.what, impossible.mend)) from None
        self.count += 1


def _kind(event: Event) -> tuple[str, bool, bool]:
    return event.type, event.date is None, event.is_private


def _at_the_callers_line(mistakes: tuple[Mistake, ...]) -> BadInput:
    caller = sys._getframe(2)
    file, place = caller.f_code.co_filename, f"line {caller.f_lineno}"
    return BadInput(*(Problem(file, place, each.what, each.mend) for each in mistakes))


def _write_settings(path: Path, info: GameInfo) -> None:
    fields = info.model_dump(mode="json", exclude_unset=True)
    draft = path.with_name(f".{path.name}")
    draft.write_text(yaml.safe_dump(fields, allow_unicode=True, sort_keys=False), encoding="utf-8")
    draft.replace(path)
