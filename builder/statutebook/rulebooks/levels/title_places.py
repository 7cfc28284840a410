"""Where one part could have its title: after its number, or on the line below or above."""

import re
from itertools import takewhile
from typing import NamedTuple

import regex

from statutebook.documents.lines import Line
from statutebook.documents.markdown.typed import rest_of, start_of
from statutebook.documents.model import Text
from statutebook.rulebooks.captions import IN_BRACKETS, title_of
from statutebook.rulebooks.levels.counts import begins
from statutebook.rulebooks.levels.layout import Layout
from statutebook.rulebooks.levels.starts import SENTENCE_ENDS, Start
from statutebook.rulebooks.outlining.headings import has_verb, reads_as_title, stands_out, word_count
from statutebook.rulebooks.outlining.openings import LONGEST_EMPHASIS
from statutebook.text.inline import BOLD, ITALIC, UNDERLINED

A_FEW_WORDS = 4
_BEFORE_A_STOP = re.compile(r".+?(?=(?<!\b\w)[.:](?:\s(?!\d\d|\d[^.)])|$)|：)")
_BEFORE_A_DASH = re.compile(r".+?(?= [–—-] |—)")
_AFTER_A_TITLE = regex.compile(r"[.:：]?(?:\s*$|\s*[–—]\s*|\s+-\s+|(?<=[.:：）】])\s*|\s+(?=[^\s\p{Ll}]))")
_ITEM = re.compile(r"\(?\w{1,3}[.)] |[*+•-] ")
_SHORT_LINE = 55
_A_SMALL_WORD = 4
"""In letters."""


class Title(NamedTuple):
    words: str
    lead: Text = Text()
    """What is left of the part's first line."""
    line: int | None = None
    """The index of its own line, if it has one."""


def marked_title(start: Start, layout: Layout) -> Title | None:
    """The rest of a heading, or the words that are emphasised after the number."""
    if start.level:
        return Title(title_of(start.lead)) if start.lead.spans else None
    title, below = emphasised_title(start.lead), layout.line(start.index + 1)
    is_wrapped = below.shown[:1].islower() or (
        len(start.line.shown) > _SHORT_LINE and emphasised_title(below.text)
    )
    return None if title and is_wrapped and not title.lead.spans else title


def unmarked_title(start: Start, layout: Layout) -> Title | None:
    return _whole_line(start, layout) or _first_phrase(start, layout) or _line_below(start, layout)


def title_above(start: Start, layout: Layout) -> Title | None:
    index = layout.above(start.index)
    home, before = layout.home(index), layout.line(index - 1)
    follows_a_title = home and home.index == index - 1 and home.title and not home.lead.spans
    is_apart = (
        index in layout.starts
        or before.kind != "text"
        or before.shown.endswith(SENTENCE_ENDS)
        or follows_a_title
    )
    if not (is_apart and _is_free_title(index, layout)) or (home and index in home.others):
        return None
    return Title(title_of(layout.line(index).text), start.lead, index)


def run_in_title(line: Line) -> Title | None:
    """Words in emphasised capitals with which a paragraph opens."""
    title = emphasised_title(line.text) if line.kind == "text" else None
    is_title = title and title.lead.spans and title.words.isupper() and reads_as_title(title.words)
    return title if is_title else None


def has_own_title(start: Start, layout: Layout) -> bool:
    """Its title is emphasised, or has a line to itself."""
    return bool(
        emphasised_title(start.text_after_label) or _whole_line(start, layout) or _line_below(start, layout)
    )


def could_be_title(index: int, layout: Layout) -> bool:
    """Whether that line is a few words with no number, which the next line does not go on from."""
    line = layout.line(index)
    if line.kind != "text" or not reads_as_title(line.shown.rstrip(".:").replace(". ", " ", 1)):
        return False
    if (
        line.is_quoted
        or any(span.link or (span.unread and span.text) for span in line.text.spans)
        or not re.match(r'[\w(（【"“«§]', line.shown)
    ):
        return False
    if stands_out(line):
        is_a_letter = len(line.shown) <= _A_SMALL_WORD and line.shown.endswith((".", ":"))
        return not (is_a_letter or _goes_on_in_small_letters(layout.line(index + 1)))
    has_stop = line.shown.endswith(".") or (line.shown.endswith(":") and not is_capitalised(line.shown))
    return not (has_stop or _ITEM.match(line.shown) or _runs_on(index, layout))


def is_last(index: int, start: Start, layout: Layout) -> bool:
    """Whether that line would be the last of the part, with no text and no other parts under it."""
    below = layout.below(index)
    if not (after := layout.starts.get(below)):
        return below == len(layout.lines)
    if not (after.label and after.style and start.label):
        return 0 < after.level <= start.level
    is_finer = after.label.depth > start.label.depth or 0 < start.level < after.level or begins(after)
    has_as_many_parts = layout.size(after.style) >= layout.size(start.style)
    return after.style == start.style or not (is_finer or has_as_many_parts)


def is_capitalised(title: str) -> bool:
    """All its words are, but for small ones inside it. A script without capitals is not."""
    *others, last = title.split() or [""]
    is_small = (word[0].islower() for word in others if len(word) > _A_SMALL_WORD)
    return title[:1].isupper() and not (last[:1].islower() or any(is_small))


def _goes_on_in_small_letters(line: Line) -> bool:
    return line.shown[:1].islower() and not _ITEM.match(line.shown)


def _runs_on(index: int, layout: Layout) -> bool:
    """Whether that line is only the first of a wrapped paragraph."""
    line, below = layout.line(index), layout.line(index + 1)
    if below.kind != "text" or _ITEM.match(below.shown) or index + 1 in layout.starts:
        return False
    return below.shown[:1].islower() or len(line.shown) > max(_SHORT_LINE, len(below.shown) / 2)


def emphasised_title(text: Text) -> Title | None:
    first = text.spans[0].style if text.spans else ""
    if not (style := next((each for each in (BOLD, ITALIC, UNDERLINED) if each in first), None)):
        return None
    run = Text.of(takewhile(lambda span: style in span.style, text.spans))
    end = _AFTER_A_TITLE.match(text.shown, len(run.shown.rstrip(".:")))
    if not (end and len(run.shown) <= LONGEST_EMPHASIS and any(map(str.isalpha, run.shown))):
        return None
    return Title(title_of(run).removesuffix("."), rest_of(text, end.end()))


def _reads_as_title(words: str, start: Start) -> bool:
    """After a word such as "Article", a title may begin with a small letter."""
    capitalised = words[:1].upper() + words[1:] if start.word else words
    return reads_as_title(capitalised) and not (has_verb(words) or _ITEM.match(words))


def _whole_line(start: Start, layout: Layout) -> Title | None:
    """The rest of its line is a few words with no stop, and something else follows."""
    if not _reads_as_title(start.rest, start) or "：" in start.rest:
        return None
    is_text = _runs_on(start.index, layout) or is_last(start.index, start, layout)
    return None if is_text else Title(title_of(start.text_after_label))


def _first_phrase(start: Start, layout: Layout) -> Title | None:
    """Such as "Dues" in "Section 3. Dues. Members pay…"."""
    text = start.lead
    for phrase in (each.match(text.shown) for each in (IN_BRACKETS, _BEFORE_A_STOP, _BEFORE_A_DASH)):
        if (
            phrase
            and _reads_as_title(phrase[0], start)
            and (end := _AFTER_A_TITLE.match(text.shown, phrase.end()))
        ):
            title = Title(title_of(start_of(text, phrase.end())), rest_of(text, end.end()))
            return title if title.lead.spans or _heads_something(title.words, start, layout) else None
    return None


def _heads_something(words: str, start: Start, layout: Layout) -> bool:
    """A line of one sentence is the part's text if nothing follows, or only its clauses or the list that it opens."""
    heads_clauses = not start.word and layout.below(start.index) in layout.starts
    opens_a_list = start.rest.endswith(":") and word_count(words) > A_FEW_WORDS and not is_capitalised(words)
    return not (heads_clauses or opens_a_list or is_last(start.index, start, layout))


def _line_below(start: Start, layout: Layout) -> Title | None:
    index = layout.below(start.index)
    if start.rest or not _is_free_title(index, layout) or is_last(index, start, layout):
        return None
    heading, after = layout.starts.get(index), layout.starts.get(layout.end(index))
    if heading and after and after.level == heading.level > start.level and not after.style:
        return None  # It is one of several subheadings.
    return Title(title_of(layout.line(index).text).removesuffix(":"), line=index)


def _is_free_title(index: int, layout: Layout) -> bool:
    start = layout.starts.get(index)
    return not start.style if start else could_be_title(index, layout)
