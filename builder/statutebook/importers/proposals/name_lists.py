"""Telling the commas between names from those within one, as in "Oak, A" and "Elm, Jr."."""

import re
from collections.abc import Iterator
from typing import Any

from statutebook.importers.proposals.ballots import people_in
from statutebook.importers.proposals.docket import BadCell
from statutebook.importers.proposals.tables import ProposalTable
from statutebook.importers.proposals.vocabulary import folded, vote_words
from statutebook.importers.settings import Settings
from statutebook.problems import quoted

LISTS_OF_NAMES = ("coauthors", "seconders", "ayes", "nays", "abstentions", "votes")
_SEPARATOR = re.compile(r"(,\s*(?:(?:and|&)\s)?|[;|\n:()]|\s(?:and|&|/)\s)")
_STRONGER_THAN_A_COMMA = re.compile(r"[;|]|(?<!,)\n")
_INITIALS = re.compile(r"[^\W\d_]\.?|(?:[^\W\d_]\.[ -]?)+[^\W\d_]\.?")
_SUFFIX = re.compile(r"(?:jn?r|sn?r|esq|ph\.?d)\.?|ii|iii|iv")
_REMARK = re.compile(r"\([^()]*\)")
_COUNT = re.compile(r"(?s)^\d+ ?[(:] ?(.*?)\)?$")
"""A list may open with how many it names."""
_KEPT_COMMA = "\0"

_Pair = tuple[str, str]
"""What stands on either side of a comma, in lower case."""


class NameLists:
    """The whole file is the evidence, since one list may settle how another is meant."""

    def __init__(self, table: ProposalTable, settings: Settings) -> None:
        players = settings.options.players
        self._stated = {name.casefold() for each in players for name in (each, *players[each])}
        self._votes = vote_words(settings.options.words)
        self._before: dict[str, set[str]] = {}
        """What each word follows across a comma. An empty text stands for the start of a list."""
        self._items: set[_Pair] = set()
        """The pairs that stand where one name is expected."""
        self._whole: set[_Pair] = set()
        self.joined: dict[str, None] = {}
        """The names with a comma that were read, in order."""
        for row in table.rows:
            for fact in ("author", *LISTS_OF_NAMES):
                if isinstance(cell := table.cell(row, fact), str):
                    self._learn(_COUNT.sub(r"\1", cell.casefold()), is_one_name=fact == "author")

    def people(self, cell: Any) -> list[Any]:
        if not isinstance(cell, str) or "," not in cell:
            return people_in(cell)
        pieces = _SEPARATOR.split(cell)
        for index, pair in _commas(pieces):
            if self._is_one_name(pair):
                pieces[index] = f"{_KEPT_COMMA} "
                self.joined[f"{pieces[index - 1].strip()}, {pieces[index + 1].strip()}"] = None
        kept = _REMARK.sub(lambda remark: remark[0].replace(",", _KEPT_COMMA), "".join(pieces))
        return [name.replace(_KEPT_COMMA, ",") for name in people_in(kept)]

    def require_clear(self, cell: Any) -> None:
        pieces = _SEPARATOR.split(cell) if isinstance(cell, str) else []
        for index, pair in _commas(pieces):
            if self._is_one_name(pair) is None:
                both = f"{pieces[index - 1].strip()}, {pieces[index + 1].strip()}"
                mend = "list the one name, or each of the two, under 'players' in game.yml"
                raise BadCell(f"{quoted(both)} could be one name or two", mend)

    def _learn(self, cell: str, is_one_name: bool) -> None:
        pieces = _SEPARATOR.split(cell)
        before = {index + 1: pair[0] for index, pair in _commas(pieces)}
        for index in range(0, len(pieces), 2):
            self._before.setdefault(pieces[index].strip(), set()).add(before.get(index, ""))
        items = [each for each in _STRONGER_THAN_A_COMMA.split(cell) if each.strip()]
        if ":" in cell or not (is_one_name or len(items) > 1):
            return
        split = [_SEPARATOR.split(_REMARK.sub("", item)) for item in items]
        pairs = [pair for each in split if len(each) == 3 for _, pair in _commas(each)]
        self._items.update(pairs)
        self._whole.update(
            pair for pair in pairs if len(pairs) == len(items) > 1 or _INITIALS.fullmatch(pair[1])
        )

    def _is_one_name(self, pair: _Pair) -> bool | None:
        """Gives None where nothing settles it."""
        first, second = pair
        if f"{first}, {second}" in self._stated:
            return True
        if second in self._stated or folded(first.split()[-1]) in self._votes:
            return False
        before = self._before.get(second, set())
        if "" in before:
            return False
        if _SUFFIX.fullmatch(second) or pair in self._whole:
            return True
        is_initial = _INITIALS.fullmatch(second) and not _INITIALS.fullmatch(first)
        return None if is_initial or (pair in self._items and len(before) == 1) else False


def _commas(pieces: list[str]) -> Iterator[tuple[int, _Pair]]:
    """`pieces` are words and separators in turn. Gives the index of each bare comma, with its neighbours."""
    for index in range(1, len(pieces), 2):
        first, second = pieces[index - 1].strip().casefold(), pieces[index + 1].strip().casefold()
        if pieces[index].strip() == "," and first and second:
            yield index, (first, second)
