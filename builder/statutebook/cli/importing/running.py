"""What every kind of import does."""

from pathlib import Path
from typing import get_args

import click
from click.decorators import FC

from statutebook.cli.importing.asking import Command, answered, is_at_a_terminal, with_commands
from statutebook.cli.importing.report import (
    print_account,
    print_floor,
    print_levels,
    print_notices,
    print_outline,
    totals,
)
from statutebook.importers.memory import Memory
from statutebook.importers.plan import checked_levels
from statutebook.importers.questions import Question
from statutebook.importers.running import import_game, settings_of
from statutebook.importers.settings import Given, Kind
from statutebook.importers.writing import LOG, write_game
from statutebook.problems import BadInput
from statutebook.rulebooks.cut import Wish
from statutebook.site.cache import Cache, user_cache
from statutebook.site.environment import code_digest
from statutebook.site.memory import collect_garbage_rarely

output_option = click.option(
    "-o",
    "--output",
    metavar="GAME_FOLDER",
    type=click.Path(path_type=Path),
    help="The game folder to write or bring up to date.",
)


def _levels(context: click.Context, option: click.Parameter, levels: tuple[str, ...]) -> tuple[str, ...]:
    try:
        return checked_levels(levels)
    except ValueError as error:
        raise click.BadParameter(str(error)) from None


_READING = (
    click.option("--split", type=click.Choice(get_args(Wish)), help="What opens a rule."),
    click.option(
        "--levels",
        metavar="EXAMPLE",
        multiple=True,
        callback=_levels,
        help="How the parts of one level open, such as 'Article 1', '1.1' or '##'. Repeat it for each level.",
    ),
    click.option(
        "--leave-out",
        metavar="HEADING",
        multiple=True,
        help="A heading that is no part of the law, with all under it, or the first words of what follows the "
        "last rule, as in 'Signed at...'. It may be repeated.",
    ),
    click.option(
        "--accept",
        metavar="REVISION",
        multiple=True,
        help="This revision really does remove or recast most of the rules.",
    ),
    click.option(
        "--partial", is_flag=True, help="Publish although some words cannot be read, and mark each place."
    ),
)
dry_run_option = click.option(
    "--dry-run", is_flag=True, help="Print what would be read, and the outline. Write nothing."
)


def reading_options(command: FC) -> FC:
    """Those by which a user answers an import's questions."""
    for option in reversed(_READING):
        command = option(command)
    return command


def run_import(kind: Kind, place: str, output: Path | None, dry_run: bool, **options: Given) -> None:
    if output is None and not dry_run:
        raise click.UsageError("Name the game folder with -o, or try --dry-run.")
    collect_garbage_rarely()
    command = Command(kind, place, options, output, dry_run)
    while True:
        try:
            return _run(command)
        except Question as question:
            if not is_at_a_terminal():
                raise BadInput(with_commands(question, command)) from None
            command = answered(question, command)


def _run(command: Command) -> None:
    kind, place, options, output, dry_run = command
    settings = settings_of(output or Path("GAME_FOLDER"), kind)
    imported = import_game(kind, place, options, settings, memory(is_read_only=dry_run))
    print_account(imported.account)
    if imported.rulebook:
        (print_outline if dry_run else print_levels)(imported.rulebook)
    if dry_run:
        print_floor(imported.events)
        print_notices(imported, is_whole=True)
    if imported.objection:
        raise imported.objection
    if dry_run:
        click.echo(f"Wrote nothing: {totals(imported)}.")
        return
    written = write_game(imported, settings)
    print_notices(imported)
    if written.is_revised:
        click.echo("Some events of the earlier import have changed, with the settings or the history.")
    click.echo(f"Wrote {settings.folder / LOG}: {totals(imported)}.")


def memory(is_read_only: bool = False) -> Memory:
    cache = Cache(user_cache() / "imports", "import")
    return Memory(
        read=lambda name: cache.read(name, code_digest()),
        write=lambda name, content: None if is_read_only else cache.write(name, code_digest(), content),
    )
