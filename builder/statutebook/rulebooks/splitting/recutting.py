"""Where a document as a whole shows that its outline was cut too often, or too seldom."""

from itertools import pairwise

from statutebook.documents.lines import Line, shown_text
from statutebook.documents.markdown.typed import rest_of
from statutebook.rulebooks.captions import Caption, slug
from statutebook.rulebooks.outline import Part
from statutebook.rulebooks.outlining.headings import BULLET
from statutebook.rulebooks.splitting.apparatus import anchors_linked, lines_in
from statutebook.rulebooks.vocabulary import ABOUT_THE_DOCUMENT, says_only_rules

_NEARLY_ALL = 0.75


def with_unlisted_headings_as_text(parts: list[Part]) -> list[Part]:
    """Where the contents list each rule by its anchor, a heading with neither is something that a player typed."""
    headings = [part for part in parts if part.is_heading]
    anchors = {part.caption.anchor for part in headings} - {None}
    if not anchors:
        return parts
    first = next(at for at, part in enumerate(parts) if part.caption.anchor)
    listed = set(anchors_linked(lines_in(parts[:first])))
    if len(anchors & listed) < _NEARLY_ALL * max(len(anchors), len(listed)):
        return parts

    def is_text(part: Part) -> bool:
        name = part.caption.whole
        return not (part.caption.anchor or slug(name) in listed or ABOUT_THE_DOCUMENT.fullmatch(name))

    recut = parts[:first]
    for part, following in pairwise([*parts[first:], None]):
        assert part
        heads_a_group = part.is_heading and not part.has_text and following and following.caption.anchor
        recut.append(Part("text", body=part.lines) if is_text(part) and not heads_a_group else part)
    return recut


def with_bullets_as_rules(parts: list[Part], is_rulebook: bool) -> list[Part]:
    """Where "Rules" heads nothing but a bulleted list, its items are numbered by their position."""
    is_headless = not any(part.is_heading or part.caption.number for part in parts)
    for index, (part, following) in enumerate(pairwise([*parts, None])):
        assert part
        is_leaf = part.is_heading and (
            not following or (following.is_heading and following.level <= part.level)
        )
        is_home = says_only_rules(part.caption.whole) if is_leaf else is_headless and is_rulebook
        starts = [at for at, line in enumerate(part.body) if _bullet(line)] if is_home else []
        if len(starts) > 1 and not part.caption.anchor and _is_alone(part, parts):
            items = [
                Part(
                    "item",
                    0,
                    Caption(str(count), is_set_off=True),
                    (part.body[start],),
                    (Line("text", rest_of(part.body[start].text, _bullet(part.body[start]))),),
                    part.body[start + 1 : end],
                )
                for count, (start, end) in enumerate(pairwise([*starts, len(part.body)]), 1)
            ]
            part.body = part.body[: starts[0]]
            return [*parts[: index + 1], *items, *parts[index + 1 :]]
    return parts


def _bullet(line: Line) -> int:
    """The width of the bullet with which the line opens an item of an outermost list, or else 0."""
    found = BULLET.match(line.shown) if line.kind == "text" and not line.margin else None
    return found.end() if found else 0


def _is_alone(home: Part, parts: list[Part]) -> bool:
    """It is not one rule, called "Rules", among others that say more."""
    return len(shown_text(home.body)) * 2 > sum(len(shown_text(part.body)) for part in parts)
