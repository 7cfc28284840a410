"""`statutebook init`."""

import json
import os
from importlib.metadata import distribution
from pathlib import Path
from urllib.parse import urlsplit

import click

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
_NO_SOURCE = """\
# The workflow installs what is listed here. Name your copy of Statutebook, as a git address or a wheel:
#   statutebook @ git+https://HOST/OWNER/statutebook
#   ./statutebook-VERSION-py3-none-any.whl
"""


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
    requirement = _own_requirement()
    for name, text in (texts | {"requirements.txt": requirement or _NO_SOURCE}).items():
        click.echo(f"{'Wrote' if _create(folder / name, text) else 'Kept '} {folder / name}")
    if config and config.plugin is None:
        click.echo(_HOW_TO_JOIN.format(path=config.path))
    click.echo(f"Preview it with `statutebook serve` in {folder.resolve().name}.")
    if requirement is None:
        click.echo(
            "Before publishing with the workflow, say in requirements.txt where Statutebook comes from."
        )


def _create(path: Path, text: str) -> bool:
    path.parent.mkdir(parents=True, exist_ok=True)
    try:
        file = path.open("x", encoding="utf-8")
    except FileExistsError:
        return False
    try:
        with file:
            file.write(text)
    except OSError:
        path.unlink()  # The next run would keep half a file as the user's own.
        raise
    return True


def _own_requirement() -> str | None:
    """Where pip took this copy from, if others can reach that. The bare name could be a stranger's package."""
    origin = json.loads(distribution("statutebook").read_text("direct_url.json") or "{}")
    address = urlsplit(origin.get("url", ""))
    if "vcs_info" not in origin or address.scheme != "https":
        return None
    public = address._replace(netloc=address.netloc.rpartition("@")[2]).geturl()
    return f"statutebook @ git+{public}@{origin['vcs_info']['commit_id']}\n"
