"""The time of day that a date may come with."""

import datetime
import re
from contextlib import suppress
from typing import Any, Self

_CLOCK = re.compile(r"(\d{1,2}):(\d\d)(:\d\d)?([.,]\d+)? ?([ap]\.?m\b\.?)? ?(.*)", re.IGNORECASE | re.DOTALL)
_UTC = ("Z", "UTC", "GMT", "+00:00", "+0000", "+00")


class TimedDate(datetime.date):
    """A day that also knows its time. It compares as the day alone, so whatever goes by days can ignore that."""

    time: str = ""
    """In ISO form where it can be, as in "14:30:05+01:00". A zone with only a name stays as it was written."""

    @classmethod
    def at(cls, day: datetime.date, written: str) -> Self:
        date = cls(day.year, day.month, day.day)
        date.time = _in_iso_form(written)
        return date

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.year, self.month, self.day), vars(self)


def timestamp(date: datetime.date | None) -> str | None:
    """Returns the date with its time, if it has one, as a log holds it."""
    if isinstance(date, TimedDate) and date.time:
        return f"{date.isoformat()}T{date.time}"
    return date.isoformat() if date else None


def time_and_zone(date: datetime.date | None) -> tuple[str, str] | None:
    """Returns the time to the second at most, and its zone, which is empty if none was given."""
    if not (isinstance(date, TimedDate) and (clock := _CLOCK.fullmatch(date.time))):
        return None
    zone = clock[6]
    return f"{clock[1]}:{clock[2]}{clock[3] or ''}", "UTC" if zone in _UTC else re.sub(
        r"^(?=[+-])", "UTC", zone
    )


def _in_iso_form(written: str) -> str:
    with suppress(ValueError):
        datetime.time.fromisoformat(written)
        return written.replace(" ", "")
    if not (clock := _CLOCK.fullmatch(written)):
        return written
    hour, minute, second, fraction, half, zone = clock.groups("")
    if half:
        hour = str(int(hour) % 12 + 12 * (half[0] in "pP"))
    zone = "Z" if zone.upper() in _UTC else f" {zone}" if zone[:1].isalpha() else zone
    return f"{hour:0>2}:{minute}{second}{fraction}{zone}"
