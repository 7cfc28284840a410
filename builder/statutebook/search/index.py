"""The files of the index that depend on all games."""

import hashlib
import json
import zlib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain
from typing import Any, NamedTuple, get_args

from statutebook.pages.packing import packed
from statutebook.search.segments import (
    FOLDER,
    Part,
    SearchDocument,
    Segment,
    batches,
    cuts,
    index_batch,
    split_at,
    varints,
)
from statutebook.search.terms import BUCKETS
from statutebook.search.vocabulary import vocabulary_files

SMALLEST_FILE = 12_000
"""In bytes. Buckets are merged until shards are about this large, so that a small archive has few files."""
LARGEST_UNPACKED = 24_000
PLACES_IN_A_FILE = 3_000


class SiteSection(NamedTuple):
    """Part of one of the site's own pages."""

    title: str
    address: str
    """From the archive's root."""
    text: str


def index_files(
    segments: Sequence[Segment], titles: Mapping[str, str], sections: Iterable[SiteSection] = ()
) -> Iterator[tuple[str, bytes]]:
    """Everything but the games' own texts. `titles` are the games' by their slugs.

    All but the manifest stand in a folder that is named after their contents, so that a page which is left open
    while the site is published again can never mix the files of two builds.
    """
    segments = list(segments)
    documents = (
        SearchDocument("page", each.title, each.text, shown=(each.title, each.address)) for each in sections
    )
    for segment, texts in map(index_batch, batches("floor", "", "en", documents)):
        segments.append(segment)
        yield from texts.items()
    law, floor = ([each for each in segments if each.part == part] for part in get_args(Part))
    shards = {"law": _shards(law), "floor": _shards(floor)}
    vocabulary, sameness = vocabulary_files(segments), _Sameness(law)
    files = {
        **{f"{part}/{number}": shard for part, own in shards.items() for number, shard in enumerate(own)},
        **{f"law/places-{number}": packed(each) for number, each in enumerate(sameness.files)},
        **{f"words/{number}": packed(each) for number, each in enumerate(vocabulary)},
        "floor/contents": _with_segments({}, floor),
    }
    version = hashlib.sha256(b"".join(files.values())).hexdigest()[:12]
    yield from ((f"{FOLDER}/{version}/{name}.bin", content) for name, content in files.items())
    manifest = {
        "version": version,
        "shards": {part: len(own) for part, own in shards.items()},
        "initials": len(vocabulary),
        "titles": list(titles.items()),
        "firsts": sameness.firsts,
        "makers": sameness.makers,
        "placeFiles": sameness.starts,
    }
    yield f"{FOLDER}/manifest.bin", _with_segments(manifest, law)


def _with_segments(facts: dict[str, Any], segments: Sequence[Segment]) -> bytes:
    """The segments' contents are JSON already. Nearly every search waits for these files, so they are packed well."""
    contents = ",".join(segment.contents for segment in segments)
    return zlib.compress(f"[{json.dumps(facts, separators=(',', ':'))},[{contents}]]".encode(), 5)


def _shard_count(size: int) -> int:
    count = BUCKETS
    while count > 1 and size < count * SMALLEST_FILE:
        count //= 2
    return count


def _shards(segments: Sequence[Segment]) -> list[bytes]:
    """Each holds, for every segment in order, how many bytes it has there and then those bytes."""
    count = _shard_count(sum(sum(map(len, segment.pieces)) for segment in segments))
    shards = []
    for shard in range(count):
        pieces = [b"".join(segment.pieces[shard::count]) for segment in segments]
        sizes = varints([part for piece in pieces for part in divmod(len(piece), 0x10000)])
        shards.append(_pack_shard(b"".join((sizes, *pieces))))
    return shards


def _pack_shard(shard: bytes) -> bytes:
    """Gaps seldom repeat, so only their frequencies are worth coding, and only in the shards of common words."""
    packer = zlib.compressobj(int(len(shard) > LARGEST_UNPACKED), strategy=zlib.Z_HUFFMAN_ONLY)
    return packer.compress(shard) + packer.flush()


class _Sameness:
    """Identical wordings, and identical motions, make one result whichever games had them.

    Documents go by their numbers over all segments of the law.
    """

    def __init__(self, segments: Sequence[Segment]) -> None:
        places = [(segment.game, place) for segment in segments for place in segment.places]
        motions = {
            (game, place.motion): number
            for number, (game, place) in enumerate(places)
            if place.kind == "motion"
        }
        same: dict[tuple[str, str], list[list[Any]]] = {}
        self.firsts: list[int] = []
        """For each document, the first in the same words, or -1 if it is the first itself."""
        self.makers: list[int] = []
        """For each document, how far on the motion that made it is, or 0."""
        for number, (game, place) in enumerate(places):
            others = same.setdefault((place.kind, place.key), [])
            self.firsts.append(others[0][0] if others else -1)
            self.makers.append(motions.get((game, place.motion), number) - number)
            others.append([number, game, *place.shown])
        shared = [others for others in same.values() if len(others) > 1]
        starts = cuts(map(len, shared), PLACES_IN_A_FILE)
        self.files = [list(chain.from_iterable(groups)) for groups in split_at(shared, starts)]
        """What is shown of the documents that share their words, each after its number and its game."""
        self.starts = [shared[start][0][0] for start in starts]
        """The first document of each file."""
