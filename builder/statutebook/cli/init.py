"""`statutebook init`."""

import os
import re
from pathlib import Path

import click

from statutebook.cli.own_wheel import WHEEL_NAME, own_wheel
from statutebook.site.site_config import CONFIG_FILES, archive_folder, find_site_config

_STARTER = Path(__file__).parent / "starter"
_SITE = {CONFIG_FILES[0]: "mkdocs.yml", "docs/about.md": "about.md"}
_PROJECT = {".github/workflows/pages.yml": "pages.yml", ".gitignore": "gitignore"}
_GAME = ("game.yml", "events.yml")
# Off the hour, when GitHub's queue is longest.
_CRON = {"hourly": "23 * * * *", "daily": "23 4 * * *", "weekly": "23 4 * * 1"}
_HOW_TO_JOIN = """\
{path} was here already, and does not enable Statutebook. Nothing will be built until you add it:

plugins:
  - search  # Keep the plugins that you have. With none listed, MkDocs enables this one.
  - statutebook:
      prefix: nomic  # The archive's place in your site. List nomic/index.md in your nav, if you have one.
"""
# Statutebook is not on PyPI, where its bare name could be a stranger's package.
_WHEEL = f"./.github/{WHEEL_NAME}"
_REQUIREMENTS = f"# The workflows install what is listed here.\n{_WHEEL}\n"
_NAMES_US = re.compile(rb"(?im)^[^#\n]*\bstatutebook(?![-_][a-z])")


@click.command("init")
@click.argument("folder", default=".", type=click.Path(path_type=Path, file_okay=False))
@click.option(
    "--schedule",
    type=click.Choice(list(_CRON)),
    help="Also write a workflow that updates the imported games and publishes them, this often.",
)
def command(folder: Path, schedule: str | None) -> None:
    """Start an archive in FOLDER. Files that are already there are kept."""
    config = find_site_config(folder)
    archive = archive_folder(config) if config and config.plugin is not None else folder / "archive"
    sources = ({} if config else _SITE) | _PROJECT
    if not any(archive.glob("*")):
        sources |= {os.path.relpath(archive / "first-game" / name, folder): name for name in _GAME}
    texts = {name: (_STARTER / source).read_text(encoding="utf-8") for name, source in sources.items()}
    if schedule:
        workflow = (_STARTER / "update.yml").read_text(encoding="utf-8")
        texts[".github/workflows/update.yml"] = workflow.replace("CRON", _CRON[schedule])
    files = {name: text.encode() for name, text in (texts | {"requirements.txt": _REQUIREMENTS}).items()}
    requirements = folder / "requirements.txt"
    listed = requirements.read_bytes() if requirements.is_file() else files[requirements.name]
    is_listed = _NAMES_US.search(listed)
    if _WHEEL.encode() in listed or not is_listed:
        files[_WHEEL] = own_wheel()
    for name, content in files.items():
        click.echo(f"{'Wrote' if _create(folder / name, content) else 'Kept '} {folder / name}")
    if config and config.plugin is None:
        click.echo(_HOW_TO_JOIN.format(path=config.path))
    click.echo(f"Preview it with `statutebook serve` in {folder.resolve().name}.")
    if not is_listed:
        click.echo(f"The workflow cannot publish it until you add this line to {requirements}:\n\n{_WHEEL}")


def _create(path: Path, content: bytes) -> bool:
    path.parent.mkdir(parents=True, exist_ok=True)
    try:
        file = path.open("xb")
    except FileExistsError:
        return False
    try:
        with file:
            file.write(content)
    except OSError:
        path.unlink()  # The next run would keep half a file as the user's own.
        raise
    return True
