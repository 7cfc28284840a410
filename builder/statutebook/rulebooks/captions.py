"""What opens a rule or a section: its number, its title, and any remark on its standing."""

import re
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

from statutebook.documents.lines import Line
from statutebook.documents.model import Text
from statutebook.events import Number
from statutebook.events.values import parse_number
from statutebook.rulebooks.addresses import AddressRemover
from statutebook.rulebooks.numerals import ROMAN, SPELT
from statutebook.rulebooks.vocabulary import (
    NUMBERING_WORDS,
    RULE_WORDS,
    is_out_of_force,
    mutability,
)
from statutebook.text.inline import RAISED, STRUCK
from statutebook.text.tokens import words

Words = frozenset[str]
"""Those by which a document counts its parts, in lower case."""

LONGEST_NUMBER = 100
NUMBER = r"\d{1,9}(?:[A-Za-z]{1,2}\d{1,6}|[.-]\d{1,6}){0,11}[a-z]?"
_LETTERED = r"[A-Z]{1,2}(?:[.-]?\d{1,6}[a-z]?){1,5}|\d{1,4}[A-Z](?=[.:]?(?: [A-Z(]|$))"
_BRACKETED = r"\d{1,9}(?:\.\d{1,6}){1,5}(?:\((?:[a-z]|[ivx]{2,4}|\d\d?)\)){1,3}"
_NUMBERED = re.compile(
    rf"(?:(?P<word>(?:[^\W\d_]+-)?[^\W\d_]{{2,}}\.? |[^\W\d_]{{3,}}\.(?=\d)|§ ?"
    rf"|(?i:{'|'.join(sorted(RULE_WORDS))})(?=\d)))?"
    r"(?:# ?|No\. ?|№ ?)?"
    rf"(?P<number>(?(word)\d{{1,9}}(?=o\b)|(?!))|{_BRACKETED}|(?:{NUMBER}|{_LETTERED})(?:[ -](?:bis|ter|quater)\b|\+*)"
    rf"|(?(word){ROMAN}(?:[a-h]| bis| ter)\b|(?!))|(?:{ROMAN}|[A-Z])(?:\.\d{{1,6}}){{0,5}}|(?(word)(?i:{SPELT})|(?!)))"
    r"(?:/\d+|\.?[º°ª]|(?<=\d)o|(?<=1)er)?"
    r"(?![^\W_]|[/'’%]|[.,-](?![^\W\d_]{2})\w)"
    r"(?P<mark> ?[.:)|–—-]+(?!\S)|[.:)](?=[^\W\d_]{2})|(?(word)-|(?!))| ?[、．：]|(?=[—–]))?[\s—–]*(?P<rest>.*)"
)
_ENCLOSED = re.compile(
    r"[第제] ?(?P<number>[\d一二三四五六七八九十百]+) ?(?P<word>[^\W\d_])"
    r"(?P<mark>\s*[，、：:]|\s|(?=[（(])|$)\s*(?P<rest>.*)"
)
"""In Chinese, Japanese and Korean the number stands between a prefix and the word."""
_OTHERWISE_NUMBERED = (
    re.compile(r"(?P<number>\d{1,4}(?: ?[a-z])?)\.? ?(?P<word>§)(?! ?\d)(?P<mark>\.?)\s*(?P<rest>.*)"),
    re.compile(r"(?P<word>)[\[(<{'\"‘“«]+(?P<number>\d{3,9})\.?[\])>}'\"’”»]+(?P<mark>[.:]?)\s+(?P<rest>.*)"),
    # Players give rules such numbers as -1 and π.
    re.compile(r"(?P<word>Rule) (?P<number>[^\sA-Za-z:#\d][^\sA-Za-z:]{0,11})(?P<mark>:|$)\s*(?P<rest>.*)"),
    re.compile(r"(?P<word>)(?P<number>[一二三四五六七八九十]+)(?P<mark>、)\s*(?P<rest>.*)"),
    _ENCLOSED,
)
_REMARK = re.compile(r"\s*[(\[]([^()\[\]]*)[)\]]")
_POWER = re.compile(r"(?i)(?:power|strength)\s*[=:]?\s*([\d./]+)")
_FORMERLY = re.compile(r"(?i)(?:formerly|previously|was) (?:rules? )?(\d[\d./]*)")
_LAST_CHANGED = re.compile(
    r"(?i)(?:amended|enacted|transmuted|renumbered) (?:by|in) (?:proposal |turn |round )?#?\d+"
)
_ORNAMENT = re.compile(r"^(?:[\u2190-\u2bff\ufe0f\u200d\U0001f000-\U0001faff]+|:\w+:|[/=>|]{2,} ) ?")
_SUPERSCRIPT = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")


@dataclass(frozen=True)
class Caption:
    number: str = ""
    word: str = ""
    """What stands before the number, such as "rule", in lower case."""
    is_set_off: bool = False
    """Punctuation or the end of the line follows the number, so that it is not part of a sentence."""
    title: str | None = None
    whole: str = ""
    """All the words of a heading."""
    anchor: str | None = None
    mutable: bool | None = None
    power: Number | None = None
    in_force: bool = True
    former_numbers: tuple[str, ...] = ()
    has_counting_word: bool = False
    """Its word is one by which the document counts its parts, and not just the start of a title."""

    @cached_property
    def names_a_rule(self) -> bool:
        """Whether this is plainly a rule's number. Chapters and list items count from 1, and rules from 101."""
        is_unworded = not self.word or (self.has_counting_word and self.word not in NUMBERING_WORDS)
        return self.word in RULE_WORDS or (is_unworded and is_rule_number(self.number))

    @cached_property
    def is_compound(self) -> bool:
        """As "3.1" and "1e" are, which say what they belong to."""
        return (
            len(self.number) > 1
            and not self.number.replace("-", "").replace(" ", "").isalpha()
            and not self.number.isdecimal()
        )


@lru_cache(maxsize=8192)
def is_rule_number(number: str) -> bool:
    return bool(re.fullmatch(r"\d{3,}[a-z]?", number))


def with_its_word(caption: Caption) -> str:
    """Its number as it is cited where the word must stay, such as "Chapter 2"."""
    enclosed = _ENCLOSED.match(caption.whole)
    return caption.whole[: enclosed.end("word")] if enclosed else f"{caption.word.title()} {caption.number}"


def opening_caption(text: str, counting: Words = NUMBERING_WORDS) -> tuple[Caption, str] | None:
    """The numbered caption with which `text` opens, and the words that follow it."""
    matches = (pattern.fullmatch(text) for pattern in (*_OTHERWISE_NUMBERED, _NUMBERED))
    if not (match := next(filter(None, matches), None)):
        return None
    number, word = match["number"], (match["word"] or "").casefold().rstrip(". ")
    caption, rest = Caption(number, word, has_counting_word=word in counting), match["rest"]
    caption, rest = with_opening_remarks(caption, rest)
    is_set_off = match["mark"] is not None or not rest or rest != match["rest"]
    if number.isalpha() and not (caption.has_counting_word or (match["mark"] and not word)):
        return None  # "A fair vote", "Plan B"
    return replace(caption, is_set_off=is_set_off), rest


@lru_cache(maxsize=8192)
def heading_caption(heading: str, counting: Words = NUMBERING_WORDS) -> Caption:
    whole = " ".join(heading.strip("~").split())
    caption, rest = opening_caption(_ORNAMENT.sub("", whole), counting) or (Caption(), whole)
    return replace(with_title(caption, rest), whole=whole)


@lru_cache(maxsize=8192)
def line_caption(line: Line, counting: Words = NUMBERING_WORDS) -> Caption:
    """That of a line that is a heading. One whose number or whole title is struck out is no longer in force."""
    caption, whole = heading_caption(title_of(line.text), counting), heading_caption(line.shown, counting)
    is_struck = STRUCK in next((span.style for span in line.text.spans if span.text), "")
    if is_struck and not caption.number and (whole.number or not caption.title):
        caption = replace(whole, in_force=False)
    anchor = line.heading.anchor if line.heading else None
    # A made-up anchor changes with the title, so the number is the better name.
    if (
        line.heading
        and line.heading.may_be_made_up
        and caption.number
        and words(anchor or "") == words(caption.whole)
    ):
        anchor = None
    return replace(caption, anchor=anchor and anchor[:LONGEST_NUMBER])


def title_of(text: Text) -> str:
    """A title has no styles, so struck words leave it, and raised digits become those characters."""
    pieces = (
        " "
        if STRUCK in span.style
        else span.text.translate(_SUPERSCRIPT)
        if RAISED in span.style
        else span.text
        for span in text.spans
    )
    return " ".join("".join(pieces).split())


def without_number(caption: Caption) -> Caption:
    """For a heading whose number turns out to be part of its title, as in "Proposal 15"."""
    return (
        with_title(replace(caption, number="", word="", has_counting_word=False), caption.whole)
        if caption.number
        else caption
    )


@lru_cache(maxsize=8192)
def with_title(caption: Caption, title: str) -> Caption:
    """Remarks in brackets that give the rule's standing are taken out of it."""
    for remark in _REMARK.finditer(title):
        if remarked := _remarked(caption, remark[1]):
            caption, title = remarked, title.replace(remark[0], "")
    return replace(
        caption, title=re.sub(r"^(?:[,-] |-(?=[^\W\d]))", "", title.strip(" :–—")) or caption.title
    )


def with_opening_remarks(caption: Caption, text: str) -> tuple[Caption, str]:
    while (remark := _REMARK.match(text)) and (remarked := _remarked(caption, remark[1])):
        caption, text = remarked, text[remark.end() :].lstrip(" .:").removeprefix("- ")
    return caption, text


def amount(value: object) -> Number | None:
    with suppress(ValueError):
        return parse_number(value)
    return None


@lru_cache(maxsize=8192)
def slug(title: str) -> str:
    return "-".join(filter(_is_visible, words(AddressRemover()(title))))[:LONGEST_NUMBER]


def _is_visible(word: str) -> bool:
    """An emoji may leave behind the mark that chooses its colours."""
    return any(map(str.isalnum, word))


def _remarked(caption: Caption, remark: str) -> Caption | None:
    """None where the remark says nothing of the rule's standing or its history."""
    remarked = None
    for part in re.split("[,;]", remark):
        if power := _POWER.fullmatch(part.strip()):
            remarked = replace(remarked or caption, power=amount(power[1]))
        elif (mutable := mutability(part)) is not None:
            remarked = replace(remarked or caption, mutable=mutable)
        elif is_out_of_force(part):
            remarked = replace(remarked or caption, in_force=False)
        elif former := _FORMERLY.fullmatch(part.strip()):
            remarked = replace(remarked or caption, former_numbers=tuple(former[1].split("/")))
        elif _LAST_CHANGED.fullmatch(part.strip()):
            remarked = remarked or caption
    return remarked
