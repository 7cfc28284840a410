"""Which lines are headings, whether or not the document marks them as such."""

import re
from collections.abc import Sequence
from functools import lru_cache

from statutebook.documents.lines import BLANK, Line
from statutebook.rulebooks.captions import Words, heading_caption
from statutebook.rulebooks.levels.labels import label_of
from statutebook.rulebooks.outline import UNMARKED
from statutebook.rulebooks.vocabulary import (
    CONTENTS,
    STANDING_FIELDS,
    mutabilities_in,
    mutability,
    mutability_by_answer,
)
from statutebook.text.inline import BOLD
from statutebook.text.tokens import words

BULLET = re.compile(r"[*+•◦▪-] +")

_SENTENCE = re.compile(r"[a-z]{3}\. |\b(?:shall|must|may|will)\b|[.,;:!]$|[。，；]")
_LONGEST_CAPTION = 100
_MOST_WORDS_IN_A_CAPTION = 12
_WIDEST_MARGIN = 3
_A_SMALL_WORD = 3


def without_bullet(text: str) -> str:
    return text[bullet.end() :] if (bullet := BULLET.match(text)) else text


@lru_cache(maxsize=8192)
def word_count(text: str) -> float:
    """A script without spaces takes two or three characters to a word."""
    return max(len(text.split()), len(words(text)) / 3)


@lru_cache(maxsize=8192)
def reads_as_title(text: str) -> bool:
    """A few words that neither end a sentence nor break off in one."""
    is_short = len(text) <= _LONGEST_CAPTION and 0 < word_count(text) <= _MOST_WORDS_IN_A_CAPTION
    return is_short and not text[0].islower() and not _SENTENCE.search(text)


def has_verb(text: str) -> bool:
    """Such a line is a title only if a blank line and then a text follow it."""
    return bool(re.search(r" (?:is|are|has|have)\b", text))


def leads_within(line: Line) -> bool:
    """Whether all its words are a link to another place in the document."""
    return all(span.link.startswith("#") for span in line.text.spans)


def heading_levels(lines: Sequence[Line], counting: Words) -> dict[int, int]:
    """By the index of each line that is a heading. One inside a quotation or a nested list is only text.

    A short line on its own is a heading too if it says what it is, as "Article II" and "Mutable Rules" do. In a
    document with no marked headings but its title, it is enough that the line is bold or in capitals.
    """
    levels = {
        index: line.heading.level
        for index, line in enumerate(lines)
        if line.heading
        and not (line.is_quoted or _is_a_paragraph(line))
        and len(line.margin) <= _WIDEST_MARGIN
    }
    has_headings = len(levels) > 1
    for index, (above, line, below) in enumerate(
        zip([BLANK, *lines], lines, [*lines[1:], BLANK], strict=False)
    ):
        if line.kind != "text" or len(text := line.shown) > _LONGEST_CAPTION or line.is_quoted or not text:
            continue
        begins_paragraph = (
            above.is_filler
            or index - 1 in levels
            or (line.text.typed is None and len(line.margin) < len(above.margin))
            or (text.isupper() and heading_caption(text, counting).has_counting_word)
        )
        if begins_paragraph and _is_caption(line, below.shown, has_headings, counting):
            levels[index] = UNMARKED
    return levels


def _is_a_paragraph(heading: Line) -> bool:
    """People mark whole sentences as headings for the look of them."""
    is_named = heading.heading and (heading.heading.label or heading.heading.anchor)
    is_long = len(heading.shown) > _LONGEST_CAPTION and heading.shown.endswith(".")
    return is_long and not (is_named or label_of(heading.shown))


@lru_cache(maxsize=8192)
def is_in_capitals(text: str) -> bool:
    """A word such as "and" may be left small between two others."""
    every = text.split()
    small = [word for word in every[1:-1] if word.islower() and len(word) <= _A_SMALL_WORD]
    letters = [each for word in every if word not in small[:1] for each in word if each.isalpha()]
    return bool(letters) and all(map(str.isupper, letters))


def stands_out(line: Line) -> bool:
    """Whether it is all bold, or all in capitals."""
    return is_in_capitals(line.shown) or all(
        BOLD in span.style for span in line.text.spans if span.text.strip(": ")
    )


def _is_caption(line: Line, below: str, has_headings: bool, counting: Words) -> bool:
    text = line.shown
    if BULLET.match(text) or leads_within(line) or below[:1].islower():
        return False
    caption = heading_caption(text, counting)
    if caption.number:
        is_shouted = not (has_headings or caption.word) and caption.is_set_off and text.isupper()
        is_division = (caption.has_counting_word or is_shouted) and not caption.names_a_rule
        title = (caption.title or "") + ":" * text.endswith(":")
        is_title = not caption.title or reads_as_title(
            title[0].upper() + title[1:] if caption.is_set_off else title
        )
        # The first line of a wrapped section can look like a title, and runs to the margin.
        is_whole = not below or len(text) < _LONGEST_CAPTION / 2 or text.isupper()
        return is_division and is_title and is_whole and not has_verb(text)
    name = caption.whole.removesuffix(":")
    if not reads_as_title(name):
        return False
    field, _, value = name.partition(": ")
    if (value and field.casefold() in STANDING_FIELDS) or mutability_by_answer(field, value) is not None:
        return False  # "Status: Immutable" is a field of the rule above it.
    if "=" in name and mutabilities_in(name):
        return False  # "🔒 = immutable" is a legend.
    if (" " in name and mutability(name) is not None) or (CONTENTS.fullmatch(name) and not has_headings):
        return True
    return not has_headings and not below.isupper() and stands_out(line)
