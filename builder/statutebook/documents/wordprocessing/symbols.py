"""Characters in fonts that draw something other than the letter that was typed."""

from itertools import groupby

from statutebook.documents.model import Span, Unread


def _from(first: int, characters: str) -> dict[int, str]:
    return dict(enumerate(characters, first))


_SYMBOL = (
    _from(0x20, " !∀#∃%&∋()∗+,−./0123456789:;<=>?≅ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ[∴]⊥_")
    | _from(0x61, "αβχδεφγηιϕκλμνοπθρστυϖωξψζ{|}∼")
    | _from(0xA0, "€ϒ′≤⁄∞ƒ♣♦♥♠↔←↑→↓°±″≥×∝∂•÷≠≡≈…")
    | _from(0xC0, "ℵℑℜ℘⊗⊕∅∩∪⊃⊇⊄⊂⊆∈∉∠∇®©™∏√⋅¬∧∨⇔⇐⇑⇒⇓◊⟨®©™∑")
    | _from(0xF1, "⟩∫")
)
_WINGDINGS = (
    {0x20: " ", 0x28: "☎", 0x2A: "✉", 0x9F: "•", 0xA7: "▪", 0xA8: "☐", 0xAB: "★", 0xD8: "➢"}
    | _from(0x4A, "☺😐☹")
    | _from(0x6C, "●❍■□")
    | _from(0xDF, "←→↑↓")
    | _from(0xE7, "←→↑↓")
    | _from(0xEF, "⇦⇨⇧⇩⬄")
    | _from(0xFB, "✗✓☒☑")
)
_FONTS = {"symbol": _SYMBOL, "wingdings": _WINGDINGS, "wingdings 2": {}, "wingdings 3": {}, "webdings": {}}
_PRIVATE = 0xF000
"""Programs may store such a font's characters at this offset, in Unicode's area for private use."""


def is_symbolic(font: str) -> bool:
    return font.strip("'").lower() in _FONTS


def drawn(span: Span, font: str, place: str) -> list[Span]:
    """Returns the characters that the font draws for the span's text."""
    if (known := _FONTS.get(font.strip("'").lower())) is None:
        return [span]
    characters = [
        known.get(ord(each) & 0xFF) if ord(each) & ~0xFF in (0, _PRIVATE) and each not in "\t\n" else each
        for each in span.text
    ]
    return [
        span._replace(text="".join(filter(None, run)), unread=None if is_known else Unread("a symbol", place))
        for is_known, run in groupby(characters, bool)
    ]
