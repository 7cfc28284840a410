"""Dates and times as spreadsheets and bots write them."""

import datetime
import re
from collections.abc import Iterable, Sequence
from contextlib import suppress

from statutebook.events.values import parse_date
from statutebook.importers.proposals.docket import BadCell, Moment
from statutebook.importers.proposals.settings import DATE_ORDERS, DateOrder
from statutebook.problems import quoted

_THREE_NUMBERS = re.compile(r"(\d{1,2})[-/.] ?(\d{1,2})[-/.] ?(\d{4}|\d\d?)\.?(?:,? .*)?")
_YEAR_MONTH_DAY = {"day_first": (3, 2, 1), "month_first": (3, 1, 2), "year_first": (1, 2, 3)}
_MONTH_NAMED = re.compile(r"(\d{1,2}[- ][A-Za-z]{3,9}[- ])(\d\d)")
_MONTH_FIRST_SPAN = re.compile(r"([A-Za-z]{3,9})\.? (\d\d?) ?[-–] ?(?:([A-Za-z]{3,9})\.? )?(\d\d?),? (\d{4})")
_DAY_FIRST_SPAN = re.compile(r"(\d\d?)(?: ([A-Za-z]{3,9}))? ?[-–] ?(\d\d?) ([A-Za-z]{3,9}),? (\d{4})")
_SERIAL = re.compile(r"([345]\d{4})(?:[.,]\d+)?")
_SERIAL_ZERO = datetime.date(1899, 12, 30)
"""A date cell that has lost its format shows the days since then."""
_UNIX_TIME = re.compile(r"(\d{9,10})(?:\d{3})?(?:\.\d+)?")


def date_orders(cells: Iterable[str]) -> Sequence[DateOrder]:
    """Gives the ways in which a file's dates may be written. One date such as 25/12/2024 settles the others."""
    numbers = list(filter(None, map(_THREE_NUMBERS.fullmatch, cells)))
    readings = {order: [_date(each, order) for each in numbers] for order in DATE_ORDERS}
    fitting = {order: list(filter(None, dates)) for order, dates in readings.items() if all(dates)}
    # Most dates like 25/12/24 could begin with the year, but the list would then leap to and fro over decades.
    dates = fitting.get("year_first", [])
    is_unsorted = sorted(dates) not in (dates, dates[::-1])
    if is_unsorted and any(max(each) - min(each) < max(dates) - min(dates) for each in fitting.values()):
        del fitting["year_first"]
    return list(fitting) or DATE_ORDERS


def _date(numbers: re.Match[str], order: DateOrder) -> datetime.date | None:
    year, month, day = numbers.group(*_YEAR_MONTH_DAY[order])
    with suppress(ValueError):
        return (
            datetime.date(full_year(year), int(month), int(day)) if len(year) > 1 and len(day) < 3 else None
        )
    return None


def read_moment(cell: str, orders: Sequence[DateOrder]) -> Moment | None:
    if cell.casefold() in ("", "0", "-", "–", "—", "?", "n/a", "tbd", "unknown"):
        return None
    if match := _UNIX_TIME.fullmatch(cell):
        return datetime.datetime.fromtimestamp(int(match[1]), datetime.UTC)
    if match := _SERIAL.fullmatch(cell):
        return _SERIAL_ZERO + datetime.timedelta(days=int(match[1]))
    if match := _THREE_NUMBERS.fullmatch(cell):
        dates = {order: date for order in orders if (date := _date(match, order))}
        if len(set(dates.values())) > 1:
            ways = [order.replace("_", " ") for order in dates]
            mend = f"write {' or '.join(quoted(f'dates: {way}') for way in ways)} under 'import' in game.yml"
            raise BadCell(f"{quoted(cell)} could be {' or '.join(ways)}", mend)
        if dates:
            return dates.popitem()[1]
    with suppress(ValueError):
        # A time with no zone cannot be compared with a commit's, so only its day counts.
        if (time := datetime.datetime.fromisoformat(cell)).tzinfo:
            return time
    match = _MONTH_NAMED.fullmatch(cell)
    with suppress(ValueError):
        return parse_date(f"{match[1]}{full_year(match[2])}" if match else cell)
    raise BadCell(f"{quoted(cell)} is not a date", "write it as YYYY-MM-DD")


def split_span(cell: str) -> tuple[str, str] | None:
    """Returns the first and last day of "Apr 9-10, 2018", "9–10 April 2018" or "Apr 30-May 1, 2018"."""
    if match := _MONTH_FIRST_SPAN.fullmatch(cell):
        month, day, last_month, last_day, year = match.groups()
    elif match := _DAY_FIRST_SPAN.fullmatch(cell):
        day, month, last_day, last_month, year = match.groups()
    else:
        return None
    is_new_year = bool(month and last_month) and (month[:3] + last_month[:3]).casefold() == "decjan"
    return (
        f"{day} {month or last_month} {int(year) - is_new_year}",
        f"{last_day} {last_month or month} {year}",
    )


def full_year(digits: str) -> int:
    return int(digits) if len(digits) == 4 else datetime.datetime.strptime(digits, "%y").year
