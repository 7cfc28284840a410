"""Following a game's files back through moves, splits and merges, and no further than its own beginning.

A place is a set of paths. Whole places are followed rather than single files, so that a rule repealed before
its folder moved is still found.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import combinations
from pathlib import PurePosixPath

from statutebook.documents.formats import suffix_of
from statutebook.importers.documents import distance_from_source, without_front_pages
from statutebook.importers.sources.git.ancestry import WithIncludes, ancestor
from statutebook.importers.sources.git.timeline import Timeline
from statutebook.importers.sources.patterns import is_document, is_text
from statutebook.importers.sources.revision import Files
from statutebook.rulebooks.file_names import as_one_file, ending_of
from statutebook.text.likeness import share

_MOST = 0.5
_NEARLY_ALL = 0.8
_A_PARAGRAPH = 30
"""In phrases. Two short rules may be much alike, and neither be a copy."""


@dataclass(slots=True)
class Track:
    revisions: dict[int, Files] = field(default_factory=dict)
    """The game's files after each commit that touches them, oldest first."""
    places: list[tuple[set[str], range]] = field(default_factory=list)
    """The paths that were the game's, with the commits for which they were."""

    def paths_at(self, index: int) -> set[str]:
        return {path for paths, span in self.places if index in span for path in paths}

    def is_one_document(self, index: int) -> bool:
        return [len(paths) for paths, span in self.places if index in span] == [1]


def follow(
    timeline: Timeline,
    paths: set[str],
    with_includes: WithIncludes | None = None,
    earlier: Sequence[set[str]] = (),
) -> Track:
    """With `with_includes`, the files are the law, whose past is looked for among all earlier documents.

    Where the trail ends, it is taken up at the latest of the places that the user says were `earlier`.
    """
    tracker = _Tracker(timeline, with_includes or (lambda files, _: files))
    place = tracker.latest_place(paths)
    places = []
    before = stop = timeline.last + 1
    while place:
        before = tracker.beginning(place, before)
        places.append((place, range(before, stop)))
        former, stop = tracker.former_place(place, before)
        if not former and with_includes:
            former, stop = ancestor(timeline, place, before, with_includes), before
        if not former:
            former, stop = _latest(timeline, earlier, before), before
        place = former
    return track_of(timeline, _without_drafts(timeline, places))


def _latest(timeline: Timeline, places: Sequence[set[str]], before: int) -> set[str]:
    changed = [
        (index, at) for at, place in enumerate(places) for index in timeline.changes(place) if index < before
    ]
    return places[max(changed)[1]] if changed else set()


def _without_drafts(timeline: Timeline, places: list[tuple[set[str], range]]) -> list[tuple[set[str], range]]:
    """Words that left a place and came back to it, while it went on holding the law, were only a draft."""
    for newer, older in combinations(range(len(places)), 2):
        (place, span), (former, first) = places[newer], places[older]
        law = timeline.phrases(timeline.at(place, max(first.start, first.stop - 2)))
        meanwhile = (timeline.at(place, index) for index in range(first.stop - 1, span.start))
        if place == former and all(share(law, timeline.phrases(files)) >= _MOST for files in meanwhile):
            return [*places[:newer], (place, range(first.start, span.stop)), *places[older + 1 :]]
    return places


def track_of(timeline: Timeline, places: list[tuple[set[str], range]]) -> Track:
    """The newest place comes first."""
    track = Track(places=places)
    for paths, span in reversed(track.places):
        first = timeline.at(paths, span.start)
        for index, files in [(span.start, first), *timeline.revisions(paths)]:
            if index in span:
                is_shared = sum(index in other for _, other in track.places) > 1
                track.revisions[index] = timeline.at(track.paths_at(index), index) if is_shared else files
    track.revisions = dict(sorted(track.revisions.items()))
    return track


class _Tracker:
    def __init__(self, timeline: Timeline, with_includes: WithIncludes) -> None:
        self.timeline, self.with_includes = timeline, with_includes
        self.phrases = timeline.phrases

    def latest_place(self, place: set[str]) -> set[str]:
        """Where the files are now, if they have all moved on."""
        reached = -1
        while not self.timeline.at(place, self.timeline.last):
            index = max(index for path in place for index, _ in self.timeline.paths[path])
            last = self.timeline.at(place, index - 1)
            moved = self._destinations(last, place, index)
            moved = self._without_copies(moved, self.phrases(last)) if len(last) == 1 else moved
            if not moved or index <= reached:
                break
            place, reached = set(moved) if len(moved) == 1 else self._siblings(moved, index - 1), index
        return place

    def beginning(self, place: set[str], before: int) -> int:
        """The commit from which `place` holds the game that it held last, short of the commit `before`."""
        beginning, emptied = 0, None
        first: Files = {}
        previous: Files = {}
        for index, files in self.timeline.revisions(place):
            if index >= before:
                break
            if not files:
                emptied = index
                continue
            if emptied is not None:
                has_moved = self._destinations(previous, place, emptied) or self._forerunner(files, index)
                is_new = bool(has_moved) or self._kept(previous, files) < _MOST
            else:
                is_new = not previous or self._starts_afresh(first, previous, files, place, index)
            if is_new:
                beginning, first = index, files
            previous, emptied = files, None
        return beginning

    def former_place(self, place: set[str], beginning: int) -> tuple[set[str], int]:
        """Where the files came from, and the commit by which the last of them had left it."""
        files = self.timeline.at(place, beginning)
        if len(place) == 1 and (forerunner := self._forerunner(files, beginning)):
            return {forerunner}, beginning
        sources = self._sources(files, place, beginning) or self._originals(files, place, beginning)
        if not sources or (len(sources) == 1 and (len(place) == 1 or len(files) > 1)):
            return set(sources), beginning
        former, stop, count = self._siblings(sources, beginning), beginning, len(sources)
        # Files that are moved in a browser go one commit at a time.
        for index, later in self.timeline.revisions(place):
            if index > beginning:
                arrived = {path: blob for path, blob in later.items() if path not in files}
                sources, files = self._sources(arrived, place, index), later
                if not sources or (len(sources) < 3 and not sources.keys() <= former):
                    break
                former, stop, count = former | self._siblings(sources, index), index, count + len(sources)
        # One file that comes from elsewhere is an adopted proposal, and not the ruleset on the move.
        return former if count > 1 else set(), stop

    def _forerunner(self, file: Files, index: int) -> str | None:
        """A file that goes as this one comes, with the same content, or the same name but for its format or year."""
        commit = self.timeline.commits[index]
        gone = {path: blob for path, blob in commit.replaced.items() if commit.changes[path] is None}
        for path, blob in file.items():
            namesakes = [
                old for old in sorted(gone) if _bare_name(old) == _bare_name(path) and is_document(old)
            ]
            return next((old for old in gone if gone[old] == blob), None) or next(reversed(namesakes), None)
        return None

    def _starts_afresh(self, first: Files, old: Files, new: Files, place: set[str], index: int) -> bool:
        """Whether the old content was put aside for a new game, or overwritten by a file from elsewhere."""
        changes = self.timeline.commits[index].changes
        overwritten = len(place) == 1 and None in changes.values() and self._kept(new, old) < _MOST
        if overwritten and self._sources(new, place, index):
            return True
        is_copied = len(place) == 1 and self._originals(new, place, index)
        if is_copied and len(self.phrases(old)) < _A_PARAGRAPH < len(self.phrases(new)):
            return True
        if self._is_shelved(first, old, new, place, index):
            # Words that went into files which the document includes are still its own, though it may forget one.
            whole, pieces = self.with_includes(new, index), self._destinations(old, place, index)
            whole = whole | pieces if whole.keys() & pieces.keys() else whole
            was, now, at_first = map(self.phrases, (old, whole, first))
            return share(was, now) < _NEARLY_ALL or len(now ^ at_first) < len(now ^ was)
        return False

    def _is_shelved(self, first: Files, old: Files, new: Files, place: set[str], index: int) -> bool:
        if self._destinations(old, place, index):
            return True
        mirrors = self._holders(dict(new.items() - old.items()))
        copies = set(self.timeline.at(self._holders(old) - place - mirrors, index).values())
        # A copy of files that never changed is a template or the initial set, and no finished game.
        return old != first and share(set(old.values()), copies) >= _NEARLY_ALL

    def _destinations(self, files: Files, place: set[str], index: int) -> Files:
        """The files that a commit adds elsewhere, if they hold nearly all the content of `files`."""
        added = self._added_outside(place, index)
        if not added:
            return {}
        held, blobs = self.phrases(files), set(files.values())
        moved = {path: blob for path, blob in added.items() if blob in blobs}
        if share(blobs, set(moved.values())) < _NEARLY_ALL:
            moved = {
                path: blob for path, blob in added.items() if share(self.phrases({path: blob}), held) >= _MOST
            }
        return _namesakes(moved, files) if share(held, self.phrases(moved)) >= _NEARLY_ALL else {}

    def _sources(self, files: Files, place: set[str], index: int) -> Files:
        """The files that a commit empties into `files`, as they stood before it."""
        changed = self.timeline.at(self.timeline.commits[index].changes.keys() - place, index - 1)
        candidates = {
            path: blob for path, blob in changed.items() if is_document(path) or blob in files.values()
        }
        if not candidates:
            return {}
        # What arrives at the same time in yet another format is a copy made from these files, and no rival.
        formats = {suffix_of(path) for path in (*files, *candidates)}
        rivals = {
            path: blob
            for path, blob in self._added_outside(place, index).items()
            if suffix_of(path) in formats
        }
        here, elsewhere = self.phrases(files), self.phrases(rivals)
        sources = {}
        for path, blob in candidates.items():
            was, remains = self.phrases({path: blob}), self.phrases(self.timeline.at([path], index))
            if share(was, here) >= max(_MOST, share(was, elsewhere), share(was, remains)):
                sources[path] = blob
        sources = self._without_copies(_namesakes(sources, files), here)
        # A new game in the same folder leaves in place the rules that it shares with the old one.
        folders = {PurePosixPath(path).parent for path in sources}
        copied = self.timeline.at(self._holders(files) - place, index - 1).items()
        sources |= {
            p: blob for p, blob in copied if PurePosixPath(p).parent in folders and blob in files.values()
        }
        # For the same reason, it takes the whole folder to show which game a file went on in.
        whole = sources if len(sources) < 2 else self.timeline.at(self._siblings(sources, index), index - 1)
        held = self.phrases(whole)
        is_ours = share(here, held) >= _MOST and share(held, here) >= share(held, elsewhere)
        return sources if is_ours else {}

    def _without_copies(self, files: Files, here: set[tuple[str, str]]) -> Files:
        """Of one document that was kept in several forms, the original is the last edited in a format for writing."""
        kept: Files = {}
        held: set[tuple[str, str]] = set()
        for path in sorted(
            files, key=lambda path: (distance_from_source(path), -self.timeline.changes([path])[-1], path)
        ):
            own = self.phrases({path: files[path]})
            is_short = len(own) < _A_PARAGRAPH and suffix_of(path) in map(suffix_of, kept)
            if not kept or is_short or (len(own) >= _A_PARAGRAPH and share(own & here, held) < _MOST):
                kept[path] = files[path]
                held |= own
        return kept

    def _holders(self, files: Files) -> set[str]:
        return {path for blob in files.values() for path in self.timeline.holders[blob]}

    def _originals(self, files: Files, place: set[str], index: int) -> Files:
        """The files of which `files` are exact copies, where a separate commit removes or resets them."""
        blobs = set(files.values())
        originals = {}
        for path in sorted(self._holders(files) - place - self.timeline.commits[index].changes.keys()):
            held = [blob for at, blob in self.timeline.paths[path] if at < index and blob]
            if held and held[-1] in blobs:
                originals[path] = held[-1]
        originals = _namesakes(originals, files)
        if len(files) == 1 and originals:
            latest = max(originals, key=lambda path: self.timeline.changes([path])[-1])
            originals = {latest: originals[latest]}
        if share(blobs, set(originals.values())) < _NEARLY_ALL:
            return {}
        former = set(originals) if len(originals) == 1 else self._siblings(originals, -1)
        last = self.timeline.last
        is_given_up = not self.timeline.at(former, last) or self.beginning(former, last + 1) >= index
        return originals if is_given_up else {}

    def _added_outside(self, place: set[str], index: int) -> Files:
        paths = {path for path in self.timeline.commits[index].changes if path not in place and is_text(path)}
        return self.timeline.at(paths - self.timeline.at(paths, index - 1).keys(), index)

    def _siblings(self, files: Files, index: int) -> set[str]:
        """Every path named like one of `files`, but for unnumbered files that were there at `index`."""
        named_alike = re.compile("|".join(set(map(_shape, files))), re.DOTALL)
        paths = without_front_pages(set(filter(named_alike.fullmatch, self.timeline.paths)))
        unnumbered = (path for path in paths if not re.search(r"\d", as_one_file(path).stem))
        return paths - self.timeline.at(unnumbered, index).keys() | files.keys()

    def _kept(self, old: Files, new: Files) -> float:
        return share(self.phrases(old), self.phrases(new))


def _bare_name(path: str) -> str:
    return re.sub(r"[-_ ]*(?:19|20)\d\d(?!\d)", "", str(PurePosixPath(path).with_suffix("")))


def _shape(path: str) -> str:
    file = as_one_file(path)
    folder = re.escape(str(file).removesuffix(file.name))
    numbered = re.match(r"\D*(?=\d)", file.stem)
    name = rf"{re.escape(numbered[0])}\d" if numbered else ""
    ending = ending_of(path)
    return rf"{folder}{name}[^/]*{re.escape(ending)}" if ending else rf"{folder}{name}[^/.]*"


def _namesakes(candidates: Files, files: Files) -> Files:
    """Where the same rules are kept in several forms, the candidates in the form of `files`."""
    suffixes = {PurePosixPath(path).suffix for path in files}
    alike = {path: blob for path, blob in candidates.items() if PurePosixPath(path).suffix in suffixes}
    return alike or candidates
