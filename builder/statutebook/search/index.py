"""The files of the index that depend on all games."""

import hashlib
import zlib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple, get_args

from statutebook.pages.packing import FASTEST, packed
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
from statutebook.search.vocabulary import INITIALS, vocabulary_files

SMALLEST_FILE = 4_000
"""In bytes. Buckets are merged until shards are about this large, so that a small archive has few files."""
LARGEST_UNPACKED = 24_000
PLACES_IN_A_FILE = 400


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
    files: dict[str, bytes] = {}
    shard_counts = {}
    for part in get_args(Part):
        own = [segment for segment in segments if segment.part == part]
        shards = _shards(own)
        shard_counts[part] = len(shards)
        files |= {f"{part}/{number}": shard for number, shard in enumerate(shards)}
        contents: dict[str, Any] = {"segments": list(map(_contents, own))}
        if part != "floor":
            contents["wordings"], contents["placeFiles"], places = _places(own)
            files |= {f"{part}/places-{number}": packed(each, FASTEST) for number, each in enumerate(places)}
        files[f"{part}/contents"] = packed(contents)  # Every search needs it.
    initials = _file_count(sum(len(segment.vocabulary) for segment in segments) // 8, INITIALS)
    files |= {
        f"words/{number}": packed(each, FASTEST)
        for number, each in enumerate(vocabulary_files(segments, initials))
    }
    version = hashlib.sha256(b"".join(files.values())).hexdigest()[:12]
    yield from ((f"{FOLDER}/{version}/{name}.bin", content) for name, content in files.items())
    yield (
        f"{FOLDER}/manifest.bin",
        packed({"version": version, "shards": shard_counts, "initials": initials, "titles": titles}, FASTEST),
    )


def _contents(segment: Segment) -> dict[str, Any]:
    return {
        name: getattr(segment, name) for name in ("game", "language", "name", "counts", "lengths", "chunks")
    }


def _file_count(size: int, most: int) -> int:
    count = most
    while count > 1 and size < count * SMALLEST_FILE:
        count //= 2
    return count


def _shards(segments: Sequence[Segment]) -> list[bytes]:
    """Each holds, for every segment in order, how many bytes it has there and then those bytes."""
    count = _file_count(sum(sum(map(len, segment.pieces)) for segment in segments), BUCKETS)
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


def _places(segments: Sequence[Segment]) -> tuple[list[int], list[int], list[list[list[Any]]]]:
    """Identical wordings, and identical motions, can make one result whichever games had them.

    Returns the number of each document's wording, the first wording of each file, and the files: for each
    wording its places, each with its document's number and its game.
    """
    numbers: dict[str, int] = {}
    wordings: list[int] = []
    places: list[list[Any]] = []
    for segment in segments:
        for key, *shown in segment.places:
            if (number := numbers.setdefault(key, len(numbers))) == len(places):
                places.append([])
            places[number].append([len(wordings), segment.game, *shown])
            wordings.append(number)
    starts = cuts(map(len, places), PLACES_IN_A_FILE)
    return wordings, starts, split_at(places, starts)
