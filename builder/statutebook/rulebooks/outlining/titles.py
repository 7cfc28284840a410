"""Titles that stand on a line of their own, below or above the number that they belong to."""

from collections import Counter
from dataclasses import replace
from itertools import pairwise

from statutebook.documents.lines import BLANK, Line
from statutebook.rulebooks.captions import is_enclosed, title_of, with_title
from statutebook.rulebooks.outline import UNMARKED, Part
from statutebook.rulebooks.outlining.headings import A_HABIT, is_in_brackets, reads_as_title
from statutebook.rulebooks.vocabulary import CONTENTS, names_rules


def with_titles_joined(parts: list[Part]) -> list[Part]:
    """ "ARTICLE I" takes the title on the line below it. So does a bare heading that leads to an article."""
    joined: list[Part] = []
    kinds = _untitled_kinds(parts)
    titled_below, titled_above = _titled_from_below(parts, kinds), _titled_from_above(parts, kinds)
    titled_by_first_line = {part for kind in kinds if _is_titled_by_first_lines(kind) for part in kind}
    for index, part in enumerate(parts):
        last = joined[-1] if joined else Part("text")
        if part in titled_above:
            _give_title(part, joined.pop().head[0], part.body)
        elif _is_second_line(last, parts, index) or (last in titled_below and not last.caption.title):
            _give_title(last, part.head[0], part.body)
            if part.is_marked and not last.is_marked:
                last.form, last.level = "heading", part.level
            continue
        elif part.caption.has_counting_word and not part.caption.title and is_enclosed(part.head[0].shown):
            if _is_unnumbered(last) and not last.has_text and is_in_brackets(last.head[0]):
                joined[-1] = last = Part("text", body=last.lines)
            _take_title_in_brackets(part, last)
        if _lacks_title(part):
            _take_first_line(part, is_habit=part in titled_by_first_line)
        joined.append(part)
    return joined


def _is_second_line(last: Part, parts: list[Part], index: int) -> bool:
    part = parts[index]
    if not (_is_unnumbered(part) and part.level in (last.level, UNMARKED)) or last.has_text:
        return False
    return _lacks_title(last) or (_is_unnumbered(last) and _leads_to_an_article(parts, index))


def _titled_from_below(parts: list[Part], kinds: list[set[Part]]) -> set[Part]:
    """Most parts of its kind are followed at once by a heading, which has no text or whose level has little else."""
    found: set[Part] = set()
    levels = Counter(part.level for part in parts if _is_unnumbered(part))
    below = {
        part: following
        for part, following in pairwise(parts)
        if not part.has_text and _is_unnumbered(following)
    }
    titles = Counter(title.level for kind in kinds for part in kind if (title := below.get(part)))
    for kind in kinds:
        titled = {part for part in kind & below.keys() if _stands_alone(below[part], levels, titles)}
        if len(titled) * 4 > len(kind) * 3:
            found |= titled
    return found


def _stands_alone(title: Part, levels: Counter[int], titles: Counter[int]) -> bool:
    return not title.has_text or levels[title.level] < 2 * titles[title.level]


def _titled_from_above(parts: list[Part], kinds: list[set[Part]]) -> set[Part]:
    """Every part of its kind has a bare heading of its own level right above it, and none below."""
    above = {
        part
        for before, part in pairwise(parts)
        if _is_unnumbered(before) and not before.has_text and before.level == part.level and part.has_text
    }
    return {part for kind in kinds if kind <= above for part in kind}


def _untitled_kinds(parts: list[Part]) -> list[set[Part]]:
    """The headings that have a counting word and no title, by that word, where there are enough to show a habit."""
    kinds: dict[str, set[Part]] = {}
    for part in filter(_lacks_title, parts):
        kinds.setdefault(part.caption.word, set()).add(part)
    return [kind for kind in kinds.values() if len(kind) >= A_HABIT]


def _opens_with_title(part: Part) -> bool:
    first = next((line for line in part.body if not line.is_filler), BLANK)
    return first.kind == "text" and reads_as_title(first.shown)


def _is_titled_by_first_lines(kind: set[Part]) -> bool:
    """Under marked headings, a first line is more often a remark, unless most of them have nothing else."""
    marked = [part for part in kind if part.head[0].heading]
    bare = sum(sum(not line.is_filler for line in part.body) == 1 for part in marked)
    return all(map(_opens_with_title, kind)) and (not marked or bare * 2 > len(marked))


def _take_first_line(part: Part, is_habit: bool) -> None:
    """Unless all parts of its kind open with one, a title must stand apart from the text."""
    first = next((at for at, line in enumerate(part.body) if not line.is_filler), 0)
    title, below, *_ = *part.body[first : first + 2], BLANK, BLANK
    is_apart = title.shown.isupper() or below.is_filler or (is_habit and not below.shown[:1].islower())
    if is_apart and _opens_with_title(part) and (is_habit or not part.head[0].heading):
        _give_title(part, title, part.body[first + 1 :])


def _take_title_in_brackets(part: Part, before: Part) -> None:
    """Japanese law sets each article's title so, on the line above its number."""
    last = next((at for at in reversed(range(len(before.body))) if not before.body[at].is_filler), None)
    if last is not None and is_in_brackets(line := before.body[last]):
        part.caption, part.head = with_title(part.caption, title_of(line.text)[1:-1]), (*part.head, line)
        del before.body[last:]


def _leads_to_an_article(parts: list[Part], index: int) -> bool:
    """Whether only bare headings of one level stand between that part and an article's heading."""
    level = parts[index].level
    names = (each.caption.whole for each in parts[index - 1 : index + 1])
    if any(names_rules(name) or CONTENTS.fullmatch(name) for name in names):
        return False
    while index + 1 < len(parts) and not (parts[index].has_text or parts[index].caption.number):
        index += 1
    return parts[index].caption.has_counting_word and parts[index].level == level < UNMARKED


def _is_unnumbered(part: Part) -> bool:
    return part.is_heading and not part.caption.number


def _lacks_title(part: Part) -> bool:
    caption = part.caption
    is_alone = part.is_heading or (part.form == "bold" and not (part.lead or caption.is_compound))
    return is_alone and bool(caption.number) and not (caption.title or caption.names_a_rule)


def _give_title(part: Part, line: Line, body: list[Line]) -> None:
    title = title_of(line.text)
    part.caption = replace(with_title(part.caption, title), whole=f"{part.caption.whole}: {title}")
    part.head, part.body = (*part.head, line), body
