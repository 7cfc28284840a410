"""The numbers that programs put before the items of a list."""

_ROMAN = {
    "m": 1000,
    "cm": 900,
    "d": 500,
    "cd": 400,
    "c": 100,
    "xc": 90,
    "l": 50,
    "xl": 40,
    "x": 10,
    "ix": 9,
    "v": 5,
    "iv": 4,
    "i": 1,
}
_HIGHEST = 3999
_LETTERS = ("abcdefghijklmnopqrstuvwxyz", "абвгдежзиклмнопрстуфхцчшщыэюя")
_ALPHABETS = {each[0]: each for letters in _LETTERS for each in (letters, letters.upper())}
_SERIES = {"①": "①②③④⑤⑥⑦⑧⑨⑩⑪⑫⑬⑭⑮⑯⑰⑱⑲⑳", "甲": "甲乙丙丁戊己庚辛壬癸", "가": "가나다라마바사아자차카타파하"}
_ONES = ("1", "１", "١", "۱", "१", "๑")
"""The digit one in each script that counts in tens."""
_SMALL = (
    "zero one two three four five six seven eight nine ten "
    "eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_ORDINAL_ENDINGS = {
    "one": "first",
    "two": "second",
    "three": "third",
    "ve": "fth",
    "eight": "eighth",
    "nine": "ninth",
    "y": "ieth",
    "": "th",
}
ENGLISH_STYLES = ("1st", "One", "First")
STYLES = frozenset((*_ALPHABETS, *_SERIES, *_ONES, *ENGLISH_STYLES, "i", "I", "一", "01", "001", "0001"))


def counter(count: int, style: str, repeats_letters: bool = False) -> str:
    """Writes a count. `style` is how the first is written, such as "a", "I" or "One"; others give digits.

    After z and aa comes bb if letters repeat, as in Word, and otherwise ab.
    """
    if style in ("01", "001", "0001"):
        return str(count).zfill(len(style))
    if style not in STYLES or not 0 < count <= _HIGHEST:
        return str(count)
    if style in _ALPHABETS:
        return _lettered(count, _ALPHABETS[style], repeats_letters)
    if style in _SERIES:
        return _SERIES[style][count - 1 : count] or str(count)
    if style in _ONES:
        return "".join(chr(ord(style) - 1 + int(digit)) for digit in str(count))
    if style in ENGLISH_STYLES:
        return _english(count, style)
    if style == "一":
        return _chinese(count)
    numeral = ""
    for letters, value in _ROMAN.items():
        times, count = divmod(count, value)
        numeral += letters * times
    return numeral.upper() if style == "I" else numeral


def _lettered(count: int, alphabet: str, repeats: bool) -> str:
    rounds, place = divmod(count - 1, len(alphabet))
    if repeats or not rounds:
        return alphabet[place] * (rounds + 1)
    return _lettered(rounds, alphabet, repeats) + alphabet[place]


def _english(count: int, style: str) -> str:
    words = _in_words(count)
    ending = next(each for each in _ORDINAL_ENDINGS if words.endswith(each))
    ordinal = words.removesuffix(ending) + _ORDINAL_ENDINGS[ending]
    return {"1st": f"{count}{ordinal[-2:]}", "One": words, "First": ordinal}[style].capitalize()


def _in_words(count: int) -> str:
    for size, name in ((1000, "thousand"), (100, "hundred")):
        if count >= size:
            return f"{_in_words(count // size)} {name} {_in_words(count % size)}".removesuffix(" zero")
    if count < 20:
        return _SMALL.split()[count]
    return f"{_TENS.split()[count // 10 - 2]}-{_in_words(count % 10)}".removesuffix("-zero")


def _chinese(count: int) -> str:
    """Chinese and Japanese agree below a hundred. From there on, each digit is written by itself."""
    digits = "〇一二三四五六七八九"
    if count >= 100:
        return "".join(digits[int(digit)] for digit in str(count))
    tens, units = divmod(count, 10)
    return (digits[tens] if tens > 1 else "") + ("十" if tens else "") + (digits[units] if units else "")
