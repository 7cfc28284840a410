"""A document's own count says which lines open its parts.

A line that is typed as most of its count are is taken on trust. Any other opens a part only if the count has a place
for it, and is then read as if it had been typed like its neighbour there.
"""

import re
import unicodedata
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from statutebook.documents.lines import Line
from statutebook.documents.markdown.typed import rest_of, start_of
from statutebook.documents.model import Text
from statutebook.rulebooks.captions import Caption, title_of, with_title
from statutebook.rulebooks.numerals import follows, in_latin, is_inserted, is_spelt, ordinal
from statutebook.rulebooks.outline import UNMARKED, Part
from statutebook.rulebooks.outlining.headings import A_HABIT, reads_as_title, stands_out
from statutebook.rulebooks.outlining.openings import lead_of

Openings = dict[int, Part]
"""By the index of the line that opens each. They have no bodies yet."""

_LABEL = (
    r"(?P<word>[^\W\d_]+|§)??[ .:–—-]{0,3}(?P<number>\d{1,6}(?:\.\d{1,6})*|\b[IVXL][IVXLl]*\b)(?![\d,%/])"
    r"(?P<mark> ?[.:)–—-]+)?[\s.:)–—-]*"
)
_LOOSE_OPENING = re.compile(rf"(?:[^\w\s(\[§]+ ?)?{_LABEL}")
_AFTER_A_SENTENCE = re.compile(rf"(?<=[.:] ){_LABEL}")


class _Stray(NamedTuple):
    """A line that opens with a number, and is not typed as the others of a count are."""

    line: Line
    word: str
    number: str
    rest: str = ""
    part: Part | None = None
    """If it was recognised as an opening."""
    is_under_heading: bool = False
    """The opening before it is a heading of another count, under which its own may begin again."""
    leads_on: bool = False
    """The count goes on from it, through any other strays, to its next usual part."""
    begins_paragraph: bool = False


def cut_into_parts(lines: list[Line], openings: Openings) -> list[Line]:
    """A line is cut in two where a sentence in it opens with the very word and number that a count skips."""
    cuts: dict[int, list[int]] = {}
    last: dict[str, int] = {}
    for stop, after in openings.items():
        if not (_is_counted(after) and after.caption.has_counting_word):
            continue
        word, number = after.caption.word, after.caption.number
        start, last[word] = last.get(word, stop), stop
        reached = openings[start].caption.number
        for index in range(start, stop) if not follows(number, reached) else ():
            for found in (
                _AFTER_A_SENTENCE.finditer(lines[index].shown) if lines[index].kind == "text" else ()
            ):
                is_label = found["mark"] and (found["word"] or "").casefold() == word
                if (
                    is_label
                    and follows(found["number"], reached)
                    and ordinal(found["number"]) < ordinal(number)
                ):
                    cuts.setdefault(index, []).append(found.start())
                    reached = found["number"]
    return (
        [piece for at, line in enumerate(lines) for piece in _pieces(line, cuts.get(at, []))]
        if cuts
        else lines
    )


def _pieces(line: Line, cuts: list[int]) -> Iterator[Line]:
    for start, stop in pairwise([0, *cuts, len(line.shown)]):
        yield line._replace(text=start_of(rest_of(line.text, start), stop - start)) if cuts else line


def as_counted(lines: Sequence[Line], openings: Openings) -> Openings:
    """With the strays that have a place in their count, and without the citations that have none."""
    counted = {index: part for index, part in openings.items() if _is_counted(part)}
    found = {index: part for index, part in openings.items() if index not in counted or not _may_cite(part)}
    previous = {index: openings[above] for above, index in pairwise(openings)}
    styles: dict[Hashable, list[int]] = {}
    for index, part in counted.items():
        styles.setdefault(_style(part), []).append(index)
    # Articles may stand at two levels by right, where only some chapters have subchapters.
    habits = {
        at for each in styles.values() if len(each) >= A_HABIT and counted[each[0]].is_marked for at in each
    }
    settled: set[int] = set()
    for count in _counts(styles, counted):
        count = [index for index in count if index not in settled]
        found |= {index: counted[index] for index in count}
        settled.update(count)
        for start, stop in pairwise([-1, *count, len(lines)]) if count else ():
            usual, before, after = counted[count[0]], found.get(start), found.get(stop)
            is_whole = before and after and follows(after.caption.number, before.caption.number)
            gap = (
                at for at in range(start + 1, stop) if at not in settled and (at in counted or not is_whole)
            )
            strays = _strays(usual, {at: (lines[at], openings.get(at)) for at in gap})
            leading = _leading_to(after, strays)
            for index, stray in strays.items():
                above = previous.get(index)
                stray = stray._replace(
                    is_under_heading=bool(above and above.is_heading and above.caption.word != stray.word),
                    leads_on=index in leading,
                    begins_paragraph=not index or lines[index - 1].is_filler,
                )
                if placed := stray.part if index in habits else _placed(stray, before, after):
                    before = found[index] = placed
                    settled.add(index)
    return found


def _is_counted(part: Part) -> bool:
    """Rules with lasting names come and go, so their numbers need not count."""
    caption = part.caption
    return bool(caption.number) and not (
        part.form == "row" or caption.names_a_rule or is_spelt(caption.number)
    )


def _may_cite(part: Part) -> bool:
    return part.caption.has_counting_word and part.form in ("plain", "item")


def _style(part: Part) -> Hashable:
    caption = part.caption
    kind = caption.word if caption.has_counting_word else (caption.word, caption.number.isalpha())
    return kind, part.form, part.level, part.is_wrapped, caption.number.count(".")


def _counts(styles: dict[Hashable, list[int]], counted: Openings) -> list[list[int]]:
    """The lines in the usual style of each counting word, and then those in each style that has no such word."""
    usual: dict[Hashable, list[int]] = {}
    for style, count in sorted(
        styles.items(), key=lambda each: (-len(each[1]), counted[each[1][0]].is_wrapped)
    ):
        caption = counted[count[0]].caption
        if caption.has_counting_word:
            is_citation = counted[count[0]].is_wrapped and not _counts_up([counted[at] for at in count])
            if not is_citation:
                usual.setdefault((caption.word, caption.number.count(".")), count)
        elif len(count) > 1 or caption.is_compound or counted[count[0]].is_heading:
            usual[style] = count
    return sorted(usual.values(), key=lambda count: not counted[count[0]].is_heading)


def _counts_up(parts: list[Part]) -> bool:
    return sum(
        follows(other.caption.number, one.caption.number) for one, other in pairwise(parts)
    ) * 2 >= len(parts)


def _strays(usual: Part, gap: dict[int, tuple[Line, Part | None]]) -> dict[int, _Stray]:
    """Those that could be of one count with `usual`. A bare number beside the next one is in a list of its own."""
    caption = usual.caption
    found = {
        index: stray._replace(word=caption.word)
        for index, (line, part) in gap.items()
        if (stray := _stray(line, part))
        and _unaccented(stray.word) == _unaccented(caption.word)
        and stray.number.count(".") == caption.number.count(".")
    }
    if caption.has_counting_word:
        return found
    numbers = [stray.number for stray in found.values()]
    return {
        index: stray
        for index, stray in found.items()
        if stray.number.isalpha() == caption.number.isalpha()
        and numbers.count(stray.number) == 1
        and not any(follows(stray.number, other) or follows(other, stray.number) for other in numbers)
        and not (stray.part and stray.part.caption.number and usual.form in ("plain", "item"))
    }


def _unaccented(word: str) -> str:
    return "".join(filter(str.isalnum, unicodedata.normalize("NFD", word))) or word


def _stray(line: Line, part: Part | None) -> _Stray | None:
    """A small letter after the number shows a sentence, and so does a plain number with no stop, as in "3 March"."""
    if part and part.caption.number:
        caption = part.caption
        is_set_off = caption.word or caption.is_set_off or caption.is_compound or part.is_heading
        return (
            _Stray(line, caption.word, caption.number, part=part)
            if is_set_off and _is_counted(part)
            else None
        )
    if (
        line.kind not in ("text", "heading")
        or line.is_quoted
        or not (found := _LOOSE_OPENING.match(line.shown))
    ):
        return None
    word, number, rest = (
        (found["word"] or "").casefold(),
        in_latin(found["number"]),
        line.shown[found.end() :],
    )
    is_set_off = word or ((found["mark"] or "." in number) and rest[:1].isalpha())
    return _Stray(line, word, number, rest, part) if is_set_off and not rest[:1].islower() else None


def _leading_to(after: Part | None, strays: dict[int, _Stray]) -> set[int]:
    found, reached = set(), after.caption.number if after else ""
    for index, stray in reversed(strays.items()):
        if follows(reached, stray.number):
            found.add(index)
            reached = stray.number
    return found


def _placed(stray: _Stray, before: Part | None, after: Part | None) -> Part | None:
    """None if the count has no place for it. Only a line that is plainly an opening may begin a count or end one."""
    number, part = stray.number, stray.part
    last, following = (each.caption.number if each else "" for each in (before, after))
    is_plain = part and part.caption.number and not part.is_wrapped
    is_next, is_first = bool(last) and follows(number, last), ordinal(number)[-1] == 1
    may_begin = is_plain and is_first and stray.word
    if before and is_next and is_inserted(number):
        return _like(before, stray)
    if (neighbour := before or after) and stray.word and part and part.is_heading and not part.caption.number:
        return _like(neighbour, stray)
    if last and following and follows(following, last) and not (may_begin and stray.is_under_heading):
        return None
    if after and ordinal(number) < ordinal(following) and (is_next or stray.leads_on):
        return _like(after, stray)
    if before and is_next and stray.word and (is_plain or stray.begins_paragraph):
        return _like(before, stray)
    return part if may_begin or (is_plain and stray.word and ordinal(number) > ordinal(last)) else None


def _like(neighbour: Part, stray: _Stray) -> Part:
    line, part = stray.line, stray.part
    if not (part and part.caption.number):
        caption = Caption(stray.number, is_set_off=True, whole=line.shown)
        part = Part("plain", 0, caption, (line,), lead_of(line, _ending(line, stray.rest)))
    elif part.level == UNMARKED and neighbour.form == "plain" and not stands_out(line) and part.caption.title:
        # Among parts that are paragraphs, a short one only looks like a title.
        lead = lead_of(line, _ending(line, line.shown[line.shown.rfind(part.caption.title) :]))
        part = Part("plain", 0, replace(part.caption, title=None), (line,), lead)
    is_counting = neighbour.caption.has_counting_word
    part = replace(part, caption=replace(part.caption, word=stray.word, has_counting_word=is_counting))
    if not neighbour.is_heading:
        return replace(part, form=neighbour.form, level=neighbour.level, above="")
    caption, lead = replace(part.caption, is_set_off=True), part.lead
    if lead and not caption.title and (line.heading or reads_as_title(lead[0].shown)):
        caption, lead = with_title(caption, title_of(lead[0].text)), ()
    if lead and not neighbour.is_marked:
        return replace(part, above="")
    return Part("heading", neighbour.level, caption, part.head, body=list(lead))


def _ending(line: Line, words: str) -> Text:
    return rest_of(line.text, len(line.shown) - len(words))
