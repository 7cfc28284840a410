"""`statutebook import`."""

from pathlib import Path

import click

from statutebook.cli.importing.floor import floor_options, github_options
from statutebook.cli.importing.running import (
    dry_run_option,
    output_option,
    reading_options,
    run_import,
)
from statutebook.importers.settings import Given

_SETTINGS = """\b
Settings, under 'import' in the game folder's game.yml, which you may write first:
  start         the revision or date that holds the starting rules
  plan          which files are the law in which period, and how they are cut
  heading       a regular expression for a line that opens a rule
  leave_out     headings, endings or copies that are no part of the law
  renumberings  pairs of old and new number to 'confirm' or 'forbid'
  players       each name to publish, with that person's other names
  copies        the date of a copy whose name and title give none
  contact       how a wiki's operators can reach you, sent with each request
  link          where a commit can be read, as https://…/{id}
  columns, words, patterns, links, roster   how to read --proposals
"""


@click.group("import", epilog=_SETTINGS)
def command() -> None:
    """Make a game folder from a rulebook's history."""


@command.command("git", context_settings={"allow_extra_args": True}, epilog=_SETTINGS)
@click.argument("repo")
@click.option("--branch", metavar="NAME", help="The branch to read, if not the current one.")
@click.option(
    "--rules",
    metavar="PATH",
    multiple=True,
    help="The rules: a document, a folder or a quoted glob. It may be repeated.",
)
@click.option(
    "--earlier", metavar="PATH", multiple=True, help="A document that the rules replaced. It may be repeated."
)
@click.option(
    "--tags", metavar="GLOB", help="Import only the editions with these tags, such as 'official-*'."
)
@click.option(
    "--scores", metavar="PATH", help="A table or list of scores, a bot's JSON, or a folder of players."
)
@reading_options
@floor_options
@github_options
@dry_run_option
@output_option
@click.pass_context
def git(context: click.Context, /, repo: str, output: Path | None, dry_run: bool, **options: Given) -> None:
    """Import the history of the rules kept in REPO, a clone or its address."""
    if context.args:
        raise click.UsageError("There are extra arguments. Put a glob in quotes, as in --rules 'rules/*.md'.")
    run_import("git", repo, output, dry_run, **options)


@command.command("files", epilog=_SETTINGS)
@click.argument("folder")
@reading_options
@floor_options
@dry_run_option
@output_option
def files(folder: str, output: Path | None, dry_run: bool, **options: Given) -> None:
    """Import FOLDER, which holds dated copies of one rulebook."""
    run_import("files", folder, output, dry_run, **options)


@command.command("mediawiki", epilog=_SETTINGS)
@click.argument("source", metavar="DUMP|API_URL")
@click.option("--page", metavar="TITLE", help="The page that holds the rules.")
@reading_options
@floor_options
@dry_run_option
@output_option
def mediawiki(source: str, output: Path | None, dry_run: bool, **options: Given) -> None:
    """Import the history of a wiki's page, from an XML dump or from the wiki's api.php."""
    run_import("mediawiki", source, output, dry_run, **options)


@command.command("agora")
@click.argument("repo")
@click.option(
    "--assessor",
    metavar="FOLDER",
    help="A clone of AgoraNomic/assessor, or its address: proposals and votes.",
)
@click.option("--cases", metavar="FOLDER", help="A clone of AgoraNomic/cases, or its address: judgements.")
@floor_options
@dry_run_option
@output_option
def agora(repo: str, output: Path | None, dry_run: bool, **options: Given) -> None:
    """Import REPO, a clone of AgoraNomic/ruleset or its address."""
    run_import("agora", repo, output, dry_run, **options)
