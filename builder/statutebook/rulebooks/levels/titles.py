"""Where a level's parts have their titles. Markup may say so of one part, and otherwise most of the level must."""

import re
from collections.abc import Collection, Sequence
from itertools import takewhile
from statistics import median
from typing import NamedTuple

from statutebook.documents.lines import Line
from statutebook.documents.markdown.typed import rest_of, start_of
from statutebook.documents.model import Text
from statutebook.rulebooks.captions import title_of
from statutebook.rulebooks.levels.counts import begins
from statutebook.rulebooks.levels.layout import Layout, most
from statutebook.rulebooks.levels.starts import SENTENCE_ENDS, Start
from statutebook.rulebooks.outlining.headings import A_HABIT, has_verb, reads_as_title, stands_out, word_count
from statutebook.text.inline import BOLD, ITALIC, UNDERLINED

IN_BRACKETS = re.compile(r"[(（【](?![a-z\d]{1,3}\)|[A-Z]\)|[IVX]+\))([^()（）]{2,80})[)）】]")
_PHRASES = (
    IN_BRACKETS,
    re.compile(r".+?(?=(?<!\b\w)[.:](?:\s(?!\d\d|\d[^.)])|$)|：)"),
    re.compile(r".+?(?= [–—-] |—)"),
)
_AFTER_A_TITLE = re.compile(r"[.:：]?(?:\s*$|\s*[–—]\s*|\s+-\s+|(?<=[.:：）】])\s*|\s+(?=[^\sa-z]))")
_ITEM = re.compile(r"\(?\w{1,3}[.)] |[*+•-] ")
_LONGEST_EMPHASIS = 200
_LONGEST_HEADING = 20
"""In words."""
_SHORT_LINE = 55
_A_FEW_WORDS = 4


class Title(NamedTuple):
    words: str
    lead: Text = Text()
    """What is left of the part's first line."""
    line: int | None = None
    """The index of its own line, if it has one."""


def give_titles(level: Sequence[Start], layout: Layout) -> None:
    for start in level:
        start.lead = _rest(start)
    sentences = _sentences(level, layout)
    level = [start for start in level if start not in sentences]
    for start in level:
        if title := _marked(start, layout):
            _give(start, title, layout)
    untitled = [start for start in level if not start.title]
    ways = (_whole_line, _first_phrase, _line_below)
    found = {
        start: title
        for start in untitled
        if (title := next(filter(None, (way(start, layout) for way in ways)), None))
    }
    is_habit = _is_habit(found, level, layout)
    is_capitalised = sum(_is_capitalised(each.words) for each in found.values()) * 3 > len(found) * 2
    for start, title in found.items():
        is_alike = _is_capitalised(title.words) or not (is_capitalised and title.lead.spans)
        if (is_habit and is_alike) or _is_plainly_a_title(start, title, layout):
            _give(start, title, layout)
    above = {start: title for start in untitled if not start.title and (title := _line_above(start, layout))}
    # Fewer would be headings over groups.
    is_habit = len(above) >= A_HABIT and len(above) * 5 > len(level) * 4 and not _are_remarks(above, layout)
    for start, title in above.items():
        if is_habit or (IN_BRACKETS.fullmatch(title.words) and not title.words.isascii()):
            _give(start, title, layout)


def has_own_title(start: Start, layout: Layout) -> bool:
    """Its line is only a title, or opens with one in bold."""
    return bool(_emphasised(_rest(start)) or _whole_line(start, layout) or _line_below(start, layout))


def open_alike(lines: Collection[str]) -> bool:
    """As remarks such as "Proposed by Ann" do, and titles do not."""
    openings = [tuple(line.split()[:2]) for line in lines if line.count(" ") > 1]
    return any(openings.count(each) >= max(A_HABIT, len(lines) * 2 / 3) for each in set(openings))


def could_be_title(index: int, layout: Layout) -> bool:
    """Whether that line is a few words with no number, which the next line does not go on from."""
    line, below = layout.line(index), layout.line(index + 1)
    stops = ".:" if stands_out(line) else ":" if _is_capitalised(line.shown) else ""
    words = line.shown.rstrip(stops) if len(line.shown) > _A_FEW_WORDS else line.shown
    is_full = (
        below.kind == "text"
        and len(line.shown) > max(_SHORT_LINE, len(below.shown) / 2)
        and not stands_out(line)
    )
    is_whole = not (below.shown[:1].islower() or is_full) or _ITEM.match(below.shown)
    is_words = line.kind == "text" and not (line.is_quoted or any(span.link for span in line.text.spans))
    is_item = _ITEM.match(words) and not stands_out(line)
    opens_well = words[:1].isalnum() or words.startswith(tuple('(（【"“«§'))
    return bool(
        is_words and is_whole and opens_well and not is_item and reads_as_title(words.replace(". ", " ", 1))
    )


def _rest(start: Start) -> Text:
    return rest_of(start.line.text, start.label.end if start.label else 0)


def _give(start: Start, title: Title, layout: Layout) -> None:
    start.title, start.lead = title.words, title.lead
    if title.line is not None:
        start.others.append(title.line)
        layout.remove(title.line)


def _sentences(level: Sequence[Start], layout: Layout) -> set[Start]:
    """Headings that are the rules' texts: one that is long, and all with nothing under them if most are so."""
    marked = [each for each in level if each.level or stands_out(each.line)]
    empty = {each for each in marked if _is_last(each.index, each, layout)}
    is_habit = (
        len(empty) * 2 > max(len(level), 2) and median(word_count(each.rest) for each in empty) > _A_FEW_WORDS
    )
    whole = (each for each in marked if each in empty or each.rest.endswith("."))
    long = {each for each in whole if word_count(each.rest) > _LONGEST_HEADING / (2 if each in empty else 1)}
    if most(word_count(each.rest) > _LONGEST_HEADING / 2 for each in marked) and len(marked) >= A_HABIT:
        return {each for each in marked if word_count(each.rest) > _A_FEW_WORDS}
    return long | empty if is_habit else long


def _is_last(index: int, start: Start, layout: Layout) -> bool:
    """Whether that line would be the last of the part, with no text and no other parts under it."""
    below = layout.below(index)
    if not (after := layout.starts.get(below)):
        return below == len(layout.lines)
    if not (after.label and after.style):
        return 0 < after.level <= start.level
    assert start.label
    is_finer = after.label.depth > start.label.depth or 0 < start.level < after.level or begins(after)
    # The finer of two levels has at least as many parts.
    return after.style == start.style or not (
        is_finer or layout.size(after.style) >= layout.size(start.style)
    )


def _marked(start: Start, layout: Layout) -> Title | None:
    if start.level:
        return Title(title_of(start.lead)) if start.lead.spans else None
    title = _emphasised(start.lead)
    if not title or title.lead.spans:
        return title
    # The emphasis may be wrapped, and go on in the next line.
    below = layout.line(start.index + 1)
    if below.shown[:1].islower() or (len(start.line.shown) > _SHORT_LINE and _emphasised(below.text)):
        return None
    return title


def _emphasised(text: Text) -> Title | None:
    first = text.spans[0].style if text.spans else ""
    style = next((each for each in (BOLD, ITALIC, UNDERLINED) if each in first), None)
    run = Text.of(takewhile(lambda span: style and style in span.style, text.spans))
    end = _AFTER_A_TITLE.match(text.shown, len(run.shown.rstrip(".:")))
    if not (end and 0 < len(run.shown) <= _LONGEST_EMPHASIS and any(map(str.isalpha, run.shown))):
        return None
    return Title(title_of(run).removesuffix("."), rest_of(text, end.end()))


def run_in_title(line: Line) -> Title | None:
    """Words in bold capitals with which a paragraph opens."""
    title = _emphasised(line.text) if line.kind == "text" else None
    return (
        title
        if title and title.lead.spans and title.words.isupper() and reads_as_title(title.words)
        else None
    )


def _whole_line(start: Start, layout: Layout) -> Title | None:
    """The rest of its line is a few words with no stop, and something else follows."""
    words, below = start.rest, layout.line(start.index + 1)
    is_full = below.shown[:1].islower() or len(start.line.shown) > max(_SHORT_LINE, len(below.shown) / 2)
    is_wrapped = (
        below.kind == "text"
        and is_full
        and not (_ITEM.match(below.shown) or start.index + 1 in layout.starts)
    )
    is_title = _reads_as_title(words, is_set_off=bool(start.word)) and not re.search("[：，；]", words)
    if not is_title or is_wrapped or _is_last(start.index, start, layout):
        return None
    return Title(title_of(_rest(start)))


def _reads_as_title(words: str, is_set_off: bool) -> bool:
    capitalised = words[:1].upper() + words[1:] if is_set_off else words
    return reads_as_title(capitalised) and not (has_verb(words) or _ITEM.match(words))


def _first_phrase(start: Start, layout: Layout) -> Title | None:
    """Such as "Dues" in "Section 3. Dues. Members pay…". Something must follow it."""
    text = start.lead
    for phrase in filter(None, (pattern.match(text.shown) for pattern in _PHRASES)):
        end = _AFTER_A_TITLE.match(text.shown, phrase.end())
        if end and _reads_as_title(phrase[0], is_set_off=bool(start.word)):
            lead = rest_of(text, end.end())
            is_all = not lead.spans and (
                _is_last(start.index, start, layout) or _heads_clauses(start, layout)
            )
            leads_in = text.shown.endswith(":") and not (lead.spans or _is_capitalised(phrase[0]))
            return (
                None
                if is_all or (leads_in and word_count(phrase[0]) > _A_FEW_WORDS)
                else Title(title_of(start_of(text, phrase.end())), lead)
            )
    return None


def _heads_clauses(start: Start, layout: Layout) -> bool:
    """A clause of one short sentence may well have others under it."""
    return not start.word and layout.below(start.index) in layout.starts


def _line_below(start: Start, layout: Layout) -> Title | None:
    index = layout.below(start.index)
    if start.rest or not _is_free_title(index, layout) or _is_last(index, start, layout):
        return None
    heading, after = layout.starts.get(index), layout.starts.get(layout.end(index))
    if heading and after and after.level == heading.level > start.level and not after.style:
        return None  # It is one of several subheadings.
    return Title(title_of(layout.line(index).text).removesuffix(":"), line=index)


def _line_above(start: Start, layout: Layout) -> Title | None:
    index = layout.above(start.index)
    home, before = layout.home(index), layout.line(index - 1)
    is_apart = index in layout.starts or before.kind != "text" or before.shown.endswith(SENTENCE_ENDS)
    if not (is_apart and _is_free_title(index, layout)) or (home and index in home.others):
        return None
    return Title(title_of(layout.line(index).text), start.lead, index)


def _is_free_title(index: int, layout: Layout) -> bool:
    start = layout.starts.get(index)
    return not start.style if start else could_be_title(index, layout)


def _is_habit(found: dict[Start, Title], level: Sequence[Start], layout: Layout) -> bool:
    """With these, most of the level would have titles, and those that end in a stop are as short as titles are."""
    phrases = [
        title.words for start, title in found.items() if title.line is None and title.words != start.rest
    ]
    is_brief = len(level) >= A_HABIT and median(map(word_count, phrases or [""])) <= _A_FEW_WORDS
    is_usual = (len(found) + sum(bool(each.title) for each in level)) * 2 > len(level)
    is_mostly_phrases = len(phrases) * 2 > len(found)
    return (
        is_usual
        and (is_brief or all(map(_is_capitalised, phrases)) or not is_mostly_phrases)
        and not _are_remarks(found, layout)
    )


def _are_remarks(found: dict[Start, Title], layout: Layout) -> bool:
    """Beside a marked heading, a title would be marked too."""
    lines = {
        start: title
        for start, title in found.items()
        if title.line is not None and title.line not in layout.starts
    }
    return open_alike([title.words for start, title in lines.items() if start.level])


def _is_plainly_a_title(start: Start, title: Title, layout: Layout) -> bool:
    """A word or two with nothing after them are, even where few other parts have a title."""
    is_alone = title.words == start.rest or (
        title.line is not None and not start.level and layout.line(title.line).shown == title.words
    )
    return (
        is_alone
        and bool(start.word)
        and _is_capitalised(title.words)
        and word_count(title.words) < _A_FEW_WORDS
    )


def _is_capitalised(title: str) -> bool:
    """All its words are, but for short ones inside it. A script without capitals is not."""
    *others, last = title.split() or [""]
    is_small = (word[0].islower() for word in others if len(word) > _A_FEW_WORDS)
    return title[:1].isupper() and not (last[:1].islower() or any(is_small))
