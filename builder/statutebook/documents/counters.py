"""The marks that HTML and Word put before the items of a list."""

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


def counter(count: int, style: str) -> str:
    """`style` is how the first is written: "a", "A", "i", "I" or "1"."""
    if style not in ("a", "A", "i", "I") or not 0 < count <= _HIGHEST:
        return str(count)
    if style in "aA":
        return chr(ord(style) + (count - 1) % 26) * ((count - 1) // 26 + 1)
    numeral = ""
    for letters, value in _ROMAN.items():
        times, count = divmod(count, value)
        numeral += letters * times
    return numeral.upper() if style == "I" else numeral
