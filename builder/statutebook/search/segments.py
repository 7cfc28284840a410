"""Indexing a batch of documents."""

import hashlib
import json
import re
import sys
from array import array
from collections import Counter, defaultdict, deque
from collections.abc import Iterable, Sequence
from itertools import count, groupby, pairwise
from operator import sub
from typing import Literal, NamedTuple, TypeVar

from statutebook.pages.packing import packed
from statutebook.search.terms import (
    BUCKETS,
    bucket,
    compounds,
    is_word,
    normalise,
    spellings,
    terms,
)
from statutebook.text.layout import plain_text

T = TypeVar("T")

FOLDER = "search-index"
KINDS = ("law", "motion", "case", "debate", "ruling", "observation", "page")
"""In the order in which results rank."""
Part = Literal["law", "floor"]
"""Each has files of its own, so that wordings and motions are found without downloading the debates."""

BATCH_LENGTH = 600_000
"""In characters. A change costs at most the indexing of a few batches."""
CHUNK_LENGTHS = {"law": 40_000, "floor": 32_000}
"""In characters. Neighbouring documents share a file of about this size."""
_LAST_POSITION = 0x10FFFF
"""The largest number that `varints` can write."""
_LONGEST_TERM = 1_000
_LEVEL = 4
"""Of compression. Higher ones save little, and take twice as long."""

_MARKUP = re.compile(r"[*`#|>\\<&~\]_]")


class SearchDocument(NamedTuple):
    kind: str
    heading: str
    """Its title. A match here ranks first."""
    text: str
    further: tuple[str, ...] = ()
    """Such as a motion's rationale. A phrase does not run from one text into the next."""
    tags: tuple[str, ...] = ()
    """Terms that are no words of it, such as "player:Ada" and "rule:208"."""
    shown: tuple[str, ...] = ()
    """What a result says of it: see search/results.js."""
    status: str = ""
    turn: int = 0
    day: int = 0
    """As in 19980305. It is 0 in a game without dates."""
    key: str = ""
    """Wordings, and motions, that have the same one are in the same words."""
    motion: int = 0
    """The place in its game of the motion that it is, or that made it."""
    remarks: int = 0
    """So many of the last of `further`, such as a rationale or a label, are about it and no part of what it says."""


class Batch(NamedTuple):
    """All that its segment depends on."""

    part: Part
    game: str
    language: str
    documents: tuple[SearchDocument, ...]


class Place(NamedTuple):
    kind: str
    key: str
    motion: int
    shown: tuple[str, ...]


class Segment(NamedTuple):
    part: Part
    game: str
    language: str
    contents: str
    """What the browser knows of each document before it has downloaded any, as JSON: see `_contents`."""
    pieces: list[bytes]
    """For each bucket, its terms with their positions."""
    vocabulary: str
    uses: list[int]
    """For each word of the vocabulary, how many wordings and motions have it."""
    choices: list[str]
    """The tags that the search page offers as filters."""
    places: list[Place]
    """Of each wording and motion. One result may list many games' places."""


def batches(part: Part, game: str, language: str, documents: Iterable[SearchDocument]) -> list[Batch]:
    """Documents come oldest first, so that a game which goes on leaves its earlier batches as they were."""
    documents = list(documents)
    starts = cuts(map(_length, documents), BATCH_LENGTH)
    return [Batch(part, game, language, tuple(run)) for run in split_at(documents, starts)]


def index_batch(batch: Batch) -> tuple[Segment, dict[str, bytes]]:
    """The segment, and by path the files that hold its documents."""
    documents = sorted(batch.documents, key=lambda document: KINDS.index(document.kind))
    is_floor = batch.part == "floor"
    if not is_floor:
        documents = [
            each._replace(text=plain_text(each.text)) if _MARKUP.search(each.text) else each
            for each in documents
        ]
    words = _Words(batch)
    for document in documents:
        words.add(document)
    chunks = cuts(map(_length, documents), CHUNK_LENGTHS[batch.part])
    rows = [((each.heading, each.text, *each.further), each.shown) for each in documents]
    files = [packed(chunk, _LEVEL) for chunk in split_at(rows, chunks)]
    name = f"{batch.part}-{hashlib.sha256(b''.join(files)).hexdigest()[:12]}"
    folder = "/".join(filter(None, ("texts", batch.game, name)))
    vocabulary = words.vocabulary()
    segment = Segment(
        part=batch.part,
        game=batch.game,
        language=batch.language,
        contents=json.dumps(
            {"game": batch.game, "language": batch.language, "folder": folder, "chunks": chunks}
            | _contents(documents, words),
            separators=(",", ":"),
        ),
        pieces=_pieces(words.postings),
        vocabulary=" ".join(vocabulary),
        uses=[] if is_floor else [words.uses[word] for word in vocabulary],
        choices=_choices(documents, words),
        places=[Place(each.kind, each.key, each.motion, each.shown) for each in documents if each.key],
    )
    return segment, {f"{FOLDER}/{folder}/{number}.bin": file for number, file in enumerate(files)}


def _contents(documents: Sequence[SearchDocument], words: "_Words") -> dict[str, object]:
    """The documents are numbered by kind. Their positions run on from one to the next."""
    return {
        "lengths": words.lengths,
        "kinds": _runs(each.kind for each in documents),
        "headings": _runs(words.headings),
        "rationales": _runs(words.rationales),
        "statuses": _runs(each.status for each in documents),
        "turns": _runs(each.turn for each in documents),
        "days": _runs(each.day for each in documents),
    }


def _runs(values: Iterable[T]) -> list[T | int]:
    """Each value, followed by how many times in a row it stands."""
    return [each for value, run in groupby(values) for each in (value, len(list(run)))]


def _choices(documents: Sequence[SearchDocument], words: "_Words") -> list[str]:
    tags = (term for term in words.postings if term.startswith(("player:", "model:", "audience:", "label:")))
    statuses = dict.fromkeys(f"status:{each.status}" for each in documents if each.status)
    clocks = dict.fromkeys(
        f"clock:{'day' if each.day else 'turn'}" for each in documents if each.kind != "page"
    )
    return [*tags, *statuses, *clocks]


def varints(numbers: Sequence[int]) -> bytes:
    """Each as UTF-8 writes the character with that number: small ones take one byte, and it all runs in C."""
    characters = array("I", numbers).tobytes().decode(f"utf-32-{sys.byteorder[0]}e", "surrogatepass")
    return characters.encode(errors="surrogatepass")


def _length(document: SearchDocument) -> int:
    return 40 + len(document.heading) + len(document.text) + sum(map(len, document.further))


def cuts(lengths: Iterable[int], most: int) -> list[int]:
    """Where each run begins, if none is to be longer than `most` unless it has a single member."""
    starts: list[int] = []
    total = most
    for index, length in enumerate(lengths):
        if total + length > most:
            starts.append(index)
            total = 0
        total += length
    return starts


def split_at(members: list[T], starts: list[int]) -> list[list[T]]:
    return [members[start:stop] for start, stop in pairwise([*starts, len(members)])]


class _Words:
    """Where each term stands in a batch's documents."""

    def __init__(self, batch: Batch) -> None:
        self.batch = batch
        self.postings: defaultdict[str, list[int]] = defaultdict(list)
        self.uses: Counter[str] = Counter()
        self.lengths: list[int] = []
        self.headings: list[int] = []
        self.rationales: list[int] = []
        """For each document, how many positions it has, and how many of them are in these two parts of it."""
        self._position = 0
        self._spellings: set[str] = set()
        self._hyphenated: list[str] = []

    def add(self, document: SearchDocument) -> None:
        base = self._position
        texts = [self._add_text(text) for text in (document.heading, document.text, *document.further)]
        for term in document.tags:
            self.postings[term].append(base)
        self._position = max(self._position, base + 1)
        self.lengths.append(self._position - base)
        self.headings.append(len(texts[0]))
        remarks = texts[len(texts) - document.remarks :] if self.batch.part == "law" else []
        self.rationales.append(sum(len(words) + 1 for words in remarks if words))
        if self.batch.part == "law":
            self.uses.update(set().union(*texts))

    def vocabulary(self) -> list[str]:
        return sorted(
            {*self._spellings, *filter(is_word, self.postings), *compounds(" ".join(self._hyphenated))}
        )

    def _add_text(self, text: str) -> list[str]:
        if not text:
            return []
        normalised = normalise(text)
        words = terms(normalised)[: max(_LAST_POSITION - self._position - 100_000, 0)]
        # As `postings[word].append(place)` for every word, but in C: this is the index's hottest loop.
        deque(map(list.append, map(self.postings.__getitem__, words), count(self._position)), maxlen=0)
        self._position += len(words) + 1
        if "-" in normalised:
            self._hyphenated.append(normalised)
        if self.batch.language != "en" and not text.isascii():
            self._spellings.update(filter(is_word, spellings(text)))
        return words


def _pieces(postings: dict[str, list[int]]) -> list[bytes]:
    """For each term: its length, its letters, the number of its positions, and the gaps between them."""
    buckets: list[list[int]] = [[] for _ in range(BUCKETS)]
    for term, positions in postings.items():
        if len(term) > _LONGEST_TERM:
            continue
        numbers = buckets[bucket(term)]
        numbers += (len(term), *map(ord, term), len(positions), positions[0])
        if len(positions) > 1:
            numbers += map(sub, positions[1:], positions)
    return list(map(varints, buckets))
