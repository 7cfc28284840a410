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
from statutebook.rulebooks.levels.labels import Label, label_of
from statutebook.rulebooks.numerals import SPELT
from statutebook.rulebooks.vocabulary import (
    NUMBERING_WORDS,
    RULE_WORDS,
    is_notice_of_repeal,
    is_out_of_force,
    mutabilities_in,
    mutability,
)
from statutebook.text.inline import CODE, RAISED, STRUCK
from statutebook.text.tokens import words

Words = frozenset[str]
"""Those by which a document counts its parts, in lower case."""

LONGEST_NUMBER = 100
NUMBER = r"\d{1,9}(?:[A-Za-z]{1,2}\d{1,6}|[.-]\d{1,6}){0,11}[a-z]?"
_ODD_NAMES = (
    re.compile(
        rf"(?:(?P<word>[^\W\d_]{{2,}}) ?)?#?(?P<number>{NUMBER}(?=/)|(?=\d{{5}}){NUMBER})"
        r"(?:/\d+)?(?P<mark> ?[.:)|–—-]*)(?:\s+|$|(?<=[.:)])(?=[^\W\d_]{2}))"
    ),
    re.compile(r"[\[(<{'\"‘“«]+(?P<word>)(?P<number>\d{3,9})\.?(?P<mark>[\])>}'\"’”»]+[.:]?)\s+"),
    re.compile(r"(?P<word>Rule) (?P<number>[^\sA-Za-z:#\d][^\sA-Za-z:]{0,11})(?P<mark>:|$)\s*"),
)
"""A game's rule may have a name that no count would have, such as 101/2 in its second revision, "[101]" or π."""
IN_BRACKETS = re.compile(r"[(（【](?![a-z\d]{1,3}\)|[A-Z]\)|[IVX]+\))([^()（）]{2,80})[)）】]")
_REMARK = re.compile(r"\s*[(\[]([^()\[\]]*)[)\]]")
_SHORTCODE = re.compile(r"^(?::[a-z\d_+-]+: +)+|(?: +:[a-z\d_+-]+:)+$")
"""A forge shows it as an emoji, which only adorns a title."""
_STAMP = re.compile(r"(?: [^\w\s&/+]+)+ (\w+)\.?$")
"""A word that a dash or a sign sets apart at the end of a title."""
_POWER = re.compile(r"(?i)(?:power|strength)\s*[=:]?\s*([\d./]+)")
_FORMERLY = re.compile(r"(?i)(?:formerly|previously|was|replaces) (?:rules? )?(\d[\d./]*)")
_LAST_CHANGED = re.compile(
    r"(?i)(?:amended|enacted|transmuted|renumbered) (?:by|in) (?:proposal |turn |round )?#?\d+"
)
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
    if (label := label_of(caption.whole)) and label.prefix:
        return caption.whole[: caption.whole.casefold().index(label.word) + 1]
    return f"{caption.word.title()} {caption.number}"


def opening_caption(text: str, counting: Words = NUMBERING_WORDS) -> tuple[Caption, str] | None:
    """The numbered caption with which `text` opens, and the words that follow it."""
    if not (label := _label_or_name(text)):
        return None
    number, word, after = label.number, label.word, text[label.end :]
    caption, rest = with_opening_remarks(Caption(number, word, has_counting_word=word in counting), after)
    is_set_off = label.mark not in ("", ",") or bool(label.prefix) or not rest or rest != after
    if number.isalpha() and not (caption.has_counting_word or (label.mark and not word)):
        return None  # "A fair vote", "Plan B"
    return replace(caption, is_set_off=is_set_off), rest


def _label_or_name(text: str) -> Label | None:
    """Alone, a label must look like no item, value or title, as "(a)", "Ayes: 2" and "Rule Changes" do."""
    if name := next(filter(None, (pattern.match(text) for pattern in _ODD_NAMES)), None):
        return Label((name["word"] or "").casefold(), name["number"], name["mark"].strip(), name.end())
    if not (label := label_of(text)):
        return None
    if label.is_spelt:
        return label if re.fullmatch(SPELT, label.number.casefold()) else None
    before = text[: label.end].rpartition(label.number)[0]
    is_item = label.number[0].islower() or text[0] in "([（"
    is_a_value = (
        before.rstrip().endswith((":", "-", "–", "—")) if label.word else before.endswith((*"+-–<>~",))
    )
    if label.prefix:
        is_in_a_word = text[label.end - 1].isalnum() and text[label.end :][:1].isalnum()
    else:
        is_hyphenated = not label.word and text[: label.end].endswith(f"{label.number}-")
        is_in_a_word = is_hyphenated or (before[-1:].isalpha() and label.word not in RULE_WORDS)
    return None if is_item or is_a_value or is_in_a_word else label


@lru_cache(maxsize=8192)
def heading_caption(heading: str, counting: Words = NUMBERING_WORDS) -> Caption:
    whole = " ".join(heading.strip("~").split())
    caption, rest = opening_caption(whole, counting) or (Caption(), whole)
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
    """A title has no styles, so struck words leave it, and raised digits become those characters.

    A last word such as "Immutable" that is set as code becomes a remark in brackets.
    """
    pieces = [
        " "
        if STRUCK in span.style
        else span.text.translate(_SUPERSCRIPT)
        if RAISED in span.style
        else span.text
        for span in text.spans
    ]
    if pieces[1:] and CODE in text.spans[-1].style and with_mark(Caption(), pieces[-1]):
        pieces[-1] = f"({pieces[-1]})"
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
    """Remarks in brackets that give the rule's standing are taken out of it, and so are brackets around it all."""
    for remark in _REMARK.finditer(title):
        if remarked := _remarked(caption, remark[1]):
            caption, title = remarked, title.replace(remark[0], "")
    title = _SHORTCODE.sub("", title.strip(" ")) or title
    title = re.sub(r"^(?:[,-] |-(?=[^\W\d]))", "", title.strip(" :–—·"))
    stamp = _STAMP.search(title)
    if stamp and not mutabilities_in(title[: stamp.start()]) and (marked := with_mark(caption, stamp[1])):
        caption, title = marked, title[: stamp.start()]
    bracketed = IN_BRACKETS.fullmatch(title) if caption.number else None
    return replace(caption, title=bracketed[1] if bracketed else title or caption.title)


def with_mark(caption: Caption, text: str) -> Caption | None:
    """None unless the text is one word that can only be a rule's standing, such as "Immutable" or "Repealed"."""
    if len(text.split()) > 2 or sum(map(_is_visible, text.split())) != 1:
        return None
    if (mutable := mutability(text)) is not None:
        return replace(caption, mutable=mutable)
    return replace(caption, in_force=False) if is_notice_of_repeal(text) else None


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
