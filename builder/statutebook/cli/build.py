"""`statutebook build`."""

import time
from pathlib import Path

import click

from statutebook.problems import BadInput, Problem
from statutebook.site.invocation import Invocation
from statutebook.site.last_build import LastBuild
from statutebook.site.memory import collect_garbage_rarely
from statutebook.site.site_config import HOW_TO_ENABLE, SiteConfig, find_site_config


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
    config = find_site_config()
    if config and config.plugin is None:
        _mind_other_site(config, output)
    invocation = Invocation(archive, output, cache_dir, keep_going)
    last_build = LastBuild(invocation, config)
    if (notices := last_build.notices_if_up_to_date()) is not None:
        click.echo("\n".join(["Nothing has changed: the site is up to date.", *notices]))
        return
    collect_garbage_rarely()
    from statutebook.site.building import build_site  # Slow to import, and not needed above.

    result = build_site(invocation, last_build)
    if result.report:
        built = f"Built {result.report}, in {time.monotonic() - started:.1f} s."
        click.echo("\n".join([built, *result.notices]))
    if not result.went_well:
        raise click.exceptions.Exit(2)


def _mind_other_site(config: SiteConfig, output: Path | None) -> None:
    """The archive alone must not be published in place of a site that it was meant to join."""
    what = "the statutebook plugin is not enabled, so this site's own pages would be left out"
    its_output = Path(str(config.settings.get("site_dir", "site")))
    if output is None or output.resolve() == its_output.resolve():
        mend = f"{HOW_TO_ENABLE}, or build the archive alone into another folder with --output"
        raise BadInput(Problem(str(config.path), None, what, mend))
    click.echo(
        f"{config.path}: the statutebook plugin is not enabled, so the archive is built alone", err=True
    )
