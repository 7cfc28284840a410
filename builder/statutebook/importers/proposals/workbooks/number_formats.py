"""What a cell of an Excel workbook displays, given its value and its number format (ECMA-376, 18.8.31).

A file does not say in which language it is shown, so separators and the names of months are the English ones.
"""

import datetime
import operator
import re
from collections.abc import Sequence
from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction
from functools import lru_cache

from xlrd.formatting import std_format_strings

from statutebook.documents.model import Span
from statutebook.importers.proposals.workbooks.sheet import Kind, SheetCell

_TOKEN = re.compile(
    r'(?is)"[^"]*"?|[\\_*].|\[[^\]]*\]|general|am/pm|a/p|e[+-]|y+|m+|d+|h+|s+|(?<=s)\.0+|(?<=/)[1-9]\d*|.'
)
_CONDITION = re.compile(r"\[(<=|>=|<>|<|>|=) *(-?\d+(?:\.\d+)?)\]")
_COMPARISONS = {
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "=": operator.eq,
    "<>": operator.ne,
}
_PART_OF_A_DATE = re.compile(r"(?i)[ymdhs]+|\[(?:h+|m+|s+)\]")
_PADDING = {"0": "0", "#": "", "?": " "}
"""Each mark that stands for a digit, with what it shows where the number has none."""
_EXACT = Context(prec=999, rounding=ROUND_HALF_UP)
_LONGEST_FORMAT = 255

_Tokens = Sequence[str]


def built_in_format(number: int) -> str:
    """Gives a format that files name only by number. Dates that follow the reader's country are YYYY-MM-DD."""
    if number in (14, *range(27, 32), 36, *range(50, 59)):
        return "yyyy-mm-dd"
    return "yyyy-mm-dd hh:mm" if number == 22 else str(std_format_strings.get(number, "General"))


def plain_number(number: float) -> str:
    """Spreadsheets keep 15 significant digits."""
    return f"{number + 0.0:.15G}"


def text_cell(spans: Sequence[Span], code: str) -> SheetCell:
    sections = _sections(code)
    tokens = sections[-1] if len(sections) > 3 or "@" in sections[-1] else ["@"]
    shown = (span for token in tokens for span in (spans if token == "@" else [Span(_literal(token))]))
    return SheetCell.of(shown, "text", "".join(span.text for span in spans))


def number_cell(number: float, code: str, style: str, is_1904: bool) -> SheetCell:
    tokens, sign = _section_for(number, code)
    kind: Kind = "number"
    value = plain_number(number)
    if not any(map(_PART_OF_A_DATE.fullmatch, tokens)):
        text = _number(abs(Decimal(value)), tokens)
        is_nought = "0" in text and not re.search("[1-9]", text)
        text = sign + text if text and not is_nought else text
    elif moment := _moment(number, is_1904):
        parts = _date_parts(tokens)
        text = "".join(_date_part(part, moment, number, "am/pm" in parts or "a/p" in parts) for part in parts)
        is_date = any(part[0] in "ymd" for part in parts)
        kind, value = ("date", moment.date().isoformat()) if is_date else ("time", text)
    else:
        text, kind = "###", "error"
    return SheetCell.of([Span(text, style)], kind, value)


@lru_cache(maxsize=1024)
def _sections(code: str) -> list[list[str]]:
    sections: list[list[str]] = [[]]
    for token in _TOKEN.findall(code[:_LONGEST_FORMAT] or "General"):
        if token == ";":
            sections.append([])
        else:
            sections[-1].append(token)
    return sections


def _section_for(number: float, code: str) -> tuple[_Tokens, str]:
    """Also gives the minus sign, unless the section is for negative numbers and so writes its own."""
    sections = [each for each in _sections(code)[:3] if "@" not in each] or [["General"]]
    sign = "-" * (number < 0)
    usual = [number > 0 if len(sections) > 2 else number >= 0, number < 0]
    for index, tokens in enumerate(sections):
        if condition := next(filter(None, map(_CONDITION.fullmatch, tokens)), None):
            compare, bound = _COMPARISONS[condition[1]], float(condition[2])
            if compare(number, bound):
                return tokens, "" if bound <= 0 and not compare(0, bound) else sign
        elif index == len(sections) - 1 or usual[index]:
            return tokens, "" if index == 1 else sign
    return ["General"], sign


def _literal(token: str) -> str:
    """Colours, conditions and padding show no words. `[$€-407]` shows its currency."""
    if token.startswith("[$"):
        return token[2:-1].partition("-")[0]
    if len(token) > 1 and token[0] in '"\\_*[':
        return {'"': token.strip('"'), "\\": token[1], "_": " "}.get(token[0], "")
    return token


def _number(number: Decimal, tokens: _Tokens) -> str:
    marks = [index for index, token in enumerate(tokens) if token in _PADDING]
    if not marks:
        return "".join(
            plain_number(float(number)) if token.lower() == "general" else _literal(token) for token in tokens
        )
    if "/" in tokens[marks[0] : marks[-1] + 2] and "." not in tokens:
        return _fraction(number, tokens, marks)
    if at := next((index for index, token in enumerate(tokens) if token.upper() in ("E+", "E-")), 0):
        step = max(sum(token in _PADDING for token in _split(tokens[:at], ".")[0]), 1)
        power = number.adjusted() // step * step if number else 0
        sign = "-" if power < 0 else tokens[at][1].strip("-")
        exponent = _whole(str(abs(power)), tokens[at + 1 :])
        return _number(number.scaleb(-power), tokens[:at]) + tokens[at][0] + sign + exponent
    thousands = len(re.findall("^,*", "".join(tokens[marks[-1] + 1 :]))[0])
    number = number.scaleb(2 * ("%" in tokens) - 3 * thousands)
    is_grouped = "," in tokens[marks[0] : marks[-1]]
    before, after = _split([t for at, t in enumerate(tokens) if t != "," or not marks[0] < at], ".")
    places = sum(token in _PADDING for token in after)
    whole, _, decimals = f"{_EXACT.quantize(number, Decimal(1).scaleb(-places)):f}".partition(".")
    digits = iter(decimals.rstrip("0"))
    rest = "".join(next(digits, _PADDING[token]) if token in _PADDING else _literal(token) for token in after)
    point = "." * ("." in tokens and (bool(decimals.strip("0")) or "0" in after or not places))
    return _whole(whole.lstrip("0"), before, is_grouped) + point + rest


def _split(tokens: _Tokens, at: str) -> tuple[_Tokens, _Tokens]:
    index = tokens.index(at) if at in tokens else len(tokens)
    return tokens[:index], tokens[index + 1 :]


def _whole(digits: str, tokens: _Tokens, is_grouped: bool = False) -> str:
    """Digits fill the marks from the right, and the first mark takes all that are left."""
    first = next((index for index, token in enumerate(tokens) if token in _PADDING), None)
    if first is None:
        return "".join(map(_literal, tokens)) + digits
    shown = ""
    for index in reversed(range(len(tokens))):
        if (token := tokens[index]) in _PADDING:
            taken, digits = (digits, "") if index == first else (digits[-1:], digits[:-1])
            shown = (taken or _PADDING[token]) + shown
        else:
            shown = _literal(token) + shown
        if is_grouped and index == first:
            shown = re.sub(r"(?<=\d)(?=(?:\d{3})+(?!\d))", ",", shown)
    return shown


def _fraction(number: Decimal, tokens: _Tokens, marks: list[int]) -> str:
    above, below = _split(tokens, "/")
    start = len(above)
    while start - 1 in marks:
        start -= 1
    whole = int(number) if marks[0] < start else 0
    if below and below[0].isdecimal() and below[0] != "0":
        under = int(below[0])
        over = round((number - whole) * under)
    else:
        most = 10 ** sum(token in _PADDING for token in below) - 1
        over, under = Fraction(number - whole).limit_denominator(max(most, 1)).as_integer_ratio()
    rest = "".join(_literal(token) for token in below[1:] if token not in _PADDING)
    if marks[0] < start and over in (0, under):
        return _whole(str(whole + bool(over)), above[:start]) + rest
    return f"{_whole(str(whole or ''), above[:start])}{over}/{under}{rest}"


def _moment(days: float, is_1904: bool) -> datetime.datetime | None:
    zero = datetime.datetime(1904, 1, 1) if is_1904 else datetime.datetime(1899, 12, 30)
    try:
        return zero + datetime.timedelta(milliseconds=round(days * 86_400_000))
    except OverflowError:
        return None


def _date_parts(tokens: _Tokens) -> list[str]:
    """Minutes become "n": they are an "m" that follows hours or comes before seconds."""
    parts = [
        token.lower() if token[0].lower() in "ymdhsa[" and "$" not in token else token for token in tokens
    ]
    fields = [index for index, part in enumerate(parts) if _PART_OF_A_DATE.fullmatch(part)]
    letters = ["", *(parts[index].lstrip("[")[0] for index in fields), ""]
    for count, index in enumerate(fields):
        if parts[index] in ("m", "mm") and (letters[count] == "h" or letters[count + 2] == "s"):
            parts[index] = "n" * len(parts[index])
    return parts


def _date_part(part: str, moment: datetime.datetime, days: float, has_noon: bool) -> str:
    hour = (moment.hour - 1) % 12 + 1 if has_noon else moment.hour
    numbers = {"m": moment.month, "d": moment.day, "h": hour, "n": moment.minute, "s": moment.second}
    names = {"mmm": "%b", "mmmm": "%B", "ddd": "%a", "dddd": "%A", "y": "%y", "yy": "%y", "am/pm": "%p"}
    if part in ("mmmmm", "a/p"):
        return moment.strftime("%b" if part == "mmmmm" else "%p")[0]
    if part in names or part.startswith(("yyy", "ddd", "mmm")):
        return moment.strftime(names.get(part) or names.get(part[:4], "%Y"))
    if part[0] in numbers:
        return str(numbers[part[0]]).zfill(min(len(part), 2))
    if part[0] == "[" and _PART_OF_A_DATE.fullmatch(part):
        return str(round(days * 86_400) // {"h": 3600, "m": 60, "s": 1}[part[1]]).zfill(len(part) - 2)
    return f".{moment:%f}"[: len(part)] if part.startswith(".0") else _literal(part)
