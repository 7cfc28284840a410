"""`statutebook build`."""

import time
from pathlib import Path

import click

from statutebook.site.invocation import Invocation
from statutebook.site.memory import collect_garbage_rarely
from statutebook.site.shortcut import Shortcut


@click.command("build")
@click.argument("archive", required=False, type=click.Path(path_type=Path))
@click.option(
    "-o", "--output", metavar="SITE", type=click.Path(path_type=Path), help="The folder to replace."
)
@click.option(
    "--cache-dir", metavar="DIR", type=click.Path(path_type=Path), help="Where to keep rendered games."
)
@click.option("--keep-going", is_flag=True, help="Publish the good games even if some are bad.")
def command(archive: Path | None, output: Path | None, cache_dir: Path | None, keep_going: bool) -> None:
    """Build the site of an ARCHIVE of games."""
    started = time.monotonic()
    invocation = Invocation(archive, output, cache_dir, keep_going)
    shortcut = Shortcut(invocation)
    if shortcut.is_up_to_date():
        click.echo("Nothing has changed: the site is up to date.")
        return
    collect_garbage_rarely()
    from statutebook.site.building import build_site  # Slow to import, and not needed above.

    report, went_well = build_site(invocation, shortcut)
    if report:
        click.echo(f"Built {report}, in {time.monotonic() - started:.1f} s.")
    if not went_well:
        raise click.exceptions.Exit(2)
