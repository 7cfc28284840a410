"""The lengths and colours of CSS."""

import re
from functools import lru_cache

from tinycss2 import color4

WINDOW = {"width": 1280, "height": 720}
"""The page is read as a desktop's window of this size shows it."""
USUAL_SIZE = 16.0

Colour = tuple[float, ...]
"""Red, green, blue and opacity, each from 0 to 1."""

_LENGTH = re.compile(r"([-+]?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?)([a-z%]*)")
_PIXELS = {
    "": 1,
    "px": 1,
    "pt": 96 / 72,
    "pc": 16,
    "in": 96,
    "cm": 96 / 2.54,
    "mm": 96 / 25.4,
    "rem": USUAL_SIZE,
    "vw": WINDOW["width"] / 100,
    "vh": WINDOW["height"] / 100,
}


def pixels(value: str, font_size: float = USUAL_SIZE, whole: float = WINDOW["width"]) -> float | None:
    """A percentage is a share of `whole`. A keyword, such as "auto", gives None."""
    if not (found := _LENGTH.fullmatch(value)):
        return None
    relative = {"em": font_size, "ex": font_size / 2, "ch": font_size / 2, "%": whole / 100}
    unit = _PIXELS.get(found[2], relative.get(found[2]))
    return None if unit is None else float(found[1]) * unit


@lru_cache(maxsize=1024)
def colour(value: str) -> Colour | None:
    try:
        found = color4.parse_color(value)
    except ValueError:  # The parser fails on an empty color().
        return None
    if not isinstance(found, color4.Color):
        return None
    if found.space in ("hsl", "hwb"):
        found = found.to("srgb")
    return (*(round(part or 0, 2) for part in found.coordinates), found.alpha)


def integer(value: str | None) -> int | None:
    """HTML reads the digits at the start of an attribute, and ignores what follows them."""
    found = re.match(r"\s*([-+]?[0-9]{1,9})(?![0-9])", value or "")
    return int(found[1]) if found else None
