"""Following a document's includes through its history, so that a change to one of them is a revision too."""

from collections.abc import Iterator

from statutebook.documents.formats import may_include
from statutebook.importers.sources.git.timeline import Timeline
from statutebook.importers.sources.git.tracking import Track
from statutebook.importers.sources.revision import Files, Source


def whole_revisions(track: Track, timeline: Timeline, source: Source) -> Iterator[tuple[int, Files]]:
    """The track's revisions and those that change only an included file, with the ids of whole documents."""
    if not any(may_include(source.suffix(path)) for paths, _ in track.places for path in paths):
        yield from track.revisions.items()
        return
    files: Files = {}
    asked: set[str] = set()
    for index, commit in enumerate(timeline.commits):
        if index in track.revisions or not asked.isdisjoint(commit.changes):
            files = track.revisions.get(index, files)
            whole, asked = source.wholes(files, timeline.files_at(index))
            yield index, whole
