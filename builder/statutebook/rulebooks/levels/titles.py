"""Giving a level's parts their titles. Markup may say where one part has it, and otherwise most of the level must."""

from collections.abc import Collection, Sequence
from statistics import median

from statutebook.rulebooks.captions import IN_BRACKETS
from statutebook.rulebooks.habits import A_HABIT, most
from statutebook.rulebooks.levels.layout import Layout
from statutebook.rulebooks.levels.starts import Start
from statutebook.rulebooks.levels.title_places import (
    A_FEW_WORDS,
    Title,
    is_capitalised,
    is_last,
    marked_title,
    title_above,
    unmarked_title,
)
from statutebook.rulebooks.outlining.headings import stands_out, word_count

_A_SENTENCE = 10
"""In words."""


def give_titles(level: Sequence[Start], layout: Layout) -> None:
    for start in level:
        start.lead = start.text_after_label
    sentences = _sentences(level, layout)
    level = [start for start in level if start not in sentences]
    for start in level:
        if title := marked_title(start, layout):
            _give(start, title, layout)
    _give_unmarked(level, layout)
    _give_from_above(level, layout)


def open_alike(lines: Collection[str]) -> bool:
    """As remarks such as "Proposed by Ann" do, and titles do not."""
    openings = [tuple(line.split()[:2]) for line in lines if line.count(" ") > 1]
    return any(openings.count(each) >= max(A_HABIT, len(lines) * 2 / 3) for each in set(openings))


def _give(start: Start, title: Title, layout: Layout) -> None:
    start.title, start.lead = title.words, title.lead
    if title.line is not None:
        start.others.append(title.line)
        layout.remove(title.line)


def _sentences(level: Sequence[Start], layout: Layout) -> set[Start]:
    """The headings whose words are the rule's text, since they are long or have nothing under them."""
    lengths = {each: word_count(each.rest) for each in level if each.level or stands_out(each.line)}
    if len(lengths) >= A_HABIT and most(length > _A_SENTENCE for length in lengths.values()):
        return {each for each, length in lengths.items() if length > A_FEW_WORDS}
    empty = {each for each in lengths if is_last(each.index, each, layout)}
    is_habit = len(empty) * 2 > max(len(level), 2) and median(map(lengths.__getitem__, empty)) > A_FEW_WORDS
    long = {each for each, length in lengths.items() if length > 2 * _A_SENTENCE and each.rest.endswith(".")}
    # A Latin title may end in a stop, but only a sentence ends in the ideographic one.
    long |= {each for each in lengths if each.rest.endswith("。")}
    return long | {each for each in empty if is_habit or lengths[each] > _A_SENTENCE}


def _give_unmarked(level: Sequence[Start], layout: Layout) -> None:
    found = {start: title for start in level if not start.title and (title := unmarked_title(start, layout))}
    is_habit = _is_habit(found, level) and not _are_remarks(found, layout)
    # A title of one word shows nothing of how the others are capitalised.
    are_capitalised = most(
        (is_capitalised(each.words) for each in found.values() if " " in each.words), 2 / 3
    )
    for start, title in found.items():
        is_a_first_sentence = are_capitalised and title.lead.spans and not is_capitalised(title.words)
        if (is_habit and not is_a_first_sentence) or _is_plainly_a_title(start, title, layout):
            _give(start, title, layout)


def _give_from_above(level: Sequence[Start], layout: Layout) -> None:
    """Nearly all parts must have one, or they are headings over groups. Japanese law sets each in brackets."""
    found = {start: title for start in level if not start.title and (title := title_above(start, layout))}
    is_habit = len(found) >= A_HABIT and len(found) * 5 > len(level) * 4 and not _are_remarks(found, layout)
    for start, title in found.items():
        if is_habit or (IN_BRACKETS.fullmatch(title.words) and not title.words.isascii()):
            _give(start, title, layout)


def _is_habit(found: dict[Start, Title], level: Sequence[Start]) -> bool:
    """With these, most of the level would have titles, and those that end in a stop are as short as titles are."""
    if not most(each.title or each in found for each in level):
        return False
    phrases = [each.words for start, each in found.items() if each.line is None and each.words != start.rest]
    if len(phrases) * 2 <= len(found) or all(map(is_capitalised, phrases)):
        return True
    return len(level) >= A_HABIT and median(map(word_count, phrases)) <= A_FEW_WORDS


def _are_remarks(found: dict[Start, Title], layout: Layout) -> bool:
    """Beside a marked heading, a title on a line of its own would be marked too."""
    beside_headings = [title for start, title in found.items() if start.level and title.line is not None]
    return open_alike([title.words for title in beside_headings if title.line not in layout.starts])


def _is_plainly_a_title(start: Start, title: Title, layout: Layout) -> bool:
    """A word or two with nothing after them are, even where few other parts have a title."""
    words = start.rest if title.line is None or start.level else layout.line(title.line).shown
    is_brief = word_count(words) < A_FEW_WORDS and is_capitalised(words)
    return bool(start.word) and words == title.words and is_brief
