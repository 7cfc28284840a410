"""One import from beginning to end, short of writing."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlsplit
from urllib.request import url2pathname

from statutebook.importers.history import import_history
from statutebook.importers.memory import Memory
from statutebook.importers.outcome import Imported
from statutebook.importers.proposals.files import files_at, in_source
from statutebook.importers.proposals.listed import ListedRequest
from statutebook.importers.proposals.listing import PULL_REQUESTS, listed_on_github
from statutebook.importers.proposals.merge import finished, with_floor
from statutebook.importers.proposals.merges import stated_merges
from statutebook.importers.proposals.registry import installed_sources
from statutebook.importers.settings import Given, Kind, Settings, load_settings
from statutebook.importers.sources.clones import forget_copy, is_address, local_copy, public_address
from statutebook.importers.sources.copies import CopiesSource
from statutebook.importers.sources.git import GitSource
from statutebook.importers.sources.git.repository import open_repository
from statutebook.importers.sources.revision import Source
from statutebook.importers.writing import own_log
from statutebook.problems import BadInput, Problem

_ELSEWHERE = ("pull_requests", "issues", "assessor", "cases")
_ANYWHERE = ("proposals", "judgements")


class _Request(NamedTuple):
    place: str
    given: Mapping[str, Given]
    settings: Settings
    memory: Memory
    is_update: bool


def settings_of(folder: Path, kind: Kind | None = None) -> Settings:
    return load_settings(folder, kind, filter(None, (each.Options for each in installed_sources().values())))


def import_game(
    kind: Kind, place: str, given: Mapping[str, Given], settings: Settings, memory: Memory
) -> Imported:
    """`place` is an address or a path, and `given` the other options, as a command line has them."""
    own_log(settings.folder)
    earlier = settings.options.source
    settings.give(kind=kind, source=_to_remember(place, settings), **given)
    if earlier != settings.options.source:
        settings.remembered.pop("origin", None)
        if earlier:
            forget_copy(earlier if is_address(earlier) else str(settings.locate(earlier).resolve()))
    return _import(kind, _Request(place, given, settings, memory, is_update=False))


def import_again(settings: Settings, memory: Memory) -> Imported:
    """From the source that was remembered, and by the plan that was saved."""
    kind, place = remembered_source(settings)
    own_log(settings.folder)
    return _import(kind, _Request(place, {}, settings, memory, is_update=True))


def remembered_source(settings: Settings) -> tuple[Kind, str]:
    """A clone that is not on this machine is made afresh from its origin."""
    options = settings.options
    if not (options.kind and options.source):
        mend = "run 'statutebook import' for it once more"
        raise BadInput(Problem(str(settings.folder), None, "its source is not known", mend))
    if is_address(options.source):
        return options.kind, options.source
    path = settings.locate(options.source)
    return options.kind, str(path) if path.exists() or not options.origin else options.origin


def _import(kind: Kind, request: _Request) -> Imported:
    """Each kind of source gives the same thing: a log, with the account of how it was made."""
    importers = {"git": _git, "files": _copies, "mediawiki": _wiki, "agora": _agora}
    return importers[kind](request)


def _git(request: _Request) -> Imported:
    place, given, settings, memory, _ = request
    rules, scores = given.get("rules"), given.get("scores")
    settings.give(
        rules=tuple(_within(place, each) for each in rules) if isinstance(rules, tuple) else None,
        scores=scores and _within(place, str(scores)),
    )
    # Pull requests come first, since they say which commits were only drafts.
    _remember_files({"pull_requests": given.get("pull_requests")}, place, None, settings)
    listed = listed_on_github(PULL_REQUESTS, settings.options.pull_requests, settings, memory)
    branch = settings.options.branch
    with open_repository(
        _clone(place, branch), public_address(place) if is_address(place) else place, branch
    ) as repository:
        _remember_origin(place, repository.origin, settings)
        return _history(GitSource(repository, settings, stated_merges(listed)), request, listed)


def _copies(request: _Request) -> Imported:
    # What holds the floor must be known first, so that it is not taken for a copy.
    _remember_files(request.given, request.place, None, request.settings)
    return _history(CopiesSource(Path(request.place), request.settings), request)


def _wiki(request: _Request) -> Imported:
    # This and Agora's reader take a tenth of a second to load, which other imports need not wait for.
    from statutebook.importers.sources.wiki import WikiSource

    return _history(WikiSource(request.place, request.settings, request.memory), request)


def _agora(request: _Request) -> Imported:
    from statutebook.importers.agora.log import import_agora

    place, given, settings, memory, _ = request
    _remember_files(given, place, None, settings)
    with open_repository(_clone(place, None)) as repository:
        _remember_origin(place, repository.origin, settings)
        return finished(import_agora(repository, settings, memory), settings)


def _history(source: Source, request: _Request, listed: Sequence[ListedRequest] = ()) -> Imported:
    place, given, settings, memory, is_update = request
    settings.give(**source.found)
    _remember_files(given, place, source, settings)
    imported = import_history(source, settings, memory, is_update)
    return (
        imported if imported.objection else finished(with_floor(imported, settings, memory, listed), settings)
    )


def _clone(place: str, branch: str | None) -> Path:
    if is_address(place):
        return local_copy(place, branch)
    return local_copy(str(Path(place).resolve()), branch) if Path(place).is_file() else Path(place)


def _remember_origin(place: str, origin: str, settings: Settings) -> None:
    if not is_address(place) and is_address(origin) and not origin.startswith("file:"):
        settings.give(origin=public_address(origin))


def _remember_files(
    given: Mapping[str, Given], place: str, source: Source | None, settings: Settings
) -> None:
    """A file of the source is named from its top, and one on disk from the game's folder."""
    for name in _ELSEWHERE:
        if not isinstance(value := given.get(name), str):
            continue
        if is_address(value):
            settings.remembered[name] = public_address(value)
        elif Path(value).exists():
            settings.give(**{name: settings.from_folder(Path(value))})
    for name in _ANYWHERE:
        if isinstance(patterns := given.get(name), tuple):
            settings.give(
                **{name: tuple(_file_to_remember(each, place, source, settings) for each in patterns)}
            )


def _file_to_remember(pattern: str, place: str, source: Source | None, settings: Settings) -> str:
    if source and in_source(inside := _within(place, pattern), source):
        return inside
    is_on_disk = Path(pattern).exists() or files_at(Path(pattern))
    return settings.from_folder(Path(pattern)) if is_on_disk else pattern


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
