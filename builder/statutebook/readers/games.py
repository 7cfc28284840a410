"""Reading one game, in whichever format it is kept."""

from dataclasses import replace
from pathlib import Path

from statutebook.events import Game, GameInfo
from statutebook.problems import BadInput, Problem
from statutebook.readers.archive import LOGS, SETTINGS, GameFolder, read_text
from statutebook.readers.flawed import FlawedEvent
from statutebook.readers.native import read_native_log
from statutebook.readers.nomaic import read_nomaic_info, read_nomaic_log
from statutebook.readers.settings import read_game_info

_SELF_CONTAINED = {"speech", "note", "ruling", "award", "transfer", "scores", "statement", "roll", "absence"}


class FlawedGame(BadInput):
    """Bad input, with as much of the game as can still be replayed to find further mistakes."""

    def __init__(self, sound_part: Game, *problems: Problem) -> None:
        super().__init__(*problems)
        self.sound_part = sound_part


def read_game(folder: GameFolder) -> Game:
    if folder.fault:
        raise BadInput(folder.fault)
    problems: list[Problem] = []
    try:
        info = _read_info(folder)
    except BadInput as bad:
        info = GameInfo()
        problems.extend(bad.problems)
    game = Game(folder.id, info)
    try:
        if commentary := folder.files.get("observations.md"):
            game = replace(game, commentary=read_text(commentary).strip() or None)
        if log := _only_one(folder, LOGS):
            read_log = read_nomaic_log if log.suffix.lower() == ".json" else read_native_log
            game = read_log(log, game, problems)
    except BadInput as bad:
        problems.extend(bad.problems)
    if problems:
        raise FlawedGame(_sound_part(game), *problems)
    return game


def lone_log(path: Path) -> GameFolder:
    """A log on its own, under any name, as a game."""
    name = f"events{path.suffix.lower()}"
    if name not in LOGS:
        raise BadInput(Problem(str(path), None, "this is not a log", "name a .jsonl, .yml or .json file"))
    return GameFolder(
        path.resolve().parent.name if path.name == name else path.stem, path.parent, {name: path}
    )


def _read_info(folder: GameFolder) -> GameInfo:
    info = read_nomaic_info(folder) if folder.files.keys() & {"manifest.json", "events.json"} else GameInfo()
    if settings := _only_one(folder, SETTINGS):
        own = read_game_info(settings)
        return info.model_copy(update={name: getattr(own, name) for name in own.model_fields_set})
    return info


def _only_one(folder: GameFolder, names: tuple[str, ...]) -> Path | None:
    paths = [folder.files[name] for name in names if name in folder.files]
    if len(paths) > 1:
        what = f"both {paths[0].name} and {paths[1].name} are here"
        raise BadInput(Problem(str(folder.path), None, what, "keep one"))
    return paths[0] if paths else None


def _sound_part(game: Game) -> Game:
    """The events before the first unreadable one that later events may depend on."""
    for index, event in enumerate(game.events):
        if isinstance(event, FlawedEvent) and event.kind not in _SELF_CONTAINED:
            return replace(game, events=game.events[:index])
    return game
