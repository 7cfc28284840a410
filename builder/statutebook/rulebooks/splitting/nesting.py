"""Giving every line of a document to one rule or heading, and every rule its parent."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from statistics import mode

from statutebook.documents.lines import Line, shown_text
from statutebook.rulebooks.numerals import follows, ordinal, stems
from statutebook.rulebooks.outline import DEEPEST, UNMARKED, Part
from statutebook.rulebooks.outlining.headings import BULLET
from statutebook.rulebooks.vocabulary import mutability


@dataclass(eq=False, slots=True)
class Grouping:
    """A heading that is no rule, or the top of the document, with the text directly under it."""

    heading: Part | None
    lines: list[Line] = field(default_factory=list)
    has_rules: bool = False

    @property
    def name(self) -> str:
        return self.heading.caption.whole if self.heading else ""

    @property
    def has_text(self) -> bool:
        return not _is_empty(self.lines)


@dataclass(eq=False, slots=True)
class Branch:
    """A rule in the making."""

    part: Part
    parent: "Branch | None"
    groupings: tuple[Grouping, ...]
    """Those that it stands under, outermost first."""
    lines: list[Line]


class Tree:
    """If the rules `are_named`, as "Rule 5" is, unnumbered headings inside one are its text."""

    def __init__(self, parts: Sequence[Part], openings: Collection[Part], are_named: bool) -> None:
        self.branches: list[Branch] = []
        self.groupings = [Grouping(None)]
        self.are_named = are_named
        self.closing_text = ""
        """What follows the last of a list of rules, and is no part of it."""
        self._rule_level = mode(
            [part.level for part in openings if part.is_heading and part.caption.names_a_rule] or [0]
        )
        self._open: list[Branch] = []
        self._over: list[Grouping] = []
        self._lines = self.groupings[0].lines
        leading = _leading_headings(parts, openings)
        for part in parts:
            if part in openings:
                self._open_rule(part)
            elif part.is_heading and (part in leading or not self._is_inside_rule(part)):
                self._open_grouping(part)
            else:
                self._lines += part.lines
        for branch in self.branches:
            self._hand_back_loose_text(branch)

    def _open_rule(self, part: Part) -> None:
        if part.is_heading:
            level = max(part.level, self._rule_level) if self.are_named else part.level
            # A heading as low as the rules' own is their section only if it has nothing else to head.
            last = self._over[-1] if self._over else None
            is_bare = self.are_named and last and _level(last) == level and not last.has_text
            while self._over and _level(self._over[-1]) >= level and not is_bare:
                self._over.pop()
        del self._open[min(self._depth(part), DEEPEST) :]
        for grouping in self._over:
            grouping.has_rules = True
        branch = Branch(part, self._open[-1] if self._open else None, tuple(self._over), list(part.body))
        self._open.append(branch)
        self.branches.append(branch)
        self._lines = branch.lines

    def _open_grouping(self, part: Part) -> None:
        self._open = []
        while self._over and _level(self._over[-1]) >= part.level and not _divides(self._over[-1], part):
            self._over.pop()
        grouping = Grouping(part, list(part.body))
        self._over.append(grouping)
        self.groupings.append(grouping)
        self._lines = grouping.lines

    def _is_inside_rule(self, heading: Part) -> bool:
        if not (self.are_named and self._open):
            return False
        if heading.level == UNMARKED and mutability(heading.caption.whole) is not None:
            return False
        if self._open[0].part.is_heading:
            return heading.level > max(self._open[0].part.level, self._rule_level)
        is_division = heading.level == UNMARKED and any(_level(each) == UNMARKED for each in self._over)
        return heading.level > max([2, *map(_level, self._over)]) and not is_division

    def _depth(self, part: Part) -> int:
        """How many of the open rules stay open over this one."""
        opened = [branch.part for branch in self._open]
        if not self.are_named:
            return sum(each.level < part.level for each in opened)
        if part.caption.names_a_rule and part.caption.number.isdecimal():
            return 0
        for depth in range(len(opened), 0, -1):
            if self._goes_on_from(part, opened[depth - 1]):
                return depth
        if earlier := [at for at, each in enumerate(opened) if _is_next_after(part, each)]:
            return next((at for at in earlier if opened[at].level == part.level), earlier[-1])
        is_subdivision = part.is_marked and not (part.caption.names_a_rule or part.caption.word)
        return sum(each.is_marked and each.level < part.level for each in opened) if is_subdivision else 0

    def _goes_on_from(self, part: Part, other: Part) -> bool:
        """As 3.1 does from 3 or 3.0, and 1e from 1. But rule 101a stands beside rule 101."""
        number, stem = part.caption.number, other.caption.number.removesuffix(".0")
        if not stem or stem not in stems(number):
            return False
        is_peer = part.is_marked and other.is_marked and part.level == other.level
        return number[len(stem)] in ".(" or not (is_peer or part.caption.names_a_rule or part.caption.word)

    def _hand_back_loose_text(self, branch: Branch) -> None:
        """A row or a bulleted item ends where its list does. What follows belongs to whatever it is under."""
        if branch.part.form not in ("item", "row"):
            return
        end = 0 if branch.part.form == "row" else _length_of_item(branch)
        loose, branch.lines = branch.lines[end:], branch.lines[:end]
        owner = branch.parent
        while owner and owner.part.form == "item":
            owner = owner.parent
        if owner:
            owner.lines += loose
        elif not _is_empty(loose):
            self.closing_text = shown_text(loose).strip() if branch is self.branches[-1] else ""
            self.groupings.append(Grouping(branch.groupings[-1].heading if branch.groupings else None, loose))


def _leading_headings(parts: Sequence[Part], openings: Collection[Part]) -> set[Part]:
    """Those that lead to a rule with no text between, and so cannot be the end of the rule before."""
    leading, leads_on = set(), False
    for part in reversed(parts):
        leads_on = part in openings or (leads_on and part.is_heading and _is_empty(part.body))
        if leads_on:
            leading.add(part)
    return leading


def _length_of_item(branch: Branch) -> int:
    for index, line in enumerate(branch.lines):
        is_outdented = line.kind != "blank" and line.indent <= branch.part.head[0].indent
        if is_outdented and (BULLET.match(line.shown) or (index and branch.lines[index - 1].is_filler)):
            return index
    return len(branch.lines)


def _is_empty(lines: Sequence[Line]) -> bool:
    return all(line.is_filler for line in lines)


def _level(grouping: Grouping) -> int:
    return grouping.heading.level if grouping.heading else 0


def _divides(grouping: Grouping, part: Part) -> bool:
    """Unmarked headings are all of one level, but "Mutable Rules" only divides the one before."""
    assert grouping.heading
    is_division = (
        mutability(part.caption.whole) is not None and mutability(grouping.heading.caption.whole) is None
    )
    return grouping.heading.level == UNMARKED == part.level and is_division


def _is_next_after(part: Part, other: Part) -> bool:
    """The next heading of a count stands beside the last, at whatever level it was typed."""
    ours, theirs = part.caption, other.caption
    if not (part.is_marked and other.is_marked and ours.word == theirs.word):
        return False
    if ours.has_counting_word and not (ours.is_compound or theirs.is_compound):
        return ordinal(ours.number) > ordinal(theirs.number)
    return not ours.word and follows(ours.number, theirs.number)
