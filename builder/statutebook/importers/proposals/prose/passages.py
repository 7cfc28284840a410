"""Cutting a document into the passages that each tell of one proposal or case."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from statutebook.importers.proposals.linking import number_key
from statutebook.importers.proposals.prose.language import Kind
from statutebook.importers.proposals.prose.lines import LABELLED, Statement
from statutebook.importers.proposals.prose.openings import Opening, Openings

_OF_THE_VOTE = ("votes", "outcome", "ayes", "nays")


@dataclass(eq=False)
class Passage:
    kind: Kind
    number: str | None
    statements: list[Statement]
    openings: dict[Statement, Opening] = field(default_factory=dict)
    above: list[Statement] = field(default_factory=list)
    """The headings that it shares with other passages, the nearest first."""
    is_whole_file: bool = False

    @property
    def opening(self) -> Opening | None:
        return next(iter(self.openings.values()), None)


def passages_in(statements: Sequence[Statement], openings: Openings, wanted: Kind) -> list[Passage]:
    """A case may stand within a proposal's section, so cases are cut out first."""
    found = _openings(statements, openings, wanted)
    cases = list(_Cutter(statements, found, "case", openings).passages())
    # A judgement may change a proposal's result.
    taken = {statement for each in cases for statement in each.statements}
    taken -= {
        each for each, opening in found.items() if opening.form == "result" and opening.kind == "proposal"
    }
    rest = [each for each in statements if each not in taken]
    return [*_Cutter(rest, found, "proposal", openings).passages(), *cases]


def _openings(statements: Sequence[Statement], openings: Openings, wanted: Kind) -> dict[Statement, Opening]:
    """A document keeps to one way of opening, so the weaker forms count only where it has no stronger."""
    found = {each: opening for each in statements if (opening := _opening(each, openings, wanted))}
    kept: dict[Statement, Opening] = {}
    for kind in ("proposal", "case"):
        own = {each: opening for each, opening in found.items() if opening.kind == kind}
        # A summary in a table may follow passages of any form.
        named, bare = (
            {opening.number for each, opening in own.items() if opening.form == form and not each.is_summary}
            for form in ("named", "bare")
        )
        weak = {"bare"} if len(named) > len(bare) else set()
        weak |= {"unnumbered"} if named or bare or _mentions_outweigh(own) else set()
        kept |= {each: opening for each, opening in own.items() if opening.form not in weak or each.matches}
    return dict(_in_their_places(statements, kept, openings))


def _mentions_outweigh(own: dict[Statement, Opening]) -> bool:
    unnumbered = sum(opening.form == "unnumbered" for opening in own.values())
    return len({opening.number for opening in own.values() if opening.number}) >= unnumbered


def _in_their_places(
    statements: Sequence[Statement], found: dict[Statement, Opening], openings: Openings
) -> Iterator[tuple[Statement, Opening]]:
    """A mere mention opens a proposal that nothing else does, and only once the one before it is over."""
    opened = {
        (each.kind, each.number)
        for at, each in found.items()
        if each.form in ("named", "bare") and not (at.is_summary or each.label)
    }
    is_over, heading = True, None
    for statement in statements:
        is_over |= bool(statement.level or statement.is_divider)
        heading = statement if statement.level else heading
        if opening := found.get(statement):
            is_a_mention = opening.form == "mentioned" and (
                not is_over or (opening.kind, opening.number) in opened
            )
            # Under a heading "Judgement", a line "Judgement: TRUE" is a field.
            is_a_field = (
                opening.form == "unnumbered"
                and heading is not statement
                and heading in found
                and found[heading].kind == opening.kind
                and not opening.mover
            )
            if not (is_a_mention or is_a_field):
                yield statement, opening
                opened.add((opening.kind, opening.number))
                is_over &= opening.kind == "case" or opening.form == "result"
        is_over |= not statement.is_quoted and bool(
            openings.outcomes.told_in(statement.words.partition(": ")[2] or statement.words)
            or openings.outcomes.told_in(statement.words)
        )


def _opening(statement: Statement, openings: Openings, wanted: Kind) -> Opening | None:
    if not statement.matches:
        return openings.of(statement, wanted)
    facts = statement.matches[0]
    kind: Kind = "case" if facts.keys() & {"judge", "caller", "question", "verdict"} else wanted
    if number := facts.get("number"):
        return Opening(kind, number, "", facts.get("", ""))
    is_whole = bool(facts.keys() & {"author", "title", "text", "question"}) and len(facts.keys() - {""}) > 1
    return Opening(kind, None, "", "", "unnumbered") if is_whole else None


class _Cutter:
    def __init__(
        self, statements: Sequence[Statement], found: dict[Statement, Opening], kind: Kind, openings: Openings
    ) -> None:
        self.statements, self.found, self.kind, self.language = statements, found, kind, openings.language
        self.votes = openings.votes
        self.parents: list[list[int]] = []
        """For each statement, the headings over it, the outermost first. A heading is over itself."""
        stack: list[int] = []
        for index, each in enumerate(statements):
            if each.level and (
                each in found or not (self._fact(each) or openings.outcomes.opens(each.words))
            ):
                stack = [*(at for at in stack if statements[at].level < each.level), index]
            self.parents.append(stack)

    def passages(self) -> Iterator[Passage]:
        firsts, asides = self._firsts()
        taken: set[Statement] = set()
        starts = [
            self._start(*each) for each in zip([-1, *firsts], firsts, [*firsts[1:], None], strict=False)
        ]
        for first, (start, limit) in zip(firsts, pairwise([*starts, len(self.statements)]), strict=True):
            own = [
                self.statements[at] for at in range(start, self._end(first, start, limit)) if at not in asides
            ]
            taken.update(own)
            yield self._passage(first, start, own)
        left = (at for at, each in enumerate(self.statements) if each not in taken and each in self.found)
        for index in (at for at in left if self.found[self.statements[at]].kind == self.kind):
            yield self._passage(index, index, [self.statements[index]])

    def _passage(self, first: int, start: int, own: list[Statement]) -> Passage:
        openings = {
            each: self.found[each]
            for each in own
            if each in self.found and self.found[each].kind == self.kind
        }
        above = [self.statements[at] for at in reversed(self.parents[first]) if at < start]
        return Passage(self.kind, self.found[self.statements[first]].number, own, openings, above)

    def _firsts(self) -> tuple[list[int], set[int]]:
        """Returns the openings that begin a passage, and the lines that only tell how an earlier one ended."""
        firsts, asides, seen, current = list[int](), set[int](), set[str](), None
        for index, each in enumerate(self.statements):
            opening = self.found.get(each)
            if not opening or opening.kind != self.kind:
                continue
            key = number_key(opening.number) if opening.number else None
            if key and key == current and not self._is_anew(firsts[-1], index):
                continue
            if key in seen and opening.form == "result":
                asides.add(index)
            else:
                firsts.append(index)
                seen.add(key or "")
                current = key
        return firsts, asides

    def _is_anew(self, first: int, index: int) -> bool:
        """A number may be used twice running, and then each use has a section of the same rank."""
        ours, theirs = self.parents[first][-1:], self.parents[index][-1:]
        if (
            self.found[self.statements[index]].form == "result"
            or self._fact(self.statements[index]) in _OF_THE_VOTE
        ):
            return False
        if ours != theirs and ours and theirs:
            return self.statements[theirs[0]].level <= self.statements[ours[0]].level
        return any(each.is_divider for each in self.statements[first:index])

    def _start(self, previous: int, first: int, following: int | None) -> int:
        """It is the outermost heading that has no other opening under it, or else the top of its own paragraph."""
        others = [self.parents[at] for at in (previous, following) if at is not None and at >= 0]
        own = [at for at in self.parents[first] if all(at not in each for each in others)]
        if self.kind == "case":
            # Only its own heading is a case's, since the section around it may be a proposal's.
            return first
        if own and (others or len(own) == 1):
            return own[0]
        if own:
            return own[1]
        start = first
        while start > previous + 1 and not (
            self.statements[start].follows_a_gap or self.statements[start - 1].level
        ):
            start -= 1
        return start if self.statements[start].follows_a_gap and not self.statements[first].level else first

    def _end(self, first: int, start: int, limit: int) -> int:
        top = self.statements[start].level
        section = self.statements[self.parents[first][-1]].level if self.parents[first] else 0
        for index in range(first + 1, limit):
            each = self.statements[index]
            if self.kind == "case" and self._leaves_the_case(each, bool(top)):
                return index
            if (
                each.level
                and each not in self.found
                and index in self.parents[index]
                and each.level <= (top or section or each.level)
            ):
                return index
            if not top and (each.is_divider or self._leaves_the_list(each, self.statements[first])):
                return index
        return limit

    def _leaves_the_list(self, statement: Statement, opening: Statement) -> bool:
        """A proposal that is an item of a list ends with the list, unless its fields or its votes go on."""
        if not (opening.is_item and statement.follows_a_gap and statement.cells is None and statement.lines):
            return False
        is_set_in = statement.is_item or statement.is_quoted or statement.lines[-1].indent
        is_of_the_vote = (
            self.votes.outcomes.opens(statement.words) or self.votes.read(statement.words).ballots
        )
        return not (is_set_in or is_of_the_vote or self._fact(statement))

    def _leaves_the_case(self, statement: Statement, has_heading: bool) -> bool:
        opening = self.found.get(statement)
        if opening and opening.kind == "proposal" and opening.form != "result":
            return True
        is_own = (
            self._fact(statement) or statement.is_quoted or statement.is_item or not statement.follows_a_gap
        )
        label = LABELLED.match(statement.words)
        return not has_heading and (
            not is_own or bool(label and self.language.fact_under(label[1] or label[3]) == "votes")
        )

    def _fact(self, statement: Statement) -> str | None:
        label = LABELLED.match(statement.words)
        return self.language.fact_under((label[1] or label[3]) if label else statement.words, self.kind)
