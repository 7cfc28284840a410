"""The votes in one row of proposals."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any, NamedTuple

from statutebook.events import Number
from statutebook.events.values import parse_number
from statutebook.importers.proposals.docket import SIDES, BadCell
from statutebook.importers.proposals.settings import ProposalOptions
from statutebook.importers.proposals.tables import ProposalRow, ProposalTable, value_under
from statutebook.importers.proposals.vocabulary import HEADINGS, NOBODY, folded, vote_words
from statutebook.problems import quoted

_SIDE_UNDER = {heading: choice for fact, choice in SIDES.items() for heading in HEADINGS[fact]}
_BETWEEN_NAMES = re.compile(r"\s*(?:[,;|\n]|\s/\s|\s(?=<?@))\s*")
_AND = re.compile(r"(?:^|\s)(?:and|&)\s")
_TO = r"(?: ?[-–—/:] ?| to )"
_TALLY = re.compile(rf"(?<![\d/:-])(\d{{1,3}}){_TO}(\d{{1,3}})(?:{_TO}(\d{{1,3}}))?(?![\d/:-])")
_SIDE = "|".join(map(re.escape, sorted(_SIDE_UNDER, key=len, reverse=True)))
_COUNTED_SIDE = re.compile(rf"(?i)(?<![\d-])(\d{{1,4}}) ({_SIDE})\b")
_HEADED_SIDE = re.compile(rf"(?i)(?:^|[;|\n,.]\s*)({_SIDE})\s*:")
_COUNT_AND_NAMES = re.compile(r"\d{1,3} ?[(:] ?([^()]*)\)?")
_SEVERAL = re.compile(r"(?i)all|every(?:one|body)(?: else)?|(?:all |the )?(?:others|rest)")
_NAME_AND_VOTE = re.compile(r"(.+?)(?:\s*[:=]\s*|\s+\((?=.*\)$)|\s+)([^\s()]+)\)?")
_REMARK = re.compile(r"(.+?)\s*\((.+)\)", re.DOTALL)
_AROUND_A_VOTER = re.compile(r"(?i)^votes?(?: of| by|:| -)? \[?|\]$|(?:['’]s)? \(?votes?\)?$")
_VOTER_KEYS = ("voter", "user", "player", "by", "name", "username", "voter id", "player id", "user id", "id")
_CHOICE_KEYS = ("vote", "choice", "value", "option", "in favour", "in favor", "approve", "support", "type")


class CastVote(NamedTuple):
    person: Any
    choice: str
    weight: Number | None = None
    reason: str | None = None


class Poll:
    """How a table holds its votes."""

    def __init__(
        self, table: ProposalTable, options: ProposalOptions, people: Callable[[Any], list[Any]]
    ) -> None:
        self.table, self.sides, self.people = table, options.sides, people
        self.words = vote_words(options.words)
        named, ignored = (set(map(folded, each)) for each in (options.columns.voters, options.columns.ignore))
        self.voters = [
            column
            for column, heading in enumerate(table.headings)
            if column not in table.facts.values()
            and folded(heading) not in ignored
            and (folded(heading) in named if named else self._is_voter(column))
        ]
        cells = {folded(str(row.cells[column])) for row in table.rows for column in self.voters}
        if "-1" in cells or not self.voters:
            self.words.setdefault("0", "abstain")
        self._authors = {table.text(row, "author").casefold() for row in table.rows}
        listed = (each for row in table.rows for fact in SIDES for each in people(table.cell(row, fact)))
        self._names = self._authors | {_without_remark(str(each))[0].casefold() for each in listed}

    def authors(self, row: ProposalRow) -> list[Any]:
        """ "Ann & Bob" are two. So are "Ann, Bob" if both are met alone, but not "Lee, Ann"."""
        cell = self.table.cell(row, "author")
        people = self.people(cell)
        are_known = all(str(each).casefold() in self._names for each in people)
        return people if are_known or not isinstance(cell, str) or _AND.search(cell) else [cell]

    def _is_voter(self, column: int) -> bool:
        heading = self.table.headings[column]
        if (
            not self.table.is_sheet
            or not heading
            or heading.endswith("?")
            or NOBODY.fullmatch(folded(heading))
        ):
            return False
        cells = [_without_remark(row.cells[column])[0] for row in self.table.rows]
        marked = [cell for cell in map(folded, cells) if self.words.get(cell) != "absent"]
        votes = sum(cell in self.words or cell in ("1", "+1", "-1", "0", "x") for cell in marked)
        return (
            bool(votes)
            and 2 * votes >= len(marked)
            and not any(_is_count(cell) and int(cell) > 1 for cell in marked)
        )

    def voter(self, column: int) -> str:
        return _AROUND_A_VOTER.sub("", self.table.headings[column])

    def votes(self, row: ProposalRow) -> Iterator[CastVote]:
        for column in self.voters:
            yield from self._vote(self.voter(column), row.cells[column])
        for fact, choice in SIDES.items():
            yield from self._side(self.table.cell(row, fact), choice)
        yield from self._gathered(_by_side(self.table.cell(row, "votes")))
        for choice, people in self._reactions(row):
            yield from self._side(people, choice)

    def tally(self, row: ProposalRow) -> dict[str, int]:
        """The counts that the row states in place of names."""
        gathered = _by_side(self.table.cell(row, "votes")) or dict(self._reactions(row))
        cells = {fact: self.table.cell(row, fact) for fact in SIDES}
        if isinstance(gathered, dict):
            by_side = {_SIDE_UNDER.get(folded(key)): cell for key, cell in gathered.items()}
            cells = {fact: by_side.get(choice, cells[fact]) for fact, choice in SIDES.items()}
        return {fact: int(cell) for fact, cell in cells.items() if _is_count(cell)}

    def _reactions(self, row: ProposalRow) -> Iterator[tuple[str, Any]]:
        """Each that is a vote, with who gave it or how many did. A bot's own only offers the choice."""
        cell = self.table.cell(row, "reactions")
        for each in cell.items() if isinstance(cell, dict) else cell if isinstance(cell, list) else ():
            if isinstance(each, dict):
                each = value_under(each, ("emoji", "name")), value_under(each, ("users", "user ids", "count"))
            emoji, people = each if isinstance(each, tuple) else (None, None)
            name = folded(str(emoji.get("name") if isinstance(emoji, dict) else emoji))
            if (choice := self.words.get(name) or _SIDE_UNDER.get(name, "absent")) != "absent":
                yield (
                    choice,
                    [one for one in people if not _is_bot(one)] if isinstance(people, list) else people,
                )

    def _gathered(self, cell: Any) -> Iterator[CastVote]:
        """All the votes in one value."""
        if isinstance(cell, dict):
            for key, value in cell.items():
                if side := _SIDE_UNDER.get(folded(key)) or (isinstance(value, list) and self._choice(key)[0]):
                    yield from self._side(value, side)
                else:
                    yield from self._vote(key, value)
        elif isinstance(cell, list) and any(isinstance(each, list) for each in cell):
            if len(cell) != len(self.sides):
                mend = "say what each stands for in game.yml, as in 'sides: [aye, nay, abstain]'"
                raise BadCell(f"the votes are {len(cell)} lists with no names", mend)
            for people, side in zip(cell, self.sides, strict=True):
                yield from self._side(people, side)
        else:
            for entry in self._entries(cell):
                yield from self._entry(entry)

    def _entry(self, entry: Any) -> Iterator[CastVote]:
        if isinstance(entry, dict) and (person := value_under(entry, _VOTER_KEYS)) is not None:
            return self._vote(person, entry)
        if isinstance(entry, str) and (match := _NAME_AND_VOTE.fullmatch(entry)):
            return self._vote(match[1], match[2])
        raise BadCell("a vote does not say both who voted and how", "write it like 'Ann: yes'")

    def _side(self, cell: Any, choice: str) -> Iterator[CastVote]:
        if not _is_count(cell) and choice != "absent":
            counted = _COUNT_AND_NAMES.fullmatch(cell) if isinstance(cell, str) else None
            for person in self._entries(counted[1] if counted else cell):
                if _SEVERAL.fullmatch(str(person)):
                    mend = (
                        "name them, or list the word under 'words' and 'absent' in game.yml to leave it out"
                    )
                    raise BadCell(f"{quoted(person)} does not say who voted", mend)
                name, reason = _without_remark(person) if isinstance(person, str) else (person, None)
                yield from (CastVote(each, choice, None, reason) for each in self._parted(name))

    def _parted(self, person: Any) -> list[Any]:
        """ "Ann Bob Cy" is a list if several of its words are met alone as names."""
        names = person.split() if isinstance(person, str) and person.casefold() not in self._authors else []
        return names if sum(name.casefold() in self._names for name in names) > 1 else [person]

    def _entries(self, cell: Any) -> list[Any]:
        return [each for each in self.people(cell) if self.words.get(folded(str(each))) != "absent"]

    def _vote(self, person: Any, cell: Any) -> Iterator[CastVote]:
        if isinstance(cell, dict) and (cell := value_under(cell, _CHOICE_KEYS)) is None:
            raise BadCell("a vote does not say how it was cast", "give it a 'vote'")
        word, reason = _without_remark("" if cell is None else str(cell))
        choice, weight = self._choice(word)
        if choice != "absent":
            yield CastVote(person, choice, weight, reason)

    def _choice(self, word: str) -> tuple[str, Number | None]:
        """A number is a vote of that weight, for or against by its sign."""
        if choice := self.words.get(folded(word.removesuffix(".0"))):
            return choice, None
        with suppress(ValueError):
            if number := parse_number(word.replace("–", "-")):
                weight = max(number, -number)
                return "aye" if number > 0 else "nay", None if weight == 1 else weight
        raise BadCell(
            f"{quoted(word)} is not a vote that has one meaning",
            "list it as aye, nay, abstain or absent under 'words' in game.yml",
        )


def stated_tally(text: str) -> dict[str, int]:
    """The counts in "Passed 4-2", and in "4 for, 2 against"."""
    numbers = match.groups() if (match := _TALLY.search(text)) else ()
    counts = {choice: count for choice, count in zip(SIDES.values(), numbers, strict=False) if count}
    counts |= {_SIDE_UNDER[side.casefold()]: count for count, side in _COUNTED_SIDE.findall(text)}
    return {fact: int(counts[choice]) for fact, choice in SIDES.items() if choice in counts}


def _by_side(cell: Any) -> Any:
    """A text of counts, or one such as "For: Ann, Bob; Against: Cy", as a mapping from sides."""
    if not isinstance(cell, str):
        return cell
    before, *parts = _HEADED_SIDE.split(cell)
    if parts and not before:
        return {side: people.strip(" .") for side, people in zip(parts[::2], parts[1::2], strict=True)}
    return (cell[:1].isdecimal() and stated_tally(cell)) or cell


def _is_bot(person: Any) -> bool:
    return isinstance(person, dict) and str(value_under(person, ("bot", "is bot"))).casefold() == "true"


def people_in(cell: Any) -> list[Any]:
    if cell is None or isinstance(cell, list):
        return cell or []
    if not isinstance(cell, str):
        return [cell]
    *names, last = _BETWEEN_NAMES.split(cell.strip())
    return [name.strip() for name in (*names, *_AND.split(last)) if name.strip()]


def _is_count(cell: Any) -> bool:
    return isinstance(cell, str | int) and str(cell).isdecimal() and len(str(cell)) < 5


def _without_remark(cell: str) -> tuple[str, str | None]:
    match = _REMARK.fullmatch(cell)
    return (match[1], match[2]) if match else (cell, None)
