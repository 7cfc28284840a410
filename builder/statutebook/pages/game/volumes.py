"""A game's wordings, set as HTML and bound into files from which the browser fetches only what it shows.

Rules stand on shelves in the order of their making. A shelf's history is cut into volumes, and each volume has
every wording that was law on that shelf during some turns. So the law at any turn takes one volume from each
shelf, a comparison takes two at most, and a new amendment changes only the last volume of one shelf.
"""

import hashlib
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

from statutebook import __version__
from statutebook.analysis.citations import Cited
from statutebook.pages.addresses import Addresses
from statutebook.pages.game.context import GameContext
from statutebook.pages.lawtext.blocks import BlockSetter
from statutebook.pages.lawtext.lines import LineSetter
from statutebook.pages.lawtext.values import Destination, Destinations
from statutebook.pages.packing import packed
from statutebook.pages.rendering import page_html
from statutebook.pages.views import DataFile
from statutebook.record import Entry, Rule
from statutebook.text.blocks import Block
from statutebook.text.layout import lay_out
from statutebook.text.sameness import wording_key

FOLDER = "wordings"
SHELF_SIZE = 100_000
"""In characters, over the longest wording of each rule, rounded up."""
VOLUME_GROWTH = 50_000
"""A volume is closed once its changes have added this many characters of new paragraphs."""


class SetWording(NamedTuple):
    name: str
    text: str
    destinations: Destinations


class Volume(NamedTuple):
    since: int
    """Its first turn."""
    wordings: tuple[SetWording, ...]
    file: str
    """Named after what it holds, so that no browser can take another build's file for it."""


class Library:
    def __init__(self, game: GameContext) -> None:
        self.game = game
        self.places = {
            rule: place for place, rule in enumerate(dict.fromkeys(each.rule for each in game.record.entries))
        }
        """The rules in the order of their making, which later events never change."""
        self.wordings: dict[Entry, SetWording] = {}
        """For each entry that left a rule in force, in words that are known."""
        self._citations_in = cache(self._find_citations)
        for rule in self.places:
            self._add_wordings(rule)
        shelves = list(_shelves(self.places))
        self.shelf_of = {rule: place for place, shelf in enumerate(shelves) for rule in shelf}
        self.shelves = [list(self._volumes(shelf)) for shelf in shelves]

    def file(self, volume: Volume) -> DataFile:
        return DataFile(f"{self.game.folder}/{FOLDER}/{volume.file}", self._bound(volume))

    def _add_wordings(self, rule: Rule) -> None:
        for (text, in_force), run in groupby(rule.history, attrgetter("state.text", "state.in_force")):
            entries = list(run)
            if in_force and text is not None:
                following = rule.history[entries[-1].index :][:1]
                last_moment = following[0].placed.order if following else len(self.game.record.game.events)
                name = f"{self.places[rule]}.{entries[0].index}"
                wording = SetWording(name, text, self._destinations(text, entries[0], last_moment))
                self.wordings.update(dict.fromkeys(entries, wording))

    def _destinations(self, text: str, own: Entry, moment: int) -> Destinations:
        """Each names a rule by its place. Where it leads depends on the turn being read, so a script decides."""
        citations = self.game.analysis.citations
        keys = dict.fromkeys(key for paragraph in _paragraphs(text) for key in self._citations_in(paragraph))
        cited = ((key, citations.cited(key[0], key[1:], moment, own)) for key in keys)
        linked = ((target, citations.linked(target, moment)) for target in citations.links_in(text))
        return Destinations(
            citations.style,
            numbers=tuple(number for number, *_ in keys if number in citations.numbers),
            cited=tuple((key, self._destination(each)) for key, each in cited),
            linked=tuple((target, self._destination(Cited(entry))) for target, entry in linked if entry),
        )

    def _destination(self, cited: Cited | None) -> Destination:
        if cited is None:
            return Destination("#")
        return Destination(f"#{self.places[cited.entry.rule]}/{cited.anchor or ''}", bool(cited.anchor))

    def _find_citations(self, paragraph: str) -> list[tuple[str, ...]]:
        return [(each.number, *each.clause) for each in self.game.analysis.citations.find(paragraph)]

    def _volumes(self, shelf: Sequence[Rule]) -> Iterator[Volume]:
        entries = sorted((entry for rule in shelf for entry in rule.history), key=attrgetter("placed.order"))
        standing: dict[Rule, SetWording | None] = {}
        since, held, paragraphs, growth = 0, list[SetWording](), set[str](), 0
        for turn, changes in groupby(entries, attrgetter("turn")):
            if growth > VOLUME_GROWTH:
                yield self._volume(since, held)
                since, held, growth = turn, list(filter(None, standing.values())), 0
                paragraphs = {paragraph for each in held for paragraph in _paragraphs(each.text)}
            for entry in changes:
                wording = standing[entry.rule] = self.wordings.get(entry)
                if wording:
                    held.append(wording)
                    new = set(_paragraphs(wording.text)) - paragraphs
                    paragraphs |= new
                    growth += sum(map(len, new)) if entry.previous else 0
        yield self._volume(since, held)

    def _volume(self, since: int, held: Iterable[SetWording]) -> Volume:
        # A rule's wordings stand together, so that they compress well.
        wordings = tuple(each for _, each in sorted({each.name: each for each in held}.items()))
        version = hashlib.sha256(f"{__version__} {self.game.record.game.info.language}".encode())
        for name, text, destinations in wordings:
            version.update(f"\0{name}\0{text}\0{destinations}".encode())
        return Volume(since, wordings, f"{version.hexdigest()[:16]}.bin")

    def _bound(self, volume: Volume) -> bytes:
        """Wordings share most of their passages, so each passage is set once and stored once."""
        words, language = self.game.templates.macros("lawtext"), self.game.record.game.info.language
        passages: dict[str, int] = {}
        known: dict[Destinations, dict[tuple[Block, ...], int]] = {}
        wordings = {}
        for name, text, destinations in volume.wordings:
            setter = BlockSetter(LineSetter(destinations, words), words, language, anchors=True)
            places, found = known.setdefault(destinations, {}), []
            for passage in _passages(lay_out(text)):
                if (place := places.get(passage)) is None:
                    html = page_html(setter.markdown(passage), "", Addresses())
                    place = places[passage] = passages.setdefault(html, len(passages))
                found.append(place)
            sense = hashlib.sha256(wording_key(text).encode()).hexdigest()[:8]
            wordings[name] = {"passages": found, "sense": sense}
        return packed({"passages": list(passages), "wordings": wordings})


def _shelves(rules: Iterable[Rule]) -> Iterator[list[Rule]]:
    """Sizes are rounded up to a power of two, so that an amendment seldom moves rules to another shelf."""
    shelf: list[Rule] = []
    filled = 0
    for rule in rules:
        size = 1 << max(len(entry.state.text or "") for entry in rule.history).bit_length()
        if shelf and filled + size > SHELF_SIZE:
            yield shelf
            shelf, filled = [], 0
        shelf.append(rule)
        filled += size
    if shelf:
        yield shelf


def _paragraphs(text: str) -> list[str]:
    return text.split("\n\n")


def _passages(blocks: Sequence[Block]) -> Iterator[tuple[Block, ...]]:
    """The shortest runs that can be set alone: a paragraph, a clause with all under it, a table, a quotation."""
    start = 0
    for index in range(1, len(blocks) + 1):
        if index == len(blocks) or not _goes_on(blocks[index - 1], blocks[index]):
            yield tuple(blocks[start:index])
            start = index


def _goes_on(before: Block, block: Block) -> bool:
    is_under_item = block.depth > (block.kind in ("clause", "bullet"))
    return is_under_item or block.kind == "row" or bool(before.quoted and block.quoted)
