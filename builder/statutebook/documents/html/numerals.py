"""A count as one of CSS's counter styles writes it."""

from collections.abc import Mapping, Sequence
from string import ascii_lowercase, ascii_uppercase, digits
from typing import NamedTuple

import tinycss2

from statutebook.documents.html.values import integer
from statutebook.text.counters import counter

_LONGEST = 60
"""A numeral that would need more symbols than this is written in digits."""


class _System(NamedTuple):
    kind: str = "numeric"
    symbols: Sequence[str] = digits
    weights: Sequence[int] = ()
    """The worth of each symbol, where they are added up."""
    prefix: str = ""
    suffix: str = "."
    width: int = 0
    padding: str = ""


def _additive(letters: str) -> _System:
    """The first nine letters are the units, the next nine the tens, and so on."""
    weights = [(index % 9 + 1) * 10 ** (index // 9) for index in range(len(letters))]
    return _System("additive", letters[::-1], weights[::-1])


_ZEROS = {"arabic-indic": "\u0660", "persian": "\u06f0", "devanagari": "०", "bengali": "০", "thai": "๐"}
_HEBREW = _additive("אבגדהוזחטיכלמנסעפצקרשת")
_ARMENIAN = "".join(map(chr, range(0x531, 0x555)))
_BUILT_IN = {
    "none": _System("cyclic", [""], suffix=""),
    **dict.fromkeys(
        ("disc", "circle", "square", "disclosure-open", "disclosure-closed"),
        _System("cyclic", "•", suffix=""),
    ),
    "decimal-leading-zero": _System(width=2, padding="0"),
    **dict.fromkeys(("lower-alpha", "lower-latin"), _System("alphabetic", ascii_lowercase)),
    **dict.fromkeys(("upper-alpha", "upper-latin"), _System("alphabetic", ascii_uppercase)),
    "lower-greek": _System("alphabetic", "αβγδεζηθικλμνξοπρστυφχψω"),
    "lower-roman": _System("roman", "i"),
    "upper-roman": _System("roman", "I"),
    "cjk-decimal": _System(symbols="〇一二三四五六七八九", suffix="、"),
    **dict.fromkeys(("armenian", "upper-armenian"), _additive(_ARMENIAN)),
    "lower-armenian": _additive(_ARMENIAN.lower()),
    "hebrew": _HEBREW,
    **{name: _System(symbols=[chr(ord(zero) + each) for each in range(10)]) for name, zero in _ZEROS.items()},
}


class Numerals:
    """As in a browser, a style that is not known, or cannot write a count, gives digits."""

    def __init__(self, counter_styles: Mapping[str, Mapping[str, str]]) -> None:
        self._systems = dict(_BUILT_IN)
        for name, descriptors in counter_styles.items():
            self._systems[name] = self._defined(descriptors)

    def marker(self, count: int, style: str) -> str:
        system = self._systems.get(style, _System())
        return system.prefix + self.numeral(count, style) + system.suffix

    def numeral(self, count: int, style: str) -> str:
        system = self._systems.get(style, _System())
        written = _written(count, system)
        if written is None:
            return str(count)
        if system is _HEBREW:
            # Fifteen and sixteen are written as nine and six or seven, so as not to spell a name of God.
            written = written.replace("יה", "טו").replace("יו", "טז")
        return system.padding * (min(system.width, _LONGEST) - len(written)) + written

    def _defined(self, descriptors: Mapping[str, str]) -> _System:
        kind, _, base = descriptors.get("system", "symbolic").lower().partition(" ")
        if kind == "extends":
            system = self._systems.get(base, _System())
        elif kind == "additive":
            pairs = descriptors.get("additive-symbols", "")
            weights = [integer(token.serialize()) for token in tinycss2.parse_component_value_list(pairs)]
            system = _System(kind, _symbols(pairs), [weight for weight in weights if weight is not None])
        else:
            system = _System(kind, _symbols(descriptors.get("symbols", "")))
        prefix, suffix, pad = (descriptors.get(name) for name in ("prefix", "suffix", "pad"))
        return system._replace(
            prefix="".join(_symbols(prefix)) if prefix else system.prefix,
            suffix="".join(_symbols(suffix)) if suffix else system.suffix,
            width=integer(pad) or system.width,
            padding="".join(_symbols(pad)) if pad else system.padding,
        )


def _symbols(value: str) -> list[str]:
    return [
        each.value for each in tinycss2.parse_component_value_list(value) if each.type in ("string", "ident")
    ]


def _written(count: int, system: _System) -> str | None:
    symbols, base = system.symbols, len(system.symbols)
    match system.kind:
        case "cyclic" if base:
            return symbols[(count - 1) % base]
        case "roman":
            return counter(count, symbols[0])
        case "fixed" if 0 < count <= base:
            return symbols[count - 1]
        case "symbolic" if 0 < count <= base * _LONGEST:
            return symbols[(count - 1) % base] * ((count - 1) // base + 1)
        case "numeric" | "alphabetic" if base > 1 and count >= (first := int(system.kind == "alphabetic")):
            written = ""
            while count or not written:
                count, place = divmod(count - first, base)
                written = symbols[place] + written
            return written
        case "additive" if 0 < count <= max(system.weights, default=0) * _LONGEST:
            written = ""
            for symbol, weight in zip(symbols, system.weights, strict=False):
                times, count = divmod(count, weight) if weight > 0 else (0, count)
                written += symbol * min(times, _LONGEST)
            return None if count else written
    return None
