"""The number with which a line opens, and the title and text that follow it."""

import re
from dataclasses import replace
from itertools import takewhile
from typing import NamedTuple

import regex

from statutebook.documents.lines import Line
from statutebook.documents.markdown.typed import rest_of, typed_text
from statutebook.documents.model import Text
from statutebook.documents.writing import markdown_of
from statutebook.rulebooks.captions import (
    LONGEST_NUMBER,
    Caption,
    Words,
    heading_caption,
    opening_caption,
    slug,
    title_of,
    with_opening_remarks,
    with_title,
)
from statutebook.rulebooks.outline import Form
from statutebook.rulebooks.outlining.headings import BULLET
from statutebook.text.inline import BOLD, CODE, ITALIC, RAISED, STRUCK

PATTERNED = "(pattern)"
"""Stands as the word of a caption that the user's own pattern found."""

_TITLE_IN_BRACKETS = re.compile(r"\(([^()]{1,80})\)([:.]\s*|$)")
_STOP = re.compile(r"([.:]?)\s*")
_BEFORE_A_TITLE = re.compile(r"[–—-]?\s*")
_AFTER_A_TITLE = regex.compile(r"\s*$|[.:]\s*|\s+(?=[^\s\p{Ll}])")
_DASH = re.compile(r"(?:(?:—|–(?!\.?\d))\s*|- +)?")
LONGEST_EMPHASIS = 200


class Opening(NamedTuple):
    form: Form
    caption: Caption
    lead: Text = Text()
    """The text that follows the caption."""


def lead_of(line: Line, text: Text) -> tuple[Line, ...]:
    """`text` is what follows the line's caption."""
    return (Line("text", text, is_broken=line.is_broken),) if text.spans else ()


def numbered_opening(line: Line, counting: Words) -> Opening | None:
    text = line.text
    bullet = BULLET.match(text.shown)
    start = bullet.end() if bullet else 0
    first = next((span for span in rest_of(text._replace(typed=None), start).spans if span.text), None)
    if first is None or CODE in first.style or RAISED in first.style:
        return None
    # A link is a citation or a line of the contents, unless it is only a rule's own number.
    if first.link and not (len(first.text) > 2 and first.text.isdecimal()):
        return None
    bold, italic = _emphasised(text, start, BOLD), _emphasised(text, start, ITALIC)
    if bold or (italic and heading_caption(title_of(italic), counting).has_counting_word):
        opening = _emphasised_opening(text, start, bold or italic or Text(), counting)
    else:
        opening = _plain_opening(line, start, "item" if bullet else "plain", counting)
    if opening and STRUCK in first.style:
        return opening._replace(caption=replace(opening.caption, in_force=False))
    return opening


def patterned_opening(line: Line, pattern: str) -> Opening | None:
    """The user's pattern may be written for the line's Markdown, or for the words that it shows."""
    written = markdown_of([line._replace(is_broken=False)]).partition("\n")[0]
    readings = (written, written.lstrip("# "), line.shown) if line.heading else (written, line.shown)
    if not (match := next(filter(None, (re.match(pattern, each) for each in readings)), None)):
        return None
    groups, rest = match.groupdict(), typed_text(match.string[match.end() :].lstrip(" .:–—"))
    title = title_of(typed_text(groups["title"]) if groups.get("title") else rest if line.heading else Text())
    number = groups.get("number") or (slug(title) if "title" in groups else match[1]) or ""
    caption = with_title(Caption(" ".join(number[:LONGEST_NUMBER].split()), PATTERNED, True), title)
    if not caption.number:
        return None
    if line.heading and not groups.get("title"):
        return Opening("heading", caption)
    if line.shown.endswith(rest.shown):
        rest = rest_of(line.text, len(line.shown) - len(rest.shown))
    return _with_emphasised_title("heading" if line.heading else "plain", caption, rest, 0)


def _emphasised(text: Text, start: int, style: str) -> Text | None:
    """The words from `start` on that are in this style, unless they are too many for a caption."""
    if not any(style in span.style for span in text.spans):
        return None
    spans = rest_of(text._replace(typed=None), start).spans
    run = Text.of(takewhile(lambda span: style in span.style, spans))
    return run if 0 < len(run.shown) <= LONGEST_EMPHASIS else None


def _emphasised_opening(text: Text, start: int, run: Text, counting: Words) -> Opening | None:
    caption = heading_caption(run.shown if STRUCK in run.spans[0].style else title_of(run), counting)
    stop = _STOP.match(text.shown, start + len(run.shown))
    assert stop
    following = f"{caption.whole.removeprefix(caption.number)} {text.shown[stop.start() :]}".lstrip()
    is_sentence = caption.whole.startswith(caption.number) and following[:1].islower()
    if not caption.number or is_sentence:
        return None  # "200 points are due", with the sum in bold.
    titled = replace(caption, title=(caption.title or "").rstrip(".") or None)
    return _with_emphasised_title("bold", titled, text, stop.end())


def _plain_opening(line: Line, start: int, form: Form, counting: Words) -> Opening | None:
    shown = line.shown
    if not (found := opening_caption(shown[start:], counting)):
        return None
    caption, rest = found
    title = _TITLE_IN_BRACKETS.match(rest) if caption.has_counting_word else None
    # With nothing after the brackets, only the number of a revision shows that it is no citation.
    if title and (title[2] or (form != "item" and f"{caption.number}/" in shown)):
        caption, rest = replace(with_title(caption, title[1]), is_set_off=True), rest[title.end() :]
    opens_sentence = (caption.is_compound or caption.has_counting_word) and rest[:1].isupper()
    says_more = (
        rest or caption.word or caption.number == shown or not caption.in_force or line.kind == "label"
    )
    if (caption.is_set_off or opens_sentence) and says_more:
        return _with_emphasised_title(form, caption, line.text, len(shown) - len(rest))
    return None


def _with_emphasised_title(form: Form, caption: Caption, text: Text, start: int) -> Opening:
    shown = text.shown
    caption, rest = with_opening_remarks(caption, shown[start:])
    first = len(shown) - len(_BEFORE_A_TITLE.sub("", rest, 1))
    title = None if caption.title else _emphasised(text, first, BOLD) or _emphasised(text, first, ITALIC)
    if title and (end := _AFTER_A_TITLE.match(shown, first + len(title.shown))):
        titled = with_title(caption, title_of(title).removesuffix("."))
        caption, rest = with_opening_remarks(titled, shown[end.end() :])
    return Opening(form, caption, rest_of(text, len(shown) - len(without_dash(rest))))


def without_dash(text: str) -> str:
    """Takes off a dash that only parts it from what stands before. The minus of "-5" stays."""
    return _DASH.sub("", text, 1)
