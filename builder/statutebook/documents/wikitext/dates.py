"""The dates that #time writes out."""

import re
from datetime import datetime

_MONTHS = "January February March April May June July August September October November December"
_DAYS = "Monday Tuesday Wednesday Thursday Friday Saturday Sunday"
_CODE = re.compile(r'"([^"]*)"|\\(.)|[A-Za-z]')


def written_date(pattern: str, date: str) -> str:
    """Raises ValueError unless the date is in ISO form, and KeyError for a code that is not known here."""
    time = datetime.fromisoformat(date)
    if time.utcoffset():
        raise ValueError(date)
    month, day = _MONTHS.split()[time.month - 1], _DAYS.split()[time.weekday()]
    codes = {"F": month, "M": month[:3], "l": day, "D": day[:3], "Y": f"{time.year:04}"}
    codes |= {"n": str(time.month), "j": str(time.day), "G": str(time.hour)}
    codes |= {code: time.strftime(f"%{name}") for code, name in zip("ymdHis", "ymdHMS", strict=True)}
    return _CODE.sub(lambda code: code[code.lastindex] if code.lastindex else codes[code[0]], pattern)
