"""Checking raw fields against the models, with a plain sentence for each mistake."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Any, TypeVar, get_args

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from statutebook.events import EVENT_TYPES, Event, Note, Speech
from statutebook.events.values import keyword
from statutebook.problems import quoted, suggest

M = TypeVar("M", bound=BaseModel)
FieldPath = tuple[str | int, ...]

_SPELLINGS = {"judgment": "judgement", "license": "licence", "re_enact": "reenact", "co_authors": "coauthors"}
_NEAR_TYPES = {
    **dict.fromkeys(("proposal", "propose", "bill"), "motion"),
    **dict.fromkeys(("vote", "votes"), "ballot"),
    **dict.fromkeys(("comment", "debate", "message", "say"), "speech"),
    **dict.fromkeys(("division", "tally", "outcome"), "result"),
    **dict.fromkeys(("rule", "add", "adopt"), "enact"),
    **dict.fromkeys(("points", "penalty"), "award"),
    "verdict": "ruling",
    "dice": "roll",
    "die": "roll",
    "win": "end",
    "resign": "vacate",
    "pay": "transfer",
}
_TO_KEEP_PRIVATE: dict[type[BaseModel], str] = {
    Speech: "name those who could see it in 'to'",
    Note: "write 'private: true' for its author alone, or make it a speech with 'to'",
}
_EXPECTED = {
    "string_type": "text, put it in quotes",
    "string_unicode": "valid Unicode, remove the broken character",
    "int_": "a whole number, write it in digits",
    "bool_": "yes or no, write one of them",
    "tuple_type": "a list, write it as [a, b]",
    "list_type": "a list, write it as [a, b]",
    "dict_type": "a mapping, write it as {name: value}",
    "model_type": "a mapping, write it as {field: value}",
}


@dataclass(frozen=True, slots=True)
class Mistake:
    path: FieldPath
    what: str
    mend: str


class Invalid(Exception):
    def __init__(self, *mistakes: Mistake) -> None:
        super().__init__(*mistakes)
        self.mistakes = mistakes


def parse_event(raw: object) -> Event:
    if not isinstance(raw, dict):
        raise Invalid(Mistake((), "this is not an event", "write a mapping with a 'type'"))
    fields = _fold_keys(raw)
    if fields.get("type") is None:
        raise Invalid(Mistake((), "the event has no 'type'", "add one, such as type: note"))
    name = _fold(str(fields["type"]))
    if name not in EVENT_TYPES:
        mend = suggest(_NEAR_TYPES.get(name, name), EVENT_TYPES, "use 'note' for what no other type fits")
        raise Invalid(Mistake(("type",), f"{quoted(fields['type'])} is not an event type", mend))
    for field in EVENT_TYPES[name].never_blank:
        if fields.get(field, "") is None:
            raise Invalid(Mistake((field,), f"{quoted(field)} is blank", "fill it in or remove the field"))
    fields["type"] = name
    return _validated(EVENT_TYPES[name], fields)


def parse_model(model: type[M], raw: object) -> M:
    """Validate `raw`. A null stands for a field that was left out, where leaving it out is allowed."""
    return _validated(model, _fold_keys(raw) if isinstance(raw, dict) else raw)


def _validated(model: type[M], raw: object) -> M:
    if isinstance(raw, dict) and None in raw.values():
        known = _fields(model)
        raw = {
            key: value
            for key, value in raw.items()
            if value is not None or key not in known or known[key].is_required()
        }
    try:
        return model.model_validate(raw)
    except ValidationError as error:
        raise Invalid(*explain(model, error)) from None


def explain(model: type[BaseModel], error: ValidationError) -> Iterator[Mistake]:
    details = error.errors(include_url=False)
    unknown = [_unknown_field(model, detail) for detail in details if detail["type"] == "extra_forbidden"]
    yield from unknown
    for detail in details:
        if detail["type"] == "extra_forbidden":
            continue
        # A misspelt field is also a missing one; the suggestion has said all there is to say.
        if detail["type"] == "missing" and any(quoted(detail["loc"][-1]) in each.mend for each in unknown):
            continue
        yield _bad_value(detail)


def field_names(model: type[BaseModel]) -> set[str]:
    return set(_fields(model))


def dump_event(event: Event) -> dict[str, Any]:
    """The event as a log would hold it, without the fields that say nothing."""
    return {"type": event.type} | event.model_dump(mode="json", exclude_defaults=True)


@lru_cache(maxsize=1024, typed=True)
def _fold(word: object) -> str:
    folded = keyword(word)
    return _SPELLINGS.get(folded, folded)


def _fold_keys(raw: dict[Any, Any]) -> dict[str, Any]:
    fields = {_fold(key): value for key, value in raw.items()}
    if len(fields) < len(raw):
        raise Invalid(Mistake((), "a field is given twice in different spellings", "keep one"))
    return fields


@cache
def _fields(model: type[BaseModel]) -> dict[str, Any]:
    return {field.alias or name: field for name, field in model.model_fields.items()}


def _model_within(annotation: Any) -> type[BaseModel] | None:
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        return annotation
    return next(filter(None, map(_model_within, get_args(annotation))), None)


def _unknown_field(model: type[BaseModel], detail: ErrorDetails) -> Mistake:
    *parents, name = detail["loc"]
    for parent in parents:
        if parent in model.model_fields:
            model = _model_within(model.model_fields[str(parent)].annotation) or model
    if detail["input"] is None:
        # In {text: a, b} the words after the comma become a key; they may be private, so do not repeat them.
        return Mistake(detail["loc"], "a field has no value", "put text that holds a comma in quotes")
    if name in ("private", "to", "recipients", "recipient") and (mend := _TO_KEEP_PRIVATE.get(model)):
        return Mistake(detail["loc"], f"{quoted(name)} is not a field here", mend)
    own = [field for field in _fields(model) if field not in Event.model_fields]
    synonym = {"player": "by", "by": "player", "number": "rule", "text": "reason"}.get(str(name))
    mend = suggest(synonym if synonym in own else str(name), _fields(model), f"use one of: {', '.join(own)}")
    return Mistake(detail["loc"], f"{quoted(name)} is not a field here", mend)


def _bad_value(detail: ErrorDetails) -> Mistake:
    path, kind = detail["loc"], detail["type"]
    field = quoted(".".join(str(part + 1 if isinstance(part, int) else part) for part in path))
    if kind == "missing":
        return Mistake(path, f"{field} is missing", "add it")
    if path and detail["input"] is None:
        return Mistake(path, f"{field} is blank", "fill it in")
    if kind == "value_error":
        message = detail["msg"].removeprefix("Value error, ")
        what, _, mend = message.partition(", ")
        return Mistake(path, f"in {field}, {what}" if path else what, mend)
    if path == ("by",) and isinstance(detail["input"], list):
        return Mistake(path, "'by' names several people", "name one; a motion also takes 'coauthors'")
    if kind == "string_too_long":
        return Mistake(path, f"{field} is over {detail['ctx']['max_length']:,} characters", "shorten it")
    for prefix, expected in _EXPECTED.items():
        if kind.startswith(prefix):
            what, _, mend = expected.partition(", ")
            return Mistake(path, f"{field if path else 'this'} is not {what}", mend)
    return Mistake(path, f"{field} is not allowed", detail["msg"].replace("Input should", "it should"))
