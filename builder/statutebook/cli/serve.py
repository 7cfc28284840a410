"""`statutebook serve`."""

from pathlib import Path

import click

from statutebook.site.invocation import Invocation
from statutebook.site.serving import serve_site


@click.command("serve")
@click.argument("archive", required=False, type=click.Path(path_type=Path))
@click.option("--port", type=click.IntRange(1, 65535), help="The port on this machine; by default 8000.")
def command(archive: Path | None, port: int | None) -> None:
    """Preview an ARCHIVE, and rebuild it whenever a file is saved."""
    if not serve_site(Invocation(archive), ("127.0.0.1", port) if port else None):
        raise click.exceptions.Exit(2)
