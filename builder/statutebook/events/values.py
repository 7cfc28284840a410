"""The scalar values of a log, in the spellings that people and programs write."""

import datetime
import math
import re
import unicodedata
from collections.abc import Mapping
from contextlib import suppress
from fractions import Fraction
from functools import lru_cache
from typing import Annotated, Any

from pydantic import (
    AfterValidator,
    BeforeValidator,
    Field,
    PlainSerializer,
    PlainValidator,
    StringConstraints,
    WithJsonSchema,
)

from statutebook.events.times import TimedDate, timestamp
from statutebook.problems import quoted, suggest

MAX_TEXT = 1_000_000
MAX_NAME = 200

Number = int | Fraction
"""Exact, so that a third of a point three times over is one point."""

_NUMBER = re.compile(r"[+-]?(\d{1,30}(\.\d{0,30})?|\.\d{1,30})([eE][+-]?\d{1,2})?|[+-]?\d{1,30}/\d{1,30}")
_CLOCK = re.compile(r"[T ](\d{1,2}:\d\d.*)$")
_UNIX_TIME = re.compile(r"\d{9,10}(\.\d+)?|\d\.\d+[eE]\+?0?9")
_FRILLS = re.compile(
    r"(?i)(?<=\d)(st|nd|rd|th)\b|(?<=\bsep)t\b|^(mon|tue|wed|thu|fri|sat|sun)[a-z]*\W+|\bof "
)
_YEAR_LAST = re.compile(r"(\d{1,2})[-/.](\d{1,2})[-/.](\d{4})")
_WEB_ADDRESS = re.compile(r'https?://[^\s/\\@<>"]+(/[^\s<>"]*)?')
_LANGUAGE_TAG = re.compile(r"[A-Za-z]{2,3}([-_][A-Za-z0-9]{1,8})*")
_DATE_FORMATS = ("%Y %m %d", "%d %B %Y", "%d %b %Y", "%B %d %Y", "%b %d %Y")


def parse_number(value: object) -> Number:
    if type(value) is int and abs(value) < 10**30:
        return value
    if isinstance(value, float) and 1e-6 < abs(value) < 1e6:
        # A program's 1 / 3 is a third, and its 0.1 + 0.2 is three tenths.
        meant = Fraction(value).limit_denominator(10**4)
        if math.isclose(meant, value, rel_tol=1e-14):
            return simplest(meant)
    text = str(value).strip().replace("−", "-")
    if _NUMBER.fullmatch(text):
        with suppress(ZeroDivisionError):
            return simplest(Fraction(text))
    raise ValueError(f"{quoted(value)} is not a number, write it like 1200, -2.5 or 1/3")


def simplest(number: Number) -> Number:
    return number.numerator if number.denominator == 1 else number


def format_number(number: Number) -> str:
    """A decimal where one is exact and short, else a fraction."""
    if number.denominator == 1:
        return str(number.numerator)
    if 10**4 % number.denominator == 0:
        whole, part = divmod(abs(number.numerator) * 10**4 // number.denominator, 10**4)
        return f"{'-' if number < 0 else ''}{whole}.{part:04}".rstrip("0")
    return str(number)


def parse_date(value: object) -> datetime.date:
    text = _CLOCK.sub("", str(value).strip())
    if _UNIX_TIME.fullmatch(text):
        return datetime.datetime.fromtimestamp(float(text), datetime.UTC).date()
    with suppress(ValueError):
        return datetime.date.fromisoformat(text)
    if match := _YEAR_LAST.fullmatch(text):
        month, day = sorted(map(int, match.group(1, 2)))
        if day <= 12 and day != month:
            raise ValueError(f"{quoted(value)} could be day first or month first, write it as YYYY-MM-DD")
        text = f"{match[3]} {month} {day}"
    spaced = " ".join(re.split(r"[-/.,\s]+", _FRILLS.sub("", text)))
    for date_format in _DATE_FORMATS:
        with suppress(ValueError):
            return datetime.datetime.strptime(spaced, date_format).date()
    raise ValueError(f"{quoted(value)} is not a date, write it as YYYY-MM-DD")


def parse_timed_date(value: object) -> datetime.date:
    """Like `parse_date`, but it keeps a time of day."""
    if type(value) in (datetime.date, TimedDate):
        return value  # type: ignore[return-value]
    text = re.sub(r"^(\d{10})(\d{3})$", r"\1.\2", str(value).strip())  # JavaScript counts milliseconds.
    if _UNIX_TIME.fullmatch(text):
        moment = datetime.datetime.fromtimestamp(float(text), datetime.UTC)
        return TimedDate.at(moment, f"{moment.time()}Z")
    day, clock = parse_date(text), _CLOCK.search(text)
    return TimedDate.at(day, clock[1]) if clock else day


def long_date(date: datetime.date) -> str:
    return f"{date.day} {date:%B %Y}"


def keyword(value: object) -> str:
    """A type, field or choice, whatever its letter case and word separator."""
    return str(value).strip().lower().replace(" ", "_").replace("-", "_")


def one_of(*choices: str, synonyms: Mapping[str, str] | None = None) -> BeforeValidator:
    spellings = {choice: choice for choice in choices} | dict(synonyms or {})

    def parse(value: object) -> str:
        if (choice := spellings.get(keyword(value))) is None:
            mend = suggest(str(value), spellings, f"use one of: {', '.join(choices)}")
            raise ValueError(f"{quoted(value)} is not a known choice, {mend}")
        return choice

    return BeforeValidator(
        parse, json_schema_input_type=Annotated[str, WithJsonSchema({"enum": list(spellings)})]
    )


@lru_cache(maxsize=4096)
def _tidy_name(name: str) -> str:
    if not (tidy := unicodedata.normalize("NFC", " ".join(name.split()))):
        raise ValueError("it is empty, fill it in or remove the field")
    return tidy


def _language_tag(tag: str) -> str:
    if not _LANGUAGE_TAG.fullmatch(tag):
        raise ValueError(f"{quoted(tag)} is not a language tag, write one such as en, de or pt-BR")
    language, *rest = re.split("[-_]", tag)
    return "-".join([language.lower(), *rest])


def _web_address(address: str) -> str:
    if not _WEB_ADDRESS.fullmatch(address):
        raise ValueError(
            "this is not a public web address, begin it with https:// and leave out any password"
        )
    return address


def _not_negative(number: Number) -> Number:
    if number < 0:
        raise ValueError(f"{format_number(number)} is negative, use zero or more")
    return number


def _not_nobody(names: tuple[str, ...]) -> tuple[str, ...]:
    if not names:
        raise ValueError("nobody is named, name who could see it or remove the field to make it public")
    return names


def _as_list(value: Any) -> Any:
    if isinstance(value, str) and "," in value:
        raise ValueError(f"{quoted(value)} could be one name or several, write a list such as [Ann, Bob]")
    return value if isinstance(value, list | tuple) else [value]


Text = Annotated[str, StringConstraints(max_length=MAX_TEXT)]
Name = Annotated[
    str,
    StringConstraints(max_length=MAX_NAME),
    AfterValidator(_tidy_name),
    WithJsonSchema({"type": ["string", "number"]}),
]
"""A player, rule number, office or other label. `007` and `4.10` stay as typed."""
Language = Annotated[Name, AfterValidator(_language_tag)]
WebAddress = Annotated[Text, AfterValidator(_web_address)]
Amount = Annotated[
    Number,
    PlainValidator(parse_number),
    PlainSerializer(lambda number: number if isinstance(number, int) else format_number(number)),
    WithJsonSchema({"type": ["number", "string"], "examples": [3, -2.5, "1/3"]}),
]
Weight = Annotated[Amount, AfterValidator(_not_negative)]
Count = Annotated[int, Field(ge=0, le=10**9)]
Date = Annotated[datetime.date, BeforeValidator(parse_date)]
DateAndTime = Annotated[
    datetime.date,
    PlainValidator(parse_timed_date),
    PlainSerializer(timestamp, when_used="json"),
    WithJsonSchema({"type": ["string", "number"], "examples": ["2026-03-25", "2026-03-25T14:30:05Z"]}),
]
Names = Annotated[tuple[Name, ...], BeforeValidator(_as_list, json_schema_input_type=list[Name] | Name)]
"""A list, where a single name may stand for a list of one."""
ONE_OR_MORE = BeforeValidator(_as_list, json_schema_input_type=list[Text] | Text)
Texts = Annotated[tuple[Text, ...], ONE_OR_MORE]
Recipients = Annotated[Names, AfterValidator(_not_nobody)]
