"""Finding a document's past by its words, where no one commit shows a move."""

from collections.abc import Callable
from pathlib import PurePosixPath

from statutebook.documents.formats import suffix_of
from statutebook.importers.sources.git.repository import Commit
from statutebook.importers.sources.git.timeline import RELATED, Timeline
from statutebook.importers.sources.patterns import is_text
from statutebook.importers.sources.revision import Files
from statutebook.text.likeness import mutual_share, share

WithIncludes = Callable[[Files, int], Files]
"""Gives the files with all that they include at a commit."""

_MOST = 0.5
_MOST_COMPARED = 300


def ancestor(timeline: Timeline, place: set[str], beginning: int, with_includes: WithIncludes) -> set[str]:
    """An earlier document that had most of these words, and was given up for them. It may still be there."""
    if not beginning or timeline.changes(place)[0] < beginning:
        return set()
    files = timeline.at(place, beginning)
    here, own_changes = timeline.phrases(with_includes(files, beginning)), timeline.changes(place)
    found = {}
    for path in _earlier(timeline, place, beginning):
        changes = timeline.changes([path])
        last = max(index for index in changes if index < beginning)
        seen = beginning - 1 if timeline.blob(beginning - 1, path) else last
        held = timeline.phrases(with_includes(timeline.at([path], seen), seen))
        likeness = mutual_share(here, held)
        old, *stems = (PurePosixPath(each).stem.casefold() for each in (path, *files))
        is_namesake = len(stems) == 1 and _is_in_other(old, stems[0])
        is_alike = likeness >= (RELATED if is_namesake and not timeline.blob(timeline.last, path) else _MOST)
        # What goes on being edited in step is a copy made from ours, if it is in another format.
        is_copied = suffix_of(path) not in map(suffix_of, files) and set(
            changes[changes.index(last) + 1 :]
        ) <= set(own_changes)
        if (
            is_alike
            and (timeline.is_given_up(path, beginning) or is_copied)
            and not _is_fresh_start(timeline, path, here, held)
        ):
            found[path] = (last, len(changes), likeness)
    return {max(found, key=found.__getitem__)} if found else set()


def parent_with(timeline: Timeline, files: Files, merge: Commit) -> str | None:
    """The parent of a merge that already had these files' words, wherever it kept them."""
    here = timeline.phrases(files)
    for parent in merge.parents if merge.parents[1:] else ():
        tree = timeline.repository.tree(parent)
        texts = [path for path in tree if is_text(path)][:_MOST_COMPARED]
        theirs = {
            path: tree[path] for path in texts if share(timeline.phrases({path: tree[path]}), here) >= _MOST
        }
        if set(files.values()) <= set(tree.values()) or share(here, timeline.phrases(theirs)) >= _MOST:
            return parent
    return None


def _is_in_other(*names: str) -> bool:
    """A name of a letter or two is found in any other."""
    shorter, longer = sorted(names, key=len)
    return len(shorter) > 2 and shorter in longer


def _earlier(timeline: Timeline, place: set[str], beginning: int) -> list[str]:
    """The most edited come first."""
    paths = [
        path
        for path in timeline.paths
        if is_text(path)
        and path not in place
        and timeline.last_held(path, beginning)
        and not _has_moved(timeline, path, beginning)
    ]
    return sorted(paths, key=lambda path: (-len(timeline.paths[path]), path))[:_MOST_COMPARED]


def _has_moved(timeline: Timeline, path: str, before: int) -> bool:
    """Its past then goes on at another path."""
    index, blob = [change for change in timeline.paths[path] if change[0] < before][-1]
    return not blob and timeline.last_held(path, before) in timeline.commits[index].changes.values()


def _is_fresh_start(
    timeline: Timeline, path: str, here: set[tuple[str, str]], held: set[tuple[str, str]]
) -> bool:
    """A new game sets out from where the old one began, and a new edition from where the old one ended."""
    first = timeline.phrases(timeline.at([path], timeline.changes([path])[0]))
    return len(here ^ first) < len(here ^ held)
