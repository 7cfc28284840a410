"""Reading a NomAIc events.json."""

import datetime
import json
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from statutebook.events import (
    EVENT_TYPES,
    LAST_MOTION,
    Conventions,
    Event,
    Game,
    LogFile,
    MotionEvent,
    RuleChange,
)
from statutebook.events.parsing import Invalid, Mistake, explain
from statutebook.events.values import parse_timed_date
from statutebook.problems import BadInput, Problem, quoted, stop_if_hopeless
from statutebook.readers.files import decode, read_bytes
from statutebook.readers.flawed import FlawedEvent
from statutebook.readers.json_source import json_document
from statutebook.readers.nomaic.trimming import trim
from statutebook.readers.nomaic.vocabulary import KNOWN_FIELDS, TRANSLATIONS, Fields, Unfamiliar, type_name

_CONVENTIONS = Conventions(
    first_proposal=301, largest_award=25, declares_awards=True, cites_thresholds=True, records_end=True
)
_OF_A_MOTION = {name for name, model in EVENT_TYPES.items() if issubclass(model, MotionEvent)}
_DATED = {"start", "turn", "halt", "end"}
_OF_A_VOTE = {"vote_cast", "vote_result", "verdict"}


class _Business:
    """Ballots name no motion. After an unknown event they may be on something else, and must not decide one."""

    def __init__(self) -> None:
        self.has_open_motion = self.follows_unknown = self.is_foreign = False

    def follow(self, name: str) -> None:
        if name in ("turn_started", "proposal_made"):
            self.has_open_motion = name == "proposal_made"
            self.follows_unknown = self.is_foreign = False
        elif name not in TRANSLATIONS:
            self.follows_unknown = True
        elif name in ("vote_cast", "vote_result"):
            self.is_foreign = self.follows_unknown and not self.has_open_motion
            self.has_open_motion = self.has_open_motion and name == "vote_cast"


def read_nomaic_log(path: Path, game: Game, problems: list[Problem]) -> Game:
    """`game` with the log's events. Mistakes in single events are added to `problems`."""
    content = read_bytes(path)
    entries = json_document(decode(content, path), path)
    if not isinstance(entries, list) or not entries:
        mend = "write a list of {seq, type, data, ts}"
        raise BadInput(Problem(str(path), None, "the log is not a list of events", mend))
    events: list[Event] = []
    places: list[str] = []
    sequence: list[int] = []
    warnings: dict[str, Problem] = {}
    business = _Business()
    is_trimmed = False
    for position, entry in enumerate(entries, 1):
        seq = _sequence_number(entry)
        place = f"event {position if seq is None else seq}"
        if seq is not None:
            sequence.append(seq)
        try:
            translated, unfamiliar = _translate(entry, business)
            made = [_event(fields, entry, seq, business) for fields in translated]
        except Invalid as invalid:
            problems.extend(Problem(str(path), place, each.what, each.mend) for each in invalid.mistakes)
            stop_if_hopeless(problems, str(path))
            made, unfamiliar = [FlawedEvent(text="")], None
        else:
            for field in trim(entry):
                is_trimmed = True
                what = f"the field {quoted(field)} is not known"
                warnings.setdefault(what, Problem(str(path), place, what, "so it is not published"))
        if unfamiliar:
            mend = "so it is shown on its turn as a plain entry"
            warnings.setdefault(unfamiliar, Problem(str(path), place, f"{unfamiliar} is not known", mend))
        events.extend(made)
        places.extend([place] * len(made))
    if is_trimmed and not problems:
        content = _trimmed(content)
    return replace(
        game,
        path=str(path),
        log=LogFile("events.json", content),
        events=tuple(events),
        places=tuple(places),
        sequence=tuple(sequence),
        conventions=_CONVENTIONS,
        warnings=tuple(warnings.values()),
    )


def _trimmed(content: bytes) -> bytes:
    """Parsed anew, since our own parser keeps decimals as text."""
    entries = json.loads(content)
    for entry in entries:
        trim(entry)
    return json.dumps(entries, indent=2).encode()


def _sequence_number(entry: Any) -> int | None:
    seq = entry.get("seq") if isinstance(entry, dict) else None
    if type(seq) is str and seq.isdecimal() and len(seq) < 10:
        return int(seq)
    return seq if type(seq) is int and 0 <= seq < 10**9 else None


def _translate(entry: Any, business: _Business) -> tuple[list[Fields], str | None]:
    """The fields of the events that an entry makes, and what about it was unfamiliar, if anything."""
    if not isinstance(entry, dict) or not isinstance(entry.get("type"), str):
        raise Invalid(Mistake((), "this is not an event with a 'type'", "write it as {seq, type, data, ts}"))
    name = type_name(entry["type"])
    business.follow(name)
    if name not in TRANSLATIONS:
        if name in EVENT_TYPES and "data" not in entry:
            what = f"this {name} is in Statutebook's format and not NomAIc's"
            raise Invalid(Mistake((), what, "keep to one"))
        rest = {key: value for key, value in entry.items() if key not in ("seq", "type", "ts")}
        return list(_plain_entry(name, rest.get("data", rest))), f"the event type {quoted(name)}"
    data = entry.get("data")
    if not isinstance(data, dict):
        raise Invalid(Mistake((), f"the {name} has no 'data' object", "add it"))
    if business.is_foreign and name in _OF_A_VOTE:
        return list(_plain_entry(name, data)), None
    try:
        translated = list(TRANSLATIONS[name](data))
        if not data.keys() <= KNOWN_FIELDS[name]:
            extra = {key: value for key, value in data.items() if key not in KNOWN_FIELDS[name]}
            return [*translated, *_plain_entry(name, extra)], f"the field {quoted(min(extra))} of {name}"
        return translated, None
    except Unfamiliar as unfamiliar:
        return list(_plain_entry(name, data)), str(unfamiliar)
    except KeyError as missing:
        raise Invalid(Mistake((), f"{missing} is missing from the {name}", "add it")) from None
    except (TypeError, AttributeError, ValueError) as error:
        what = f"a field of the {name} has the wrong shape ({error})"
        raise Invalid(Mistake((), what, "compare it with another event of this type")) from None


def _plain_entry(name: str, data: Any) -> Iterator[Fields]:
    text = json.dumps(data, ensure_ascii=False, indent=1)
    yield {"type": "note", "title": name.replace("_", " "), "text": text, "verbatim": True}


def _time_of(entry: dict[str, Any]) -> datetime.date | None:
    """A log can be replayed without the time of a single speech, so one that is garbled does not stop it."""
    with suppress(ValueError):
        return parse_timed_date(entry.get("ts"))
    return None


def _event(fields: Fields, entry: dict[str, Any], seq: int | None, business: _Business) -> Event:
    name = fields["type"]
    fields["seq"] = seq
    if business.is_foreign and issubclass(EVENT_TYPES[name], RuleChange):
        fields["cause"] = "unknown"
    elif name in _OF_A_MOTION and not business.is_foreign:
        fields["motion"] = LAST_MOTION
    fields["date"] = entry.get("ts") if name in _DATED else _time_of(entry)
    model = EVENT_TYPES[name]
    try:
        event: Event = model.__pydantic_validator__.validate_python(fields)
    except ValidationError as error:
        raise Invalid(*explain(model, error)) from None
    return event
