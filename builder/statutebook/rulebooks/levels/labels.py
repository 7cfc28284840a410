"""The number with which a line opens, however it is typed. It is read loosely, since its count must bear it out."""

import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

import regex

from statutebook.rulebooks.numerals import ROMAN, in_latin
from statutebook.rulebooks.vocabulary import NUMBERING_WORDS

_INSERTED = r"[º°]?[ -]?(?:bis|ter|quater)\b|\.?[A-Za-zºªа-я](?!\w)| [a-z](?=[.:)]| [A-Z(–-]|$)"
_FIGURES = (
    rf"\d{{1,4}}(?:[.-]\d{{1,4}}|[A-Za-z]{{1,2}}\d{{1,4}})*(?:{_INSERTED})?\+*(?:\((?:[a-z]|[ivx]+|\d\d?)\))*"
)
_LETTERS = (
    rf"(?:{ROMAN}|[A-Z]{{1,2}})(?:[.-]?\d{{1,4}}[a-z]?)+\+*|{ROMAN}(?:[a-h]| bis| ter)?|[ivx]+"
    r"|[A-Za-zА-Яа-яΑ-Ωα-ω]"
)
_NUMBER = rf"(?P<number>{_FIGURES}|{_LETTERS})(?:\.?[º°ª]|(?<=1)er)?(?![^\W_]|[/'’%]|[.,:]\d|\.\w\.)"
_MARK = r"(?:[\u0331\u0332]|[*†](?=\. ))?(?P<mark>(?:(?! [–-]\.?\d| \.+\w) ?[.:)\]|,、．：，）–—-])*)\s*"
"""A number may be underlined or starred. The sign of "-1" and the stop of ".5" belong to the text."""
_ORNAMENT = r"(?:(?::\w+:|[^\w\s(\[{<§\"'“„«$€£]+) ?){0,2}"
_WORD = r"(?P<word>(?:[^\W\d_]+-)?[^\W\d_]{2,}|§+)[ .:–—-]{0,4}(?:(?:#|N[or]\.|[Nn] ?[°º]|№) ?)?"
_IDEOGRAPHS = r"[\d一二三四五六七八九十百零]+"
_PATTERNS = (
    re.compile(
        rf"{_ORNAMENT}(?P<prefix>[第제]) ?(?P<number>{_IDEOGRAPHS}) ?(?P<word>[^\W\d_])"
        rf"(?P<after>[の之의]{_IDEOGRAPHS})?{_MARK}"
    ),
    re.compile(rf"{_ORNAMENT}(?P<number>\d{{1,4}}(?: ?[a-z])?)\.? ?(?P<word>§)(?! ?\d){_MARK}"),
    re.compile(rf"{_ORNAMENT}(?P<word>)[(\[（]?{_NUMBER}{_MARK}"),
    re.compile(rf"(?P<word>)[（(]?(?P<number>{_IDEOGRAPHS})(?=[、）)．]){_MARK}"),
    re.compile(rf"{_ORNAMENT}{_WORD}(?<![^\W\d_](?=[^\W\d_])){_NUMBER}{_MARK}"),
)
_SPELT = re.compile(
    rf"{_ORNAMENT}(?P<word>[^\W\d_]{{3,}})\.? (?P<number>[^\W\d_]{{3,}}(?:[ -][^\W\d_]+){{0,2}}?)"
    rf"(?= ?[.:–—]| -|$){_MARK}"
)
_WORD_AFTER = regex.compile(r"([^\W\d_]{2,})(?: ?[.:–—-]+(?!\S)|$|(?= [^\s\p{Ll}]))\s*")
_LOOK_ALIKES = re.compile(r"(?<!\w)(?:[IVXLІХΙΧⅠ-Ⅿ]+|(?!^Il )[IVX]+l+)(?=[.:)]| |$)")
"""An Italian sentence may open with "Il"."""
_LONGEST = 60


class Label(NamedTuple):
    word: str
    """Such as "article", in lower case. It may be empty."""
    number: str
    mark: str
    """The punctuation after the number."""
    end: int
    """Where the rest of the line begins."""
    is_spelt: bool = False
    is_word_after: bool = False
    prefix: str = ""
    """In Chinese, Japanese and Korean the number stands between this and the word."""

    @property
    def depth(self) -> int:
        """1 for "4", "4.0" and "Article 4a", and 2 for "4.1" and "B2"."""
        return 1 if self.is_spelt or self.prefix else _depth(self.number, bool(self.word))


@lru_cache(maxsize=8192)
def _depth(number: str, has_word: bool) -> int:
    number = number.removesuffix(".0")
    number = re.sub(r"(?<=\w)[ -]?(?:bis|ter|quater|[^\W\d])$", "", number) if has_word else number
    return max(len(re.findall(r"\d+|[^\W\d]+|\+", number)), 1)


@lru_cache(maxsize=8192)
def stem_of(word: str) -> str:
    """How any spelling of it begins, so that "Art." and "Artículo" count together."""
    return _unaccented(word)[:3]


def _unaccented(word: str) -> str:
    return "".join(each for each in unicodedata.normalize("NFKD", word) if not unicodedata.combining(each))


_KNOWN_WORDS = {_unaccented(word): word for word in NUMBERING_WORDS}
"""Capitals are often typed without their accents."""


@lru_cache(maxsize=32768)
def label_of(text: str) -> Label | None:
    opening = re.sub(r"\s", " ", text[:_LONGEST])
    latin = _LOOK_ALIKES.sub(lambda numeral: in_latin(numeral[0]), opening, count=1)
    for pattern in _PATTERNS:
        if (match := pattern.match(latin)) and not _is_a_word(match):
            word, end = match["word"].casefold(), match.end() + len(opening) - len(latin)
            number = re.sub(r"(?<=\d)\.?[º°ªo]\b|°" if word else r"(?<=\d)\.?[ºª]$", "", match["number"])
            after, prefix = (match.groupdict().get(name) or "" for name in ("after", "prefix"))
            return Label(word, number + after, match["mark"].strip(), end, prefix=prefix)
    # Nothing shows that such numbers count, so the word must be known. "The Chair shall:" has the same form.
    if (match := _SPELT.match(opening)) and (
        known := _KNOWN_WORDS.get(_unaccented(match["word"].casefold()))
    ):
        return Label(known, match["number"], match["mark"].strip(), match.end(), True)
    return None


def with_word_after(label: Label, text: str) -> Label | None:
    """As it would be if the next word were the one that counts, as in "1. Abschnitt: Name" and "1 luku Nimi"."""
    is_plain = not label.word and label.number.isalnum() and not label.number.islower()
    match = _WORD_AFTER.match(text, label.end) if is_plain else None
    if not match or (match[1][0].isupper() and match[0].rstrip() == match[1] and match.end() < len(text)):
        return None
    return label._replace(word=match[1].casefold(), mark=".", end=match.end(), is_word_after=True)


def with_inner_label(label: Label, text: str) -> Label | None:
    """As it would be if the next label were part of it, so that "Article 4, Section 2" is 4.2."""
    inner = label_of(text[label.end :]) if label.word else None
    if not inner or inner.word in ("", label.word) or inner.is_spelt:
        return None
    return label._replace(number=f"{label.number}.{inner.number}", mark=inner.mark, end=label.end + inner.end)


def after_list_mark(label: Label, text: str) -> Label | None:
    """The number of a clause or an article that follows it, if it is only a list's."""
    own = label_of(text[label.end :]) if label.mark and not label.word and label.depth == 1 else None
    is_cited = own and not own.is_spelt and (own.word in NUMBERING_WORDS or (own.depth > 1 and not own.word))
    return own._replace(end=label.end + own.end) if own and is_cited else None


def _is_a_word(match: re.Match[str]) -> bool:
    """As "A", "If" and the start of "K-State" are, unless something marks them as numbers."""
    number, word, rest = match["number"], match["word"], match.string[match.end() :]
    if not number.isalpha() or number.isnumeric():
        return False
    if not word and (
        match[0].endswith("-") or not (number.isupper() or number.islower() or match["mark"] == ".")
    ):
        return True
    if word.casefold() in NUMBERING_WORDS and number.isupper():
        return False
    is_numeral = number.isupper() and (word or len(number) > 1 or number in "IVX") and not rest[:1].islower()
    return not (match["mark"].strip(" ,") or is_numeral or (word and len(number) > 2))
