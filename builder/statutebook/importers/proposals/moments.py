"""Dates and times as spreadsheets and bots write them."""

import datetime
import re
from collections.abc import Iterable
from contextlib import suppress

from statutebook.events.values import parse_date
from statutebook.importers.proposals.docket import BadCell, Moment
from statutebook.problems import quoted

_YEAR_LAST = re.compile(r"(\d{1,2})[-/.] ?(\d{1,2})[-/.] ?(\d{4}|\d\d)(?:,? .*)?")
_MONTH_NAMED = re.compile(r"(\d{1,2}[- ][A-Za-z]{3,9}[- ])(\d\d)")
_SERIAL = re.compile(r"([345]\d{4})(?:[.,]\d+)?")
_SERIAL_ZERO = datetime.date(1899, 12, 30)
"""A date cell that has lost its format shows the days since then."""
_UNIX_TIME = re.compile(r"(\d{9,10})(?:\d{3})?(?:\.\d+)?")


def date_order(cells: Iterable[str]) -> str | None:
    """One date such as 25/12/2024 settles how all the others of a file are written."""
    pairs = [(int(match[1]), int(match[2])) for match in map(_YEAR_LAST.fullmatch, cells) if match]
    day_first, month_first = (any(pair[side] > 12 for pair in pairs) for side in (0, 1))
    return None if day_first == month_first else "day_first" if day_first else "month_first"


def read_moment(cell: str, order: str | None) -> Moment | None:
    if cell.casefold() in ("", "0", "-", "–", "—", "?", "n/a", "tbd", "unknown"):
        return None
    if match := _UNIX_TIME.fullmatch(cell):
        return datetime.datetime.fromtimestamp(int(match[1]), datetime.UTC)
    if match := _SERIAL.fullmatch(cell):
        return _SERIAL_ZERO + datetime.timedelta(days=int(match[1]))
    if match := _YEAR_LAST.fullmatch(cell):
        if not order and match[1] != match[2] and max(int(match[1]), int(match[2])) <= 12:
            mend = "write 'dates: day first' or 'dates: month first' under 'import' in game.yml"
            raise BadCell(f"{quoted(cell)} could be day first or month first", mend)
        is_month_first = order == "month_first" or (not order and int(match[2]) > 12)
        day, month = match.group(2, 1) if is_month_first else match.group(1, 2)
        with suppress(ValueError):
            return datetime.date(full_year(match[3]), int(month), int(day))
    with suppress(ValueError):
        # A time with no zone cannot be compared with a commit's, so only its day counts.
        if (time := datetime.datetime.fromisoformat(cell)).tzinfo:
            return time
    match = _MONTH_NAMED.fullmatch(cell)
    with suppress(ValueError):
        return parse_date(f"{match[1]}{full_year(match[2])}" if match else cell)
    raise BadCell(f"{quoted(cell)} is not a date", "write it as YYYY-MM-DD")


def full_year(digits: str) -> int:
    return int(digits) if len(digits) == 4 else datetime.datetime.strptime(digits, "%y").year
