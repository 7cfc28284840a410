"""The place that a written number, such as "IV", "3a" or "十二", has in a count."""

import re
import unicodedata
from collections.abc import Collection
from functools import lru_cache
from itertools import pairwise

ROMAN = r"(?=[IVXLC])C?(?:XC|XL|L?X{0,3})(?:IX|IV|V?I{0,3})"
SPELT = (
    r"(?:(?:twenty|thirty)-)?(?:one|two|three|four|five|six|seven|eight|nine)|ten|eleven|twelve"
    r"|(?:thir|four|fif|six|seven|eigh|nine)teen|twenty|thirty|premier"
)
_IN_A_NAME = re.compile(r"(?<![^\W_])(?:[IVX]+|[ivx]+)(?![^\W_])")
_ROMAN_VALUES = {"I": 1, "V": 5, "X": 10, "L": 50, "C": 100}
_AS_LATIN = str.maketrans("ІХΙΧl", "IXIXI")
"""Roman numerals are often typed with these look-alikes of Cyrillic and Greek keyboards, or scanned with the last."""


@lru_cache(maxsize=8192)
def ordinal(number: str) -> tuple[int, ...]:
    """Its place in a count, at each level."""
    return tuple(_value(piece) for piece in re.findall(r"\d+|[IVXLC]+(?![^\W\d]{2})|[^\W\dの之의]+", number))


@lru_cache(maxsize=8192)
def follows(number: str, before: str) -> bool:
    """As 5 follows 4, 4a and 4b, and as 4a follows 4. "I" is a numeral, and also the letter after "H"."""
    if len(before) == len(number) == 1 and ord(number) == ord(before) + 1:
        return True
    ours, theirs = ordinal(number), ordinal(before)
    if is_inserted(number) and ours[:-1] == theirs:
        return True
    places = (theirs, theirs[:-1]) if is_inserted(before) else (theirs,)
    return any(ours == (*place[:-1], place[-1] + 1) for place in places if place)


@lru_cache(maxsize=8192)
def stems(number: str) -> tuple[str, ...]:
    """The numbers that this one goes on from: "1", "1e" and "1e1" for "1e1a"."""
    joints = re.finditer(r"(?<=\w)(?=[.+-])|(?=\()|(?<=\d)(?=[^\W\d])|(?<=[^\W\d])(?=\d)", number)
    return tuple(number[: joint.start()] for joint in joints)


def is_inserted(number: str) -> bool:
    """As "4a" and "IV bis" are, so that the parts after them could keep their numbers."""
    return bool(re.search(r"[\dIVXLC] ?[a-z]+$|\d[A-Z]$|[の之의]", number)) and not is_spelt(number)


def is_spelt(number: str) -> bool:
    """Its place is then not known."""
    return bool(re.match(rf"(?!{ROMAN}[a-z]?\b)[^\W\d]{{3}}", number)) and not number.isnumeric()


def in_latin(numeral: str) -> str:
    return unicodedata.normalize("NFKC", numeral).translate(_AS_LATIN)


def in_figures(names: Collection[str]) -> dict[str, str]:
    """Each name with its Roman numerals as figures, by which IX sorts after V. I, V and X alone are letters."""
    is_counted = any(len(numeral) > 1 for name in names for numeral in _IN_A_NAME.findall(name))
    return {
        name: _IN_A_NAME.sub(lambda numeral: str(_value(numeral[0].upper())), name) if is_counted else name
        for name in names
    }


def _value(piece: str) -> int:
    if piece.isdecimal():
        return int(piece)
    if set(piece) <= _ROMAN_VALUES.keys() and piece != "C":
        values = [_ROMAN_VALUES[letter] for letter in piece]
        return sum(-one if one < following else one for one, following in pairwise([*values, 0]))
    if piece.isnumeric():
        total = digit = 0
        for value in (int(unicodedata.numeric(each)) for each in piece):
            total, digit = (total, value) if value < 10 else (total + (digit or 1) * value, 0)
        return total + digit
    return ord(piece[0].lower()) - ord("a") + 1
