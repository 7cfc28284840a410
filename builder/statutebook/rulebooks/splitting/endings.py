"""What follows the last rule with no heading of its own, such as signatures or scores.

No later number ends that rule, so it would take them in. A user names such an ending by its first words and "...".
"""

import re
from collections.abc import Collection, Sequence
from itertools import groupby

from statutebook.documents.lines import Line, shown_text, trimmed
from statutebook.documents.writing import markdown_of
from statutebook.rulebooks.habits import A_HABIT
from statutebook.rulebooks.outline import A_PARAGRAPH, Omission
from statutebook.rulebooks.outlining.headings import BULLET, reads_as_title
from statutebook.rulebooks.splitting.nesting import Branch, Grouping, Tree
from statutebook.rulebooks.splitting.surroundings import SENTENCE_END, is_dated
from statutebook.rulebooks.vocabulary import CLERKS_NOTE
from statutebook.text.inline import ITALIC
from statutebook.text.layout import plain_text
from statutebook.text.tokens import words

_AND_SO_ON = ("...", "…")
_FIRST_WORDS = re.compile(r"[^\W\d_]+(?:[^\w\n@]{1,3}[^\W\d_]+){0,2}")
"""They stop at a figure, since a date or a score changes."""
_PLACE_AND_DATE = re.compile(r"[^\d,:]+, (?:\w+ )?\d[^,:]*\d")


def name_of_ending(paragraph: str) -> str | None:
    """What `leave_out` takes for an ending that opens with this Markdown."""
    first = _FIRST_WORDS.match(re.sub(r"^\W+", "", plain_text(paragraph[:A_PARAGRAPH])))
    return first and first[0] + _AND_SO_ON[0]


def take_chosen_ending(tree: Tree, chosen: Collection[str]) -> list[Omission]:
    """Takes it from the last rule, which keeps some words of its own."""
    for last in tree.branches[-1:]:
        for name in sorted(name for name in chosen if name.endswith(_AND_SO_ON) and words(name)):
            if (at := _last_run(words(name), last.lines)) is not None and _has_text_before(last, at):
                ending, last.lines = last.lines[at:], last.lines[:at]
                return [Omission.of(name, ending, "chosen")]
    return []


def _last_run(first: Sequence[str], lines: Sequence[Line]) -> int | None:
    """Where the last run of lines that open with those words begins. An earlier one may be law."""
    written = (at for at, line in enumerate(lines) if not line.is_filler)
    runs = groupby(written, lambda at: words(lines[at].shown)[: len(first)] == first)
    return max((next(run) for opens_so, run in runs if opens_so), default=None)


def hand_back_ending(tree: Tree) -> str:
    """Words that stand apart and make no sentence go to the introduction. Returns them."""
    if len(tree.branches) < A_HABIT:
        return ""
    *others, last = tree.branches
    for start_in in (_inner_divider, _date):
        if (at := start_in(last.lines)) is None or not _has_text_before(last, at):
            continue
        text = shown_text(last.lines[at:]).strip()
        is_a_note = len(text) < A_PARAGRAPH and not SENTENCE_END.search(text)
        if is_a_note and all(start_in(each.lines) is None for each in others):
            tree.groupings.append(Grouping(None, last.lines[at:]))
            del last.lines[at:]
            return text
    return ""


def _has_text_before(rule: Branch, index: int) -> bool:
    return bool(trimmed(rule.lines[:index], rule.part.lead))


def _date(lines: Sequence[Line]) -> int | None:
    """The index of a line after the last sentence that is a date in italics, or reads "Lund, 3 May 2020"."""
    written = [at for at, line in enumerate(lines) if not line.is_filler]
    stops = [at for at in written if lines[at].shown.endswith((".", "。"))]
    at = next((at for at in written if at > max(stops, default=-1)), 0)
    if not (at and lines[at - 1].is_filler):
        return None
    line = lines[at]
    is_bare = line.kind == "text" and not (line.margin or BULLET.match(line.shown))
    is_emphasised = all(ITALIC in span.style for span in line.text.spans)
    is_set_apart = _PLACE_AND_DATE.fullmatch(line.shown) or (
        is_emphasised and not CLERKS_NOTE.search(markdown_of([line]))
    )
    # Signatures have no figures, unlike the fees or the meetings that a date may head.
    heads_a_list = any(
        re.search(r"\d", each.shown) or each.cells or BULLET.match(each.shown) for each in lines[at + 1 :]
    )
    return (
        at
        if is_bare and not heads_a_list and is_set_apart and reads_as_title(line.shown) and is_dated([line])
        else None
    )


def _inner_divider(lines: Sequence[Line]) -> int | None:
    """The index of the first that has words after it."""
    at = next((at for at, line in enumerate(lines) if line.kind == "divider" and not line.margin), None)
    return None if at is None or not trimmed(lines[at:]) else at
