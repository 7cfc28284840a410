"""Reading one game, in whichever format it is kept."""

from dataclasses import replace

from statutebook.events import Game, GameInfo
from statutebook.events.parsing import Invalid, parse_model
from statutebook.problems import BadInput, Problem
from statutebook.readers.additions import check_additions
from statutebook.readers.archive import GameFolder
from statutebook.readers.commentary import without_comments
from statutebook.readers.copying import plain_copy
from statutebook.readers.files import (
    COMMENTARY,
    IMPORTED_SETTINGS,
    LABELS,
    SETTINGS,
    only_one,
    read_text,
    require_plain_file,
)
from statutebook.readers.flawed import FlawedEvent, FlawedGame
from statutebook.readers.labels import read_labels
from statutebook.readers.plugins import Claim
from statutebook.readers.reader import Reader
from statutebook.readers.settings import read_game_info

_SELF_CONTAINED = {"speech", "note", "ruling", "award", "transfer", "scores", "statement", "roll", "absence"}
_THE_PUBLISHERS_OWN = {"publish_private", "draft", "reader", "import_"}


def read_game(folder: GameFolder, *, private: bool = False) -> Game:
    """With `private`, private speeches and notes are kept, whatever the game's settings say."""
    if folder.fault:
        raise BadInput(folder.fault)
    problems: list[Problem] = []
    game = Game(folder.id, GameInfo())
    try:
        for settings in filter(None, [only_one(folder.named(*SETTINGS)), *folder.named(IMPORTED_SETTINGS)]):
            game = _with_defaults(game, read_game_info(settings))
    except BadInput as bad:
        problems.extend(bad.problems)
    if private:
        game = replace(game, info=game.info.model_copy(update={"publish_private": True}))
    try:
        if commentary := only_one(folder.named(COMMENTARY)):
            game = replace(game, commentary=without_comments(read_text(commentary), commentary) or None)
        if folder.claim:
            game = _read_claimed(folder, folder.claim, game, problems)
        if folder.is_imported and not problems:
            game = replace(game, warnings=game.warnings + check_additions(folder, game))
    except BadInput as bad:
        problems.extend(bad.problems)
    try:
        if labels := only_one(folder.named(LABELS)):
            game = replace(game, labels=read_labels(labels))
    except BadInput as bad:
        problems.extend(bad.problems)
    if problems:
        raise FlawedGame(_sound_part(game), *problems)
    return game


def _read_claimed(folder: GameFolder, claim: Claim, game: Game, problems: list[Problem]) -> Game:
    for path in claim.files:
        require_plain_file(path)
    reader = claim.reader.kind(folder.path, claim.files)
    try:
        with claim.reader.blamed_for_failure(folder.path, reader):
            game = _with_defaults(game, _description(reader))
    except BadInput as bad:
        problems.extend(bad.problems)
    with claim.reader.blamed_for_failure(folder.path, reader):
        return reader.read(game, problems) if claim.has_log else game


def _with_defaults(game: Game, defaults: GameInfo) -> Game:
    given = {name: getattr(game.info, name) for name in game.info.model_fields_set}
    # A researcher may add a condition to the fields that a reader gives.
    seats = {name: defaults.seats.get(name, {}) | own for name, own in game.info.seats.items()}
    merged = {"meta": defaults.meta | game.info.meta, "seats": defaults.seats | seats}
    return replace(
        game, info=defaults.model_copy(update=given | {name: each for name, each in merged.items() if each})
    )


def _description(reader: Reader) -> GameInfo:
    try:
        info = parse_model(GameInfo, plain_copy(reader.describe()))
    except Invalid as invalid:
        place = "the game's description"
        problems = (Problem(str(reader.folder), place, each.what, each.mend) for each in invalid.mistakes)
        raise BadInput(*problems) from None
    if reserved := info.model_fields_set & _THE_PUBLISHERS_OWN:
        raise ValueError(f"only game.yml can set {min(reserved).rstrip('_')}")
    return info


def _sound_part(game: Game) -> Game:
    """The events before the first unreadable one that later events may depend on."""
    for index, event in enumerate(game.events):
        if isinstance(event, FlawedEvent) and event.kind not in _SELF_CONTAINED:
            return replace(game, events=game.events[:index])
    return game
