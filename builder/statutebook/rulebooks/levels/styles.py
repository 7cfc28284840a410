"""How the parts of one level open. A style is written as an example, such as "Article I", "1.1", "**A.**" or "##"."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import lru_cache

from statutebook.rulebooks.levels.labels import Label, label_of, stem_of, with_word_after
from statutebook.rulebooks.vocabulary import NUMBERING_WORDS

_EXAMPLE = re.compile(r"(?P<look>#{1,6}(?= |$)|\*\*|- )? ?(?P<rest>.*?)(?:\*\*)?")


@dataclass(frozen=True, slots=True)
class Style:
    look: str = ""
    """Its markup, as Markdown writes it. It is empty if the word or the number says enough."""
    number: str = ""
    """The first of its count."""
    stem: str = ""
    inside: int = 0
    """How many lists that look the same stand around it."""
    word: str = field(default="", compare=False)
    pattern: str = field(default="", compare=False)
    """How its word stands beside its number."""

    @property
    def is_of_clauses(self) -> bool:
        return not self.word and self.number.endswith(".1")

    def __str__(self) -> str:
        if self.word:
            return self.pattern.format(self.number)
        numbers = " ".join([self.number] * (self.inside + 1))
        return f"**{numbers or 'Bold'}**" if self.look == "**" else f"{self.look} {numbers}".strip()


CAPITALS, BOLD, PLAIN = Style("CAPITALS"), Style("**"), Style("Plain")
"""Those of lines with no number that only look like headings."""


@lru_cache(maxsize=8192)
def style_of(label: Label, look: str, before: str = "") -> Style:
    """`before` is the number of the last line that looked like it."""
    first = "1" if label.is_spelt or label.depth > 1 else _first_number(label.number, before)
    # Among headings, 3A was inserted after 3.
    depth = 1 if "#" in look and re.fullmatch(r"\d+[^\W\d]", label.number) else label.depth
    if label.word or depth > 1:
        return Style("", first + ".1" * (depth - 1), stem_of(label.word), 0, label.word, _pattern(label))
    mark = ")" if {*")）"} & {*label.mark} and "#" not in look else "、" if first == "一" else "."
    return Style(look, first + mark)


def style_like(example: str) -> Style | None:
    """That of a line which opens so. None if nothing in it could open a part."""
    if not (match := _EXAMPLE.fullmatch(example.strip())):
        return None
    look, rest = (match["look"] or "").strip(), match["rest"]
    if not (label := label_of(rest)):
        return Style(look) if look else CAPITALS if rest.isupper() else PLAIN if rest == PLAIN.look else None
    if (pieces := rest.split())[1:] and len(set(pieces)) == 1:
        return Style(look, style_of(label, look).number, inside=len(pieces) - 1)
    return style_of((len(pieces) == 2 and with_word_after(label, rest)) or label, look)


def counting_words(levels: Iterable[str]) -> frozenset[str]:
    """Those of these levels, and those that are known to count parts in any document."""
    return NUMBERING_WORDS.union(style.word for style in map(style_like, levels) if style and style.word)


def _pattern(label: Label) -> str:
    if label.prefix:
        return f"{label.prefix}{{}}{label.word}"
    return f"{{}}. {label.word}" if label.is_word_after else f"{label.word.capitalize()} {{}}"


def _first_number(number: str, before: str) -> str:
    """ "I" is a numeral, and also the letter after "H"."""
    if number[0].isnumeric():
        return "1" if number[0].isdecimal() else "一"
    is_next_letter = len(number) == len(before) == 1 and ord(number) == ord(before) + 1
    is_roman = re.match(r"(?i)[IVX]|[LC][IVXC]", number) or before in ("XLIX", "XCIX")
    first = "I" if is_roman and not is_next_letter else "A"
    return first if number[0].isupper() else first.lower()
