"""Which of a repository's files may be one rulebook, by their names and their folders."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from pathlib import PurePosixPath
from typing import NamedTuple

from statutebook.documents.formats import suffix_of
from statutebook.importers.documents import without_front_pages
from statutebook.importers.sources.git.timeline import Timeline
from statutebook.rulebooks.habits import grouped
from statutebook.rulebooks.numerals import ordinal
from statutebook.rulebooks.splitting.rule_files import number_in_name
from statutebook.rulebooks.vocabulary import (
    heads_no_law,
    is_front_page,
    mutability,
    mutability_in_path,
    record_of_play,
    says_only_rules,
)

YEAR = re.compile(r"(?<!\d)(?:19|20)\d\d(?:\d{4})?(?!\d)")
_NUMBERED_NAME = re.compile(
    r"(?P<prefix>\D*?)(?P<number>\d+(?:\.\d+)*|(?<![^\W_])(?:[IVX]+|(?<=[-_ ])[ivx]+)(?![^\W_])).*"
)


class FileSet(NamedTuple):
    paths: list[str]
    is_numbered: bool = False
    has_attic: bool = False
    """One of its folders may be where repealed rules are put."""


class Sets:
    def __init__(self, timeline: Timeline) -> None:
        self.timeline = timeline
        self._ever: dict[tuple[PurePosixPath, str], list[str]] = {}
        """The files that each folder has ever had, by their ending."""
        for path in timeline.paths:
            self._ever.setdefault(_home(path), []).append(path)

    def among(self, paths: Iterable[str]) -> Iterator[FileSet]:
        paths = sorted(paths)
        series = _series(paths)
        joined = [[*each, *strays] for each in series if (strays := _strays(each, paths))]
        for group in {frozenset(each): each for each in (*joined, *series, *_side_by_side(series))}.values():
            attic = self._attic(group)
            yield FileSet(group, is_numbered=True, has_attic=bool(attic))
            if attic:
                yield FileSet([path for path in group if path not in attic], is_numbered=True)
        taken = {path for group in series for path in group}
        folders = [each for each in grouped(paths, _home) if len(taken.intersection(each)) * 2 <= len(each)]
        for group in grouped(paths, _home):
            is_at_top = not PurePosixPath(group[0]).parent.name
            marked = [path for path in group if mutability(PurePosixPath(path).stem) is not None]
            if len(marked) == 2 and (is_at_top or marked != group):
                yield FileSet(marked)
            if not is_at_top and len(group) > 1 and group in folders:
                yield FileSet(group)
        for siblings in grouped(
            (each for each in folders if is_sorted_as_rule(each[0])), lambda each: _neighbourhood(each[0])
        ):
            every = [path for group in siblings for path in group]
            if siblings[1:] and len({PurePosixPath(path).name for path in every}) == len(every):
                yield FileSet(every, has_attic=bool(self._attic(every)))

    def departed(self, files: FileSet) -> list[str]:
        """The files that it has lost, which are of its kind and in its folders."""
        kin = (path for home in set(map(_home, files.paths)) for path in self._ever[home])
        return [path for path in kin if self._is_gone(path) and (_number(path) or not files.is_numbered)]

    def emptied(self, files: FileSet) -> list[str]:
        """Once every rule has left a folder, the folder is gone, and its past is still the law's."""
        if not is_sorted_as_rule(first := files.paths[0]):
            return []
        ours = [*files.paths, *self.departed(files)]
        folders = (each for each in self._ever.values() if all(map(self._is_gone, each)))
        siblings = (
            each
            for each in folders
            if _neighbourhood(each[0]) == _neighbourhood(first) and is_sorted_as_rule(each[0])
        )
        return [
            path
            for group in siblings
            if mutability_in_path(group[0]) is not None
            or not (self._stood_beside(group, ours) or self._attic([*ours, *group]) >= set(group))
            for path in sorted(without_front_pages(set(group)))
        ]

    def _is_gone(self, path: str) -> bool:
        return not self.timeline.paths[path][-1][1]

    def _stood_beside(self, others: list[str], ours: list[str]) -> bool:
        """Whether one was ever there together with a namesake of ours, as another edition or language is."""
        names = {PurePosixPath(path).name: path for path in ours}
        pairs = ((path, names[name]) for path in others if (name := PurePosixPath(path).name) in names)
        return any(len(files) == 2 for pair in pairs for _, files in self.timeline.revisions(pair))

    def _attic(self, paths: list[str]) -> set[str]:
        """The files of any folder that holds only what was moved there from the others, as repealed rules are."""
        folders = grouped(paths, lambda path: PurePosixPath(path).parent)
        homes, changes = {PurePosixPath(path).parent for path in paths}, self.timeline.paths

        def was_moved(path: str) -> bool:
            file, arrival = PurePosixPath(path), changes[path][0][0]
            return any(
                (arrival, None) in changes.get(str(home / file.name), ()) for home in homes - {file.parent}
            )

        attics = (
            each for each in folders if mutability_in_path(each[0]) is None and all(map(was_moved, each))
        )
        found = {path for each in attics for path in each}
        return found if len(found) * 2 < len(paths) else set()


def usual_record(paths: Collection[str]) -> str | None:
    """What most of the files are named for. Among rules there may well be one about proposals."""
    ((kind, count),) = Counter(map(record_of_play, paths)).most_common(1)
    return kind if count * 2 > len(paths) else None


def is_sorted_as_rule(path: str) -> bool:
    """Its folder is named for a mutability, or is a topic inside one that is called just "rules"."""
    folder = PurePosixPath(path).parent
    is_no_topic = (
        _is_set_aside(path) or record_of_play(folder.name) or YEAR.search(folder.name) or is_front_page(path)
    )
    return (says_only_rules(folder.parent.name) and not is_no_topic) or mutability(folder.name) is not None


def _home(path: str) -> tuple[PurePosixPath, str]:
    return PurePosixPath(path).parent, suffix_of(path)


def _neighbourhood(path: str) -> tuple[PurePosixPath, str]:
    """It is the same for files with one ending in sibling folders."""
    return PurePosixPath(path).parent.parent, suffix_of(path)


def _is_set_aside(path: str) -> bool:
    """As in a folder of drafts or of repealed rules."""
    return heads_no_law(PurePosixPath(path).parent.name)


def _series(paths: list[str]) -> list[list[str]]:
    """Numbered files go on in sibling folders, so long as no number comes twice."""
    numbered: dict[tuple[str, str, str], dict[PurePosixPath, list[str]]] = {}
    for path in paths:
        file = PurePosixPath(path)
        if name := _NUMBERED_NAME.fullmatch(file.stem):
            key = str(file.parent.parent) if file.parent.name else "", name["prefix"].casefold(), file.suffix
            numbered.setdefault(key, {}).setdefault(file.parent, []).append(path)
    groups = (group for siblings in numbered.values() for group in _gathered(list(siblings.values())))
    return list(filter(_is_a_series, groups))


def _gathered(folders: list[list[str]]) -> list[list[str]]:
    """A folder of proposals or of repealed rules is never one with the rules beside it."""
    groups = []
    for siblings in grouped(folders, lambda paths: usual_record(paths) or _is_set_aside(paths[0])):
        every = [path for paths in siblings for path in paths]
        groups += [every] if len(set(map(_number, every))) * 10 > len(every) * 9 else siblings
    return groups


def _strays(series: list[str], paths: list[str]) -> list[str]:
    """Files in or below its folder that have numbers which it lacks, and are only named or saved in another way."""
    if not all(map(number_in_name, series)) or usual_record(series):
        return []
    folder = PurePosixPath(series[0]).parent
    numbers = {ordinal(number_in_name(path) or "") for path in series}
    near = (
        path
        for path in paths
        if path not in series and folder in PurePosixPath(path).parents[: 1 + bool(folder.name) * 2]
    )
    others = [path for path in near if not (record_of_play(path) or _is_set_aside(path) or YEAR.search(path))]
    numbered = {path: ordinal(number) for path in others if (number := number_in_name(path))}
    is_one_count = numbers.isdisjoint(numbered.values()) and len(set(numbered.values())) == len(numbered)
    return list(numbered) if is_one_count else []


def _number(path: str) -> str | None:
    return name["number"] if (name := _NUMBERED_NAME.fullmatch(PurePosixPath(path).stem)) else None


def _is_a_series(paths: list[str]) -> bool:
    """The names count the files, and do not date them."""
    are_dated = all(YEAR.search(PurePosixPath(path).stem) for path in paths)
    return len(set(map(_number, paths))) > 1 and not are_dated


def _side_by_side(groups: list[list[str]]) -> Iterator[list[str]]:
    """Series that are named differently, as articles and appendices are, may be one rulebook."""
    homes: dict[tuple[PurePosixPath, str], dict[str, list[str]]] = {}
    for group in groups:
        if not usual_record(group) and (name := _NUMBERED_NAME.fullmatch(PurePosixPath(group[0]).stem)):
            homes.setdefault(_neighbourhood(group[0]), {}).setdefault(name["prefix"], group)
    yield from (
        [path for _, group in sorted(series.items(), key=_place_in_a_book) for path in group]
        for series in homes.values()
        if len(series) > 1
    )


def _place_in_a_book(series: tuple[str, list[str]]) -> tuple[bool, int]:
    """Files that have only a number come first, and then the longer series."""
    prefix, paths = series
    return bool(prefix), -len(paths)
