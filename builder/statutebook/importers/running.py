"""One import from beginning to end, short of writing."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname

from statutebook.importers.agora.log import import_agora
from statutebook.importers.history import import_history
from statutebook.importers.memory import Memory
from statutebook.importers.outcome import Imported
from statutebook.importers.proposals.listed import ListedRequest
from statutebook.importers.proposals.listing import listed_requests
from statutebook.importers.proposals.merge import merge
from statutebook.importers.proposals.merges import stated_merges
from statutebook.importers.settings import Kind, Settings
from statutebook.importers.sources.clones import forget_copy, is_address, local_copy, public_address
from statutebook.importers.sources.copies import CopiesSource
from statutebook.importers.sources.git import GitSource
from statutebook.importers.sources.git.repository import open_repository
from statutebook.importers.sources.revision import Source
from statutebook.importers.sources.wiki import WikiSource
from statutebook.importers.writing import own_log
from statutebook.problems import BadInput, Problem

_IN_THE_SOURCE = ("rules", "scores")
_ANYWHERE = ("proposals", "pull_requests", "assessor", "cases")


def import_game(
    kind: Kind, place: str, given: dict[str, str | None], settings: Settings, memory: Memory
) -> Imported:
    """`place` is an address or a path, and `given` the other options, as a command line has them."""
    is_first = own_log(settings.folder) is None
    earlier = settings.options.source
    settings.give(kind=kind, source=_to_remember(place, settings), **given)
    if earlier != settings.options.source:
        settings.remembered.pop("origin", None)
        if earlier:
            forget_copy(earlier if is_address(earlier) else str(settings.locate(earlier).resolve()))
    return _import(kind, place, given, settings, memory, is_first)


def import_again(settings: Settings, memory: Memory) -> Imported:
    """From the source that was remembered. A clone that is not on this machine is made afresh from its origin."""
    options = settings.options
    if not (options.kind and options.source):
        raise BadInput(
            Problem(
                str(settings.folder),
                None,
                "its source is not known",
                "run 'statutebook import' for it once more",
            )
        )
    own_log(settings.folder)
    place = options.source
    if not is_address(place):
        path = settings.locate(place)
        place = str(path) if path.exists() or not options.origin else options.origin
    return _import(options.kind, place, {}, settings, memory, is_first=False)


def _import(
    kind: Kind, place: str, given: dict[str, str | None], settings: Settings, memory: Memory, is_first: bool
) -> Imported:
    for name in _IN_THE_SOURCE:
        if value := given.get(name):
            settings.give(**{name: _within(place, value)})
    if kind == "agora":
        _remember_files(given, place, None, settings)
        clone = _clone(place)
        with open_repository(clone) as repository:
            _remember_origin(place, repository.origin, settings)
        return merge(import_agora(clone, settings), settings)
    # Pull requests come first, since they say which commits were only drafts.
    _remember_files({"pull_requests": given.get("pull_requests")}, place, None, settings)
    listed = listed_requests(settings, memory) if kind == "git" else []
    with _opened(kind, place, settings, memory, listed) as source:
        settings.give(**source.found)
        _remember_files(given, place, source, settings)
        imported = import_history(source, settings, memory, is_first)
        return imported if imported.doubts else merge(imported, settings, listed)


@contextmanager
def _opened(
    kind: Kind, place: str, settings: Settings, memory: Memory, listed: Sequence[ListedRequest]
) -> Iterator[Source]:
    if kind == "files":
        yield CopiesSource(Path(place), settings)
    elif kind == "mediawiki":
        yield WikiSource(place, settings, memory)
    else:
        with open_repository(
            _clone(place), public_address(place) if is_address(place) else place
        ) as repository:
            _remember_origin(place, repository.origin, settings)
            yield GitSource(repository, settings, stated_merges(listed))


def _clone(place: str) -> Path:
    if is_address(place):
        return local_copy(place)
    return local_copy(str(Path(place).resolve())) if Path(place).is_file() else Path(place)


def _remember_origin(place: str, origin: str, settings: Settings) -> None:
    if not is_address(place) and is_address(origin) and not origin.startswith("file:"):
        settings.give(origin=public_address(origin))


def _remember_files(
    given: dict[str, str | None], place: str, source: Source | None, settings: Settings
) -> None:
    """A file of the source is named from its top, and one on disk from the game's folder."""
    for name in _ANYWHERE:
        if not (value := given.get(name)):
            continue
        if source and name == "proposals" and source.latest(inside := _within(place, value)) is not None:
            settings.give(proposals=inside)
        elif is_address(value):
            settings.remembered[name] = public_address(value)
        elif Path(value).exists():
            settings.give(**{name: settings.from_folder(Path(value))})


def _to_remember(place: str, settings: Settings) -> str:
    if place.startswith("file://"):
        return settings.from_folder(Path(url2pathname(urlsplit(place).path)))
    return public_address(place) if is_address(place) else settings.from_folder(Path(place))


def _within(place: str, pattern: str) -> str:
    """A path as the shell completes it, with the clone in front, is taken from the top of the clone."""
    path, top = Path(pattern).absolute(), Path(place).absolute()
    has_clone_in_front = Path(pattern).is_absolute() or not (top / pattern).exists()
    return (
        path.relative_to(top).as_posix()
        if has_clone_in_front and path.is_relative_to(top)
        else pattern.removeprefix("./")
    )
