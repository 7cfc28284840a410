"""Dates within names and titles."""

import datetime
import re

from statutebook.events.values import parse_date

_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}\.?"
_DAY = r"\d{1,2}(?:st|nd|rd|th)?"
_YEAR = r"(?:1[789]|20)\d\d"
_DATE = re.compile(
    rf"(?i)(?<!\d)(?:{_YEAR}(?:[-_./ ]\d{{1,2}}[-_./ ]\d{{1,2}}|[01]\d[0-3]\d)|\d{{1,2}}[-_./]\d{{1,2}}[-_./]{_YEAR}"
    rf"|{_DAY}[-_ ]?(?:of )?{_MONTH},?[-_ ]?{_YEAR}|(?<![a-z]){_MONTH}[-_ ]?{_DAY},?[-_ ]{_YEAR})(?!\d)"
)


def date_in(text: str) -> datetime.date | None:
    """Raises ValueError where it could be read in two ways, or there are two."""
    spaced = (
        re.sub(r"(?i)(?<=\d)(?!st|nd|rd|th)(?=[a-z])|(?<=[a-z])(?=\d)|_", " ", each)
        for each in _DATE.findall(text)
    )
    dates = {
        parse_date(each.replace(" ", "-") if each.replace(" ", "").isdecimal() else each) for each in spaced
    }
    if len(dates) > 1:
        raise ValueError("there are several dates")
    return next(iter(dates), None)


def has_date(text: str) -> bool:
    return bool(_DATE.search(text))


def dates_in(text: str) -> list[str]:
    """Returns them as they are written."""
    return _DATE.findall(text)


def without_dates(title: str) -> str:
    return re.sub(
        r"(?i)[\s,:(\[–—-]*(?:as of|as amended|revised|dated)?\s*\0[)\]]?", "", _DATE.sub("\0", title)
    ).strip()
