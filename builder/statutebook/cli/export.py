"""`statutebook export`."""

from collections.abc import Iterator
from pathlib import Path

import click

from statutebook.analysis.game_analysis import GameAnalysis
from statutebook.analysis.words import credit_line
from statutebook.exports.csv_files import write_csv
from statutebook.exports.database import write_database
from statutebook.problems import folded
from statutebook.record.loading import load_records
from statutebook.site.invocation import Invocation
from statutebook.site.output import Output
from statutebook.site.selection import select_games
from statutebook.site.site_config import archive_folder, find_site_config


@click.command("export")
@click.argument("form", type=click.Choice(["markdown", "csv", "sqlite", "deposit"], case_sensitive=False))
@click.argument("archive", required=False, type=click.Path(path_type=Path))
@click.option(
    "-o",
    "--output",
    "out",
    metavar="OUT",
    required=True,
    type=click.Path(path_type=Path),
    help="A folder, or for sqlite a file.",
)
def command(form: str, archive: Path | None, out: Path) -> None:
    """Write an ARCHIVE as Markdown pages, CSV tables, an SQLite database, or a deposit that keeps it all."""
    archive = archive or archive_folder(find_site_config())
    if form == "markdown":
        _export_markdown(archive, out)
    elif form == "deposit":
        _export_deposit(archive, out)
    elif form == "csv":
        with Output(out, "CSV export", [archive]).replacing() as output:
            write_csv(_analyses(archive), output.draft)
    else:
        write_database(_analyses(archive), out)
    click.echo(f"Exported {archive} to {out}.")


def _export_markdown(archive: Path, out: Path) -> None:
    # Only the pages need MkDocs' settings, and with them MkDocs.
    from statutebook.site.markdown_export import export_markdown
    from statutebook.site.project import open_project

    with open_project(Invocation(archive)) as (config, plugin):
        options = plugin.options_for(config)
    export_markdown(options, credit_line(plugin.config.credit, plugin.config.licence), out, _warn)


def _export_deposit(archive: Path, out: Path) -> None:
    from statutebook.site.deposit import SiteFailed, export_deposit

    try:
        export_deposit(archive, _analyses(archive), out)
    except SiteFailed:
        raise click.exceptions.Exit(2) from None


def _analyses(archive: Path) -> Iterator[GameAnalysis]:
    for record in load_records(select_games(archive, _warn).games):
        for line in folded(record.game.warnings):
            _warn(line)
        yield GameAnalysis(record)


def _warn(line: str) -> None:
    click.echo(line, err=True)
