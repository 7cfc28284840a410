"""Finding the games of an archive, without reading them."""

import hashlib
import os
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from statutebook.problems import BadInput, Problem, quoted, suggest
from statutebook.readers.builtin import is_nomaic_log
from statutebook.readers.files import (
    ADDITIONS_FILES,
    COMMENTARY,
    LABELS,
    LOGS,
    SETTINGS,
    file_digest,
    is_imported,
    named,
    opening_of,
    unreadable,
)
from statutebook.readers.plugins import Claim, claims_on, installed_readers
from statutebook.readers.staging import imported_settings
from statutebook.readers.strays import strays_among

OUTPUT_MARKER = ".statutebook"
"""Marks a folder as our own output, whose copies of the logs are not further games."""
_ENVIRONMENT_MARKERS = ("pyvenv.cfg", "conda-meta")
_NEVER_GAMES = ("__MACOSX", "__pycache__", "node_modules", "site-packages")


@dataclass(frozen=True, slots=True)
class GameFolder:
    id: str
    path: Path
    files: dict[str, Path]
    """Every file that is read, by its path within the folder."""
    claim: Claim | None = None
    """None where there is only a game.yml."""
    fault: Problem | None = None
    """Why the folder, which seems meant as a game, cannot be read as one."""
    warnings: tuple[Problem, ...] = ()
    """Of files in or near the folder that are not read. Print them even if a game cannot be read."""
    is_within_draft: bool = False

    @property
    def is_draft(self) -> bool:
        """Other mistakes in the game, even in its game.yml, do not matter here."""
        return self.is_within_draft or _setting(self.named(*SETTINGS), "draft") is True

    @property
    def is_imported(self) -> bool:
        return self.claim is not None and is_imported(opening_of(self.claim.files[0]))

    def named(self, *names: str) -> list[Path]:
        return [path for name, path in self.files.items() if name.lower() in names]

    def fingerprint(self) -> str:
        digest = hashlib.sha256(
            f"{self.id} {self.fault} {self.warnings} {self.is_within_draft}".encode(errors="replace")
        )
        for name, path in sorted(self.files.items()):
            digest.update(b"\0" + os.fsencode(name) + b"\0" + file_digest(path))
        digest.update(self.claim.reading_digest(self.path) if self.claim else b"")
        return digest.hexdigest()


def find_games(archive: Path) -> list[GameFolder]:
    """Drafts included."""
    if not archive.is_dir():
        raise BadInput(
            Problem(str(archive), None, "there is no such folder", "name an archive or a game folder")
        )
    games: dict[str, GameFolder] = {}
    problems, warnings = [], []
    installed_readers()  # One that cannot be loaded is the whole archive's problem, and not each folder's.
    for found in _walk(archive, archive):
        if isinstance(found, Problem):
            warnings.append(found)
        elif (other := games.setdefault(found.id, found)) is not found:
            what = f"the id {quoted(found.id)} is also that of {other.path}"
            problems.append(Problem(str(found.path), None, what, "rename one of the folders"))
    if not games:
        mend = "give each game a folder with an events.yml, events.jsonl or events.json"
        problems.append(Problem(str(archive), None, "no game was found", mend))
    if problems:
        raise BadInput(*problems, *warnings)
    first, *rest = games.values()
    return [replace(first, warnings=(*warnings, *first.warnings)), *rest]


def lone_log(path: Path) -> GameFolder:
    """A log on its own, under any name, as a game."""
    if path.is_file() and path.name.lower() not in LOGS:
        for claim in claims_on(path.parent):
            if claim.has_log and claim.files[0] == path:
                what = f"the reader {quoted(claim.reader.name)} takes this with the rest of its folder"
                raise BadInput(Problem(str(path), None, what, "name the folder"))
    if f"events{path.suffix.lower()}" not in LOGS:
        raise BadInput(Problem(str(path), None, "this is not a log", "name a .jsonl, .yml or .json file"))
    name = "nomaic" if is_nomaic_log(path) else "statutebook"
    reader = next(reader for reader in installed_readers() if reader.name == name)
    game = path.resolve().parent.name if path.name in LOGS else path.stem
    return GameFolder(game, path.parent, {path.name: path}, Claim(reader, [path], has_log=True))


def _walk(folder: Path, archive: Path, is_in_game: bool = False) -> Iterator[GameFolder | Problem]:
    """The games at and below `folder`, and the warnings that belong to none of them."""
    try:
        paths = sorted(folder.iterdir())
    except OSError as error:
        raise unreadable(folder, error) from None
    if named(paths, OUTPUT_MARKER) or (folder != archive and named(paths, *_ENVIRONMENT_MARKERS)):
        return
    game = _claimed(folder, paths)
    inner = list(_below(game, paths, archive, is_in_game or bool(game.claim)))
    if inner and game.is_draft:  # Such as its backups.
        inner = [
            replace(each, is_within_draft=True) if isinstance(each, GameFolder) else each for each in inner
        ]
    if not game.fault:
        game = _with_strays(game, paths, is_in_game)
    settings = game.named(*SETTINGS)
    if settings and not (game.claim or game.fault) and any(isinstance(each, GameFolder) for each in inner):
        what = "this describes one game, but its folder holds several"
        fault = Problem(str(settings[0]), None, what, "move it into a game's folder")
        game = replace(game, files={}, fault=fault)
    yield from [game] if game.claim or game.fault or settings else game.warnings
    yield from inner


def _with_strays(game: GameFolder, paths: list[Path], is_in_game: bool) -> GameFolder:
    read = set(game.files.values()) if game.claim or game.named(*SETTINGS) else set()
    log = game.claim.files[0] if game.claim and game.claim.has_log else None
    strays = list(strays_among(paths, read, log, is_in_game))
    fault = next((each.problem for each in strays if each.is_fatal), None)
    warnings = tuple(each.problem for each in strays if each.problem != fault)
    return replace(game, fault=fault, warnings=warnings)


def _claimed(folder: Path, paths: list[Path]) -> GameFolder:
    """The folder with the files that would be read, whether or not it turns out to be a game."""
    game = GameFolder(_id(folder.resolve().name), folder, {})
    own = named(paths, *SETTINGS, COMMENTARY, LABELS)
    try:
        game = replace(game, claim=_chosen(claims_on(folder), folder, named(paths, *SETTINGS)))
    except BadInput as bad:
        game = replace(game, fault=bad.problems[0])
    files = own + (game.claim.files if game.claim else [])
    if (additions := named(paths, *ADDITIONS_FILES)) and game.is_imported:
        files += additions
    by_name = {os.path.relpath(path, folder): path for path in files}
    return replace(game, files=by_name | imported_settings(folder, paths))


def _chosen(claims: list[Claim], folder: Path, settings: list[Path]) -> Claim | None:
    by_name = {claim.reader.name: claim for claim in claims}
    wanted = _setting(settings, "reader")
    if wanted is None and len(claims) < 2:
        return claims[0] if claims else None
    if wanted is None:
        names = " and ".join(quoted(claim.reader.name) for claim in claims)
        what = f"the readers {names} each claim this folder"
        raise BadInput(Problem(str(folder), None, what, "name one as 'reader' in its game.yml"))
    if wanted not in by_name:
        otherwise = f"use one of: {', '.join(by_name)}" if claims else "install it, or restore its files"
        mend = suggest(str(wanted), by_name, otherwise)
        raise BadInput(
            Problem(str(settings[0]), None, f"no reader {quoted(wanted)} claims this folder", mend)
        )
    return by_name[str(wanted)]


def _setting(settings: list[Path], name: str) -> object:
    for path in settings:
        if name.encode() in opening_of(path).lower():
            from statutebook.readers.settings import one_setting  # Slow to import, and seldom needed.

            return one_setting(path, name)
    return None


def _is_built_site(path: Path) -> bool:
    """NomAIc keeps each game's pages, with copies of its files, in a folder of this name."""
    return path.name == "site" and not any((path / name).exists() for name in LOGS if name != "events.json")


def _below(
    game: GameFolder, paths: list[Path], archive: Path, is_in_game: bool
) -> Iterator[GameFolder | Problem]:
    read_from = {Path(name).parts[0] for name in game.files}
    for path in paths:
        if path.name.startswith(".") or path.name in _NEVER_GAMES or path.name in read_from:
            continue
        if not path.is_dir() or (game.claim and _is_built_site(path)):
            continue
        if not path.is_symlink():
            yield from _walk(path, archive, is_in_game)
        elif not path.resolve().is_relative_to(archive.resolve()) and not (path / "pyvenv.cfg").exists():
            what = "this is a symbolic link to a folder outside the archive"
            problem = Problem(str(path), None, what, "move the folder here")
            yield problem if game.claim else GameFolder(_id(path.name), path, {}, fault=problem)


def _id(name: str) -> str:
    return unicodedata.normalize("NFC", os.fsencode(name).decode(errors="replace"))
