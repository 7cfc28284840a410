"""A table of contents is known by its lines, which lead to later places in the document or are repeated there."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from statutebook.documents.lines import Line
from statutebook.rulebooks.captions import is_rule_number
from statutebook.rulebooks.habits import A_HABIT
from statutebook.rulebooks.levels.labels import label_of, stem_of
from statutebook.rulebooks.outline import Omission
from statutebook.rulebooks.outlining.headings import without_bullet, word_count
from statutebook.rulebooks.vocabulary import CONTENTS, NUMBERING_WORDS, names_rules
from statutebook.text.tokens import words

_AROUND_A_LINK = re.compile(r"(?:[*+-] +)?(?:[^\s\0]{1,12} +)?(?:[\dIVX]{1,6}[.:] ?)?\0[\s\d]*")
_PAGE_NUMBER = re.compile(r".*\S *(?:\.{4}|…[.…]|[.…]…|(?: \.){4}|\t)[.… ]*\d+\s*")
_AFTER_A_TITLE = re.compile(r"(?: \w{1,4}\.)?[\s\d.…]*\d$|[.:] .*|[.…]+$")
_LONGEST_ENTRY = 200
_A_SENTENCE = 8
"""In words."""


class _Entry(NamedTuple):
    """What any line would say as an entry."""

    label: str
    title: str
    leads_on: bool
    """It is a link within the document, or ends in a page number."""
    is_prose: bool
    opens_a_rule: bool
    is_named: bool
    """It says "Contents"."""


def without_contents(lines: list[Line]) -> tuple[list[Line], list[Omission]]:
    written = [index for index, line in enumerate(lines) if not line.is_filler]
    omissions, kept, last = [], [], 0
    for start, stop in _Finder([lines[index] for index in written]).tables():
        first, end = written[start], written[stop - 1] + 1
        name = lines[first].shown if _entry(lines[first]).is_named else "(contents)"
        omissions.append(Omission.of(name, lines[first:end], "contents"))
        kept += lines[last:first]
        last = end
    return ([*kept, *lines[last:]] if omissions else lines), omissions


class _Finder:
    def __init__(self, lines: list[Line]) -> None:
        self.lines, self.entries = lines, list(map(_entry, lines))
        self.uses = Counter(each.title for each in self.entries)
        self.latest = {
            key: at for at, each in enumerate(self.entries) for key in (each.label, each.title) if key
        }

    def tables(self) -> Iterator[tuple[int, int]]:
        """Where each begins and ends. One with no heading that says so must stand before the rules."""
        index, headings, has_begun = 0, 0, False
        while index < len(self.lines):
            entry = self.entries[index]
            if entry.is_named and (stop := self._end_of_named(index)):
                yield index, stop
            elif not has_begun and (stop := self._end_of_bare(index, is_at_top=headings < A_HABIT)):
                yield index - (headings > 1 and self._heads_nothing_else(index, stop)), stop
            else:
                headings += bool(self.lines[index].heading)
                has_begun |= entry.opens_a_rule
                stop = index + 1
            index = stop

    def _end_of_named(self, index: int) -> int | None:
        if listed := self._listed(index + 1, is_named=True):
            return listed[-1] + 1
        # A program may be meant to fill it in, so that it has at most a short line, such as "[TOC]".
        heading, below = self.lines[index].heading, self.lines[index + 1 : index + 3]
        length = next((at for at, line in enumerate(below) if line.heading), None)
        if (
            length is None
            or (heading and heading.anchor)
            or (length and len(words(below[0].shown)) > A_HABIT)
        ):
            return None
        return index + 1 + length

    def _end_of_bare(self, index: int, is_at_top: bool) -> int | None:
        is_title = self.lines[index].heading and not self.entries[index].label
        if (
            is_title
            or not self._is_entry(index, is_named=False)
            or not (listed := self._listed(index, False))
        ):
            return None
        stop, entries = listed[-1] + 1, [self.entries[at] for at in listed]
        # Words that come again and again are a form that each rule fills in, and lead to no one place.
        rare = (at for at in listed if self.entries[at].label or self.uses[self.entries[at].title] <= A_HABIT)
        targets = [target for target in map(self._target, rare) if target >= stop]
        # A list of officers is repeated too, but in the headings of one chapter only.
        is_spread = len(set(targets)) >= max(A_HABIT, len(targets) / 2) and (
            (max(targets) - min(targets)) * 2 > len(self.lines) - stop
        )
        return (
            stop if is_spread or (is_at_top and sum(each.leads_on for each in entries) >= A_HABIT) else None
        )

    def _listed(self, start: int, is_named: bool) -> list[int]:
        """The entries up to the first sentence or the first line that they lead to, if most lines there are entries."""
        listed: list[int] = []
        for index in range(start, len(self.lines)):
            entry, is_entry = self.entries[index], self._is_entry(index, is_named)
            first = listed[0] if listed else index
            is_other_heading = self.lines[index].heading and not (is_entry and self.lines[first].heading)
            if not entry.leads_on and (entry.is_prose or is_other_heading or self._is_target(index, listed)):
                break
            listed += [index] * is_entry
        least = 1 / 2 if is_named else 2 / 3
        return listed if listed and len(listed) > least * (listed[-1] + 1 - start) else []

    def _is_entry(self, index: int, is_named: bool) -> bool:
        return self.entries[index].leads_on or self._target(index, is_named) > index

    def _is_target(self, index: int, listed: list[int]) -> bool:
        if not listed:
            return False
        entry, first = self.entries[index], self.entries[listed[0]]
        is_first_again = entry.title in (first.title, "") and entry.label in (first.label, "")
        # An entry that is a link may shorten the title that it leads to.
        is_first_again |= first.leads_on and bool(first.label) and entry.label == first.label
        is_last_use = self.latest.get(entry.title) == index
        return (is_first_again and bool(entry.title or entry.label)) or (
            is_last_use and any(self.entries[at].title == entry.title for at in listed)
        )

    def _target(self, index: int, is_named: bool = False) -> int:
        """The last line with its title. A second rulebook has the same numbers, so those say little."""
        entry = self.entries[index]
        may_go_by_label = is_named or (self.lines[index].cells and not entry.label.startswith("#"))
        return max(self.latest.get(entry.title, 0), self.latest.get(entry.label, 0) if may_go_by_label else 0)

    def _heads_nothing_else(self, start: int, stop: int) -> bool:
        """Whether the heading above the table is its own, in whatever language."""
        above, below = self.lines[start - 1], self.lines[stop : stop + 1]
        return bool(above.heading and below and below[0].heading) and not names_rules(above.shown)


@lru_cache(maxsize=32768)
def _entry(line: Line) -> _Entry:
    text = without_bullet(line.shown)
    label = label_of(text)
    title = " ".join(words(_AFTER_A_TITLE.sub("", text[label.end if label else 0 : _LONGEST_ENTRY], count=1)))
    is_sentence = text.endswith((".", "。")) and (not label or len(words(text)) > _A_SENTENCE)
    is_long = len(text) > _LONGEST_ENTRY or word_count(text) > _A_SENTENCE * (2.5 if label else 1.5)
    is_prose = is_sentence or is_long or text.endswith((",", ";"))
    leads_on = _leads_on(line)
    if not label:
        is_named = not leads_on and CONTENTS.fullmatch(" ".join(re.findall(r"\w+", text[:_LONGEST_ENTRY])))
        return _Entry("", title, leads_on, is_prose, False, bool(is_named))
    is_plain = not label.word and (line.heading or is_prose or is_rule_number(label.number))
    opens_a_rule = bool(is_plain or (label.word in NUMBERING_WORDS and not label.is_spelt))
    return _Entry(f"{stem_of(label.word)}#{label.number}", title, leads_on, is_prose, opens_a_rule, False)


def _leads_on(line: Line) -> bool:
    spans = line.text.spans
    if any(span.link for span in spans):
        is_within = (span.link.startswith("#") or not re.search("[/.]|^$", span.link) for span in spans)
        shape = "".join("\0" if within else span.text for span, within in zip(spans, is_within, strict=True))
        if _AROUND_A_LINK.fullmatch(re.sub(r"\0.*\0", "\0", shape)):
            return True
    return line.shown[-1:].isdigit() and bool(_PAGE_NUMBER.fullmatch(line.shown))
