"""The index's files."""

import json
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial

from statutebook.pages.across.view import ArchiveView
from statutebook.pages.game.view import GameView
from statutebook.search.documents import floor_documents, law_documents
from statutebook.search.segment import Segment, index_segment, pack
from statutebook.search.terms import BUCKETS

FOLDER = "search-index"
SHARD_BYTES = 16_000
"""Buckets are merged until shards are about this large, so that a small archive has few files."""
LAW_CHUNK, FLOOR_CHUNK = 32, 48


def index_game(g: GameView) -> tuple[Segment, dict[str, bytes]]:
    segment, chunks = index_segment(g.slug, list(floor_documents(g)), g.analysis.numbers, FLOOR_CHUNK)
    return segment, {f"{FOLDER}/games/{g.slug}/{number}.bin": chunk for number, chunk in enumerate(chunks)}


def index_files(a: ArchiveView, floors: Sequence[Segment], version: str) -> Iterator[tuple[str, bytes]]:
    """Everything but the games' own documents. `version` keeps a browser from mixing two builds' files."""
    numbers = {period.number for game in a.games for rule in game.rules for period in rule.wording_periods}
    floor_shards = _shards(floors)
    # Compression runs while the law is indexed. Each thread then waits its turn at the interpreter, hence so many.
    with ThreadPoolExecutor(16) as pool:
        packed_floor = pool.map(partial(pack, level=1), floor_shards)
        law, chunks = index_segment("", list(law_documents(a)), numbers, LAW_CHUNK)
        law_shards = _shards([law])
        for folder, files in (
            ("law", chunks),
            ("law-terms", map(pack, law_shards)),
            ("floor-terms", packed_floor),
        ):
            yield from ((f"{FOLDER}/{folder}/{number}.bin", content) for number, content in enumerate(files))
    titles = {a.slugs[game.id]: game.title for game in a.games}
    seats = [seat for game in a.games for seat in game.seats]
    manifest = {
        "version": version[:12],
        "shards": {"law": len(law_shards), "floor": len(floor_shards)},
        "segments": [
            {
                "game": each.name,
                "title": titles.get(each.name),
                "stride": each.stride,
                "counts": each.counts,
                "chunk": each.chunk,
            }
            for each in (law, *floors)
        ],
        "players": sorted({seat.name for seat in seats}),
        "models": sorted({seat.model for seat in seats if seat.model}),
    }
    yield f"{FOLDER}/manifest.bin", pack(json.dumps(manifest, ensure_ascii=False))


def _shards(segments: Sequence[Segment]) -> list[str]:
    size = sum(len(piece) for segment in segments for piece in segment.pieces)
    count = BUCKETS
    while count > 1 and size < count * SHARD_BYTES:
        count //= 2
    return [
        "".join(piece for each in segments for piece in each.pieces[shard::count]) for shard in range(count)
    ]
