"""A document that is read level by level: which of its headings are rules, and which only sort or introduce them."""

from collections.abc import Sequence
from itertools import pairwise

from statutebook.rulebooks.cut import Cut
from statutebook.rulebooks.habits import A_HABIT
from statutebook.rulebooks.levels.cutting import layout_of, levels_in, parts_of
from statutebook.rulebooks.outline import Part
from statutebook.rulebooks.splitting.lists import with_bullets_as_rules
from statutebook.rulebooks.splitting.nesting import Tree
from statutebook.rulebooks.splitting.surroundings import could_be_subtitle, lines_in, span_end
from statutebook.rulebooks.vocabulary import mutability, names_rules


class Nested:
    def __init__(self, parts: list[Part], cut: Cut) -> None:
        index = index_of(parts, cut.under)
        start, stop = (0, len(parts)) if index is None else (index + 1, span_end(parts, index))
        top = Part("text", body=parts[index].body) if index is not None else Part("text")
        inner = [top, *parts[start:stop]]
        layout = layout_of(lines_in(inner), {part.head[0] for part in inner if part.is_marked}, cut)
        self.levels = levels_in(layout)
        self.parts = parts_of(layout)
        """Those under the cut's heading."""
        if cut.split == "list" and not any(part.caption.number for part in self.parts):
            self.parts = with_bullets_as_rules(self.parts)
        self._before, self._after = parts[:start], parts[stop:]
        if index is not None:
            self._before[-1] = Part(
                parts[index].form, parts[index].level, parts[index].caption, parts[index].head
            )
            for part in self.parts[1:]:
                part.level += parts[index].level
        self.numbered = {part for part in self.parts if part.caption.number}
        self.headings = [
            part
            for part, following in pairwise([*self.parts, Part("text")])
            if part.is_heading and not _gives_only_mutability(part, following)
        ]
        self.inside: set[Part] = set()
        """The parts that stand under a numbered one."""
        self.over: set[Part] = set()
        """Those that stand over a numbered one."""
        self._over_all = self._survey(self.parts[1:])
        counted = self.numbered | self.over
        first = next((at for at, part in enumerate(self.parts) if part.label or part in counted), 0)
        self.leading = self.parts[:first]
        """Those that come before both."""

    def tree(self, cut: Cut) -> Tree:
        unnumbered = set(self.headings).difference(
            self.leading if cut.preface else (),
            self.over - self.inside if cut.sections else self._over_all,
            self._subtitles,
        )
        return Tree([*self._before, *self.parts, *self._after], self.numbered | unnumbered, are_named=False)

    @property
    def _subtitles(self) -> list[Part]:
        """A first heading that is smaller than the next, and has no sentence under it, heads no rule."""
        marked = list(filter(_rank, self.headings))
        if len(marked) < A_HABIT or marked[0] is not self.parts[1]:
            return []
        first, second, *_ = marked
        return [first] if could_be_subtitle(first) and _rank(first) > _rank(second) else []

    def _survey(self, parts: Sequence[Part]) -> set[Part]:
        """Returns the parts that stand over every numbered one, as a title does. No title has a typeset number."""
        above: list[Part] = []
        over_all = None
        for part in parts:
            above = [each for each in above if each.level < part.level]
            if not self.numbered.isdisjoint(above):
                self.inside.add(part)
            if part in self.numbered:
                self.over.update(above)
                over_all = set(above) if over_all is None else over_all.intersection(above)
            above.append(part)
        return {part for part in over_all or () if not part.label}


def _gives_only_mutability(heading: Part, following: Part) -> bool:
    """As "Core (Immutable)" does over its rules. Over a text of its own, that is a rule's title with a remark."""
    has_remark = heading.caption.mutable is not None and not names_rules(heading.caption.title or "")
    is_a_rule = has_remark and heading.has_text and following.level <= heading.level
    return mutability(heading.caption.whole) is not None and not is_a_rule


def _rank(part: Part) -> int:
    """That of its heading, as the document marks it."""
    return heading.level if (heading := part.head[0].heading) else 0


def index_of(parts: list[Part], heading: str | None) -> int | None:
    name = (heading or "").casefold()
    found = (at for at, part in enumerate(parts) if part.is_heading and part.caption.whole.casefold() == name)
    return next(found, None) if name else None
