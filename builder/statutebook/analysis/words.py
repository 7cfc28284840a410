"""Small pieces of English for sentences made from the record."""

from collections.abc import Iterable

from statutebook.events import Number, format_number

_IRREGULAR = {"die": "dice", "person": "people"}


def plural_of(noun: str) -> str:
    if noun in _IRREGULAR:
        return _IRREGULAR[noun]
    if noun.endswith("y") and noun[-2:-1] not in "aeiou":
        return noun[:-1] + "ies"
    return noun + ("es" if noun.endswith(("s", "x", "ch", "sh")) else "s")


def plural(count: Number, noun: str) -> str:
    figure = f"{count:,}" if isinstance(count, int) else format_number(count)
    return f"{figure} {noun if abs(count) == 1 else plural_of(noun)}"


def listed(names: Iterable[object]) -> str:
    *rest, last = [str(name) for name in names] or [""]
    return f"{', '.join(rest)} and {last}" if rest else last


def sentence(text: str) -> str:
    """With a capital first letter."""
    return text[:1].upper() + text[1:]


def credit_line(credit: str | None, licence: str | None) -> str:
    return " ".join(filter(None, [credit, licence and f"Licence: {licence}"]))
