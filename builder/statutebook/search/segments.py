"""Indexing a batch of documents."""

import hashlib
import re
import sys
from array import array
from collections import defaultdict, deque
from collections.abc import Iterable, Sequence
from itertools import count, pairwise
from operator import sub
from typing import Literal, NamedTuple, TypeVar

from statutebook.pages.packing import FASTEST, packed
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
KINDS = ("law", "motion", "debate", "ruling", "observation", "page")
"""In the order in which results rank."""
Part = Literal["law", "motions", "floor"]
"""Each has files of its own, so that a search of the law downloads nothing of the debates."""

BATCH_LENGTH = 600_000
"""In characters. A change costs at most the indexing of a few batches."""
CHUNK_LENGTHS = {"law": 6_000, "motions": 12_000, "floor": 16_000}
"""In characters. Neighbouring documents share a file of about this size. Results are mostly of law."""
_LAST_POSITION = 0x10FFFF
"""The largest number that `varints` can write."""
_LONGEST_TERM = 1_000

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


class Batch(NamedTuple):
    """All that its segment depends on."""

    part: Part
    game: str
    language: str
    documents: tuple[SearchDocument, ...]


class Segment(NamedTuple):
    part: Part
    game: str
    language: str
    name: str
    """No other segment of its game has it, and it changes whenever its documents do."""
    counts: list[int]
    """How many documents there are of each kind. They are numbered in that order."""
    lengths: list[int]
    """Of each document, in positions. The positions run on from one document to the next."""
    chunks: list[int]
    """The first document of each file."""
    pieces: list[bytes]
    """For each bucket, its terms with their positions."""
    vocabulary: str
    choices: list[str]
    """The tags that the search page offers as filters."""
    places: list[tuple[str, ...]]
    """What is shown of each wording or motion, after its key. One result may list many games' places."""

    @property
    def paths(self) -> list[str]:
        """Of the files that hold its documents."""
        folder = "/".join(filter(None, (FOLDER, "texts", self.game, f"{self.part}-{self.name}")))
        return [f"{folder}/{number}.bin" for number in range(len(self.chunks))]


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
    postings, lengths, vocabulary = _postings(documents, batch)
    chunks = cuts(map(_length, documents), CHUNK_LENGTHS[batch.part])
    rows = [((each.heading, each.text, *each.further), each.shown if is_floor else ()) for each in documents]
    files = [packed(chunk, FASTEST) for chunk in split_at(rows, chunks)]
    places = [] if is_floor else [each.shown for each in documents]
    segment = Segment(
        part=batch.part,
        game=batch.game,
        language=batch.language,
        name=hashlib.sha256(b"".join(files) + repr(places).encode()).hexdigest()[:12],
        counts=[sum(each.kind == kind for each in documents) for kind in KINDS],
        lengths=lengths,
        chunks=chunks,
        pieces=_pieces(postings),
        vocabulary=" ".join(sorted(vocabulary)),
        choices=[
            term
            for term in postings
            if term.startswith(("player:", "model:", "status:", "audience:", "label:"))
        ],
        places=places,
    )
    return segment, dict(zip(segment.paths, files, strict=True))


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


def _postings(
    documents: Sequence[SearchDocument], batch: Batch
) -> tuple[dict[str, list[int]], list[int], set[str]]:
    postings: defaultdict[str, list[int]] = defaultdict(list)
    lengths: list[int] = []
    vocabulary: set[str] = set()
    hyphenated: list[str] = []
    position = 0
    for document in documents:
        base = position
        texts = (document.heading, document.text, *document.further)
        for index, text in enumerate(texts):
            if text:
                normalised = normalise(text)
                words = terms(normalised)[: max(_LAST_POSITION - position - 100_000, 0)]
                # As `postings[word].append(place)` for every word, but in C: this is the index's hottest loop.
                deque(map(list.append, map(postings.__getitem__, words), count(position)), maxlen=0)
                position += len(words) + 1
                if "-" in normalised:
                    hyphenated.append(normalised)
                if index == 0 or (index == 1 and document.kind == "motion"):
                    postings["end:text" if index else "end:heading"].append(position - 1)
                if batch.language != "en" and not text.isascii():
                    vocabulary.update(filter(is_word, spellings(text)))
        for term in document.tags:
            postings[term].append(base)
        position = max(position, base + 1)
        lengths.append(position - base)
    vocabulary.update(filter(is_word, postings), compounds(" ".join(hyphenated)))
    return postings, lengths, vocabulary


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
