"""Indexing a list of documents."""

import json
import zlib
from collections import defaultdict
from collections.abc import Container, Sequence
from dataclasses import dataclass
from operator import sub
from typing import Any

from statutebook.search.terms import BUCKETS, bucket, citations, signed_numbers, words

KINDS = ("law", "motion", "debate", "ruling", "observation")
"""In the order in which results rank."""


@dataclass(frozen=True, slots=True)
class Document:
    kind: str
    texts: Sequence[str | None]
    """A phrase does not run from one text into the next."""
    facets: Sequence[dict[str, str | None]]
    """One for each place where it stands. Filters must all hold in the same place."""
    shown: dict[str, Any]
    """What the browser needs, besides the texts, to show it."""
    numbers: Sequence[str] = ()
    """The numbers of the rules that it is a wording of."""


@dataclass(frozen=True, slots=True)
class Segment:
    name: str
    stride: int
    """A position in the segment is a document's number times this, plus the position within it."""
    counts: list[int]
    """How many documents there are of each kind. They are numbered in that order."""
    chunk: int
    """How many documents share a file."""
    pieces: list[str]
    """For each bucket, a line of JSON: the name, and each term's positions as differences."""


def index_segment(
    name: str, documents: Sequence[Document], numbers: Container[str], chunk: int
) -> tuple[Segment, list[bytes]]:
    """The segment, and its documents in files."""
    documents = sorted(documents, key=lambda document: KINDS.index(document.kind))
    texts = [[text for text in document.texts if text] for document in documents]
    split = [_words_with_gaps(own) for own in texts]
    stride = max([1, *map(len, split), *(len(document.facets) for document in documents)])
    postings: defaultdict[str, list[int]] = defaultdict(list)
    for number, document in enumerate(documents):
        base = number * stride
        for position, word in enumerate(split[number], base):
            postings[word].append(position)
        # A one-letter word between the texts stands for the gap that parts them above.
        for position, term in signed_numbers(" x ".join(texts[number])):
            postings[term].append(base + position)
        for position, facets in enumerate(document.facets, base):
            for facet, value in facets.items():
                postings[f"{facet}:{value}" if value else ""].append(position)
        own = [f"{prefix}{each.lower()}" for each in document.numbers for prefix in ("§", "rule:")]
        for term in dict.fromkeys([*own, *citations(" \n ".join(texts[number]), numbers)]):
            postings[term].append(base)
    postings.pop("", None)
    counts = [sum(document.kind == kind for document in documents) for kind in KINDS]
    shown = [document.shown | {"texts": own} for document, own in zip(documents, texts, strict=True)]
    files = [pack(_json(shown[start : start + chunk])) for start in range(0, len(shown), chunk)]
    return Segment(name, stride, counts, chunk, _pieces(name, postings)), files


def pack(text: str, level: int = 2) -> bytes:
    """Compressed here, so that a search is small whatever the host does."""
    return zlib.compress(text.encode(), level)


def _words_with_gaps(texts: list[str]) -> list[str]:
    joined: list[str] = []
    for text in texts:
        joined += words(text)
        joined.append("")
    return joined


def _pieces(name: str, postings: dict[str, list[int]]) -> list[str]:
    buckets: list[dict[str, list[int]]] = [{} for _ in range(BUCKETS)]
    for term, positions in postings.items():
        buckets[bucket(term)][term] = list(map(sub, positions, [0, *positions]))
    return [_json([name, terms]) + "\n" if terms else "" for terms in buckets]


def _json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))
