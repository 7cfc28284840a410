"""What every kind of import does."""

from pathlib import Path

import click

from statutebook.cli.importing.report import print_notices, print_outline, totals
from statutebook.importers.memory import Memory
from statutebook.importers.running import import_game
from statutebook.importers.settings import Kind, load_settings
from statutebook.importers.writing import LOG, write_game
from statutebook.problems import BadInput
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
dry_run_option = click.option(
    "--dry-run", is_flag=True, help="Print the outline and what is left out. Write nothing."
)


def run_import(kind: Kind, place: str, output: Path | None, dry_run: bool, **options: str | None) -> None:
    if output is None and not dry_run:
        raise click.UsageError("Name the game folder with -o, or try --dry-run.")
    collect_garbage_rarely()
    settings = load_settings(output or Path("GAME_FOLDER"), kind)
    imported = import_game(kind, place, options, settings, memory(is_read_only=dry_run))
    if dry_run and imported.rulebook:
        print_outline(imported.rulebook)
    if dry_run:
        print_notices(imported)
    if imported.doubts:
        raise BadInput(*imported.doubts)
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
