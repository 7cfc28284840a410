"""Rules that are the paragraphs of a document with no numbers and no marked headings."""

import re
from collections.abc import Sequence
from itertools import pairwise

from statutebook.documents.lines import BLANK, Line
from statutebook.documents.markdown.typed import rest_of
from statutebook.rulebooks.captions import Caption
from statutebook.rulebooks.habits import A_HABIT
from statutebook.rulebooks.outline import Part
from statutebook.rulebooks.outlining.headings import BULLET, reads_as_title
from statutebook.rulebooks.outlining.openings import lead_of

_TITLE = re.compile(r"([^:]+?)(?:: +|:?$)")


def paragraphs_as_rules(lines: Sequence[Line]) -> tuple[list[Part], set[Part]]:
    """Returns all the parts, and those that are rules.

    Where several lines are titles or open with one, as "Dues: Members pay…" does, each of those opens a rule.
    Otherwise each paragraph is one, and goes by its position.
    """
    outermost = {
        index: line
        for index, line in enumerate(lines)
        if line.kind in ("text", "heading") and not (line.margin or BULLET.match(line.shown))
    }
    above = [BLANK, *lines]
    openings = {
        index: _titled(line, title)
        for index, line in outermost.items()
        if (title := _TITLE.match(line.shown)) and (line.heading or _is_a_title(title[1], above[index]))
    }
    if len(openings) < A_HABIT:
        starts = (index for index in outermost if above[index].is_filler)
        openings = {
            index: Part("bold", 0, Caption(str(count)), (lines[index],), (lines[index],))
            for count, index in enumerate(starts, 1)
        }
    for start, stop in pairwise([*openings, len(lines)]):
        openings[start].body = list(lines[start + 1 : stop])
    top = Part("text", body=list(lines[: min(openings, default=len(lines))]))
    return [top, *openings.values()], set(openings.values())


def _is_a_title(text: str, above: Line) -> bool:
    return (above.is_filler or above.shown.endswith(".")) and reads_as_title(text) and not text[0].isdigit()


def _titled(line: Line, title: re.Match[str]) -> Part:
    lead = lead_of(line, rest_of(line.text, title.end()))
    return Part("bold", 0, Caption(title=title[1], whole=title[1]), (line,), lead)
