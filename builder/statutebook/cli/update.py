"""`statutebook update`."""

from collections import Counter
from pathlib import Path

import click

from statutebook import events as ev
from statutebook.analysis.words import plural
from statutebook.cli.importing.running import memory
from statutebook.importers.running import import_again
from statutebook.importers.settings import load_settings
from statutebook.importers.writing import LOG, Written, write_game
from statutebook.problems import BadInput, Problem
from statutebook.readers.archive import GameFolder, find_games
from statutebook.readers.files import IMPORTED_SETTINGS, is_imported, opening_of
from statutebook.site.memory import collect_garbage_rarely
from statutebook.site.site_config import archive_folder, find_site_config

_NOUNS = {
    "turn": "revision",
    "motion": "proposal",
    "ballot": "ballot",
    "judgement": "judgement",
    "gap": "gap",
}


@click.command("update")
@click.argument("archive", required=False, type=click.Path(path_type=Path))
def command(archive: Path | None) -> None:
    """Import every imported game in ARCHIVE again, and say what is new.

    A game whose source fails stays as it was, the others go on, and the exit status is 2.
    """
    collect_garbage_rarely()
    games = [game for game in find_games(archive or archive_folder(find_site_config())) if _is_imported(game)]
    if not games:
        click.echo("There are no imported games.")
    problems: list[Problem] = []
    for game in games:
        try:
            click.echo(f"{game.id}: {_news(_update(game.path))}.")
        except BadInput as bad:
            problems += bad.problems
            click.echo(f"{game.id}: failed, and stays as it was.")
    if problems:
        raise BadInput(*problems)


def _is_imported(game: GameFolder) -> bool:
    return (game.path / IMPORTED_SETTINGS).is_file() or is_imported(opening_of(game.path / LOG))


def _update(folder: Path) -> Written:
    try:
        settings = load_settings(folder)
        imported = import_again(settings, memory())
        if imported.doubts:
            raise BadInput(*imported.doubts)
        return write_game(imported, settings)
    except OSError as error:
        raise BadInput(
            Problem(
                str(error.filename or folder),
                None,
                error.strerror or str(error),
                "mend that and update again",
            )
        ) from None


def _news(written: Written) -> str:
    counts: Counter[str] = Counter()
    for kind, count in written.gained.items():
        counts["change" if issubclass(ev.EVENT_TYPES[kind], ev.RuleChange) else _NOUNS.get(kind, "")] += count
    news = ", ".join(plural(count, f"new {noun}") for noun, count in counts.items() if noun)
    if written.is_revised:
        return f"{news}, and some earlier events have changed" if news else "some earlier events have changed"
    return news or ("new scores or notes" if counts else "nothing new")
