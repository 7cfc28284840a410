"""`statutebook init`."""

import json
from importlib.metadata import distribution
from pathlib import Path
from urllib.parse import urlsplit

import click

from statutebook.site.invocation import CONFIG_FILES

_STARTER = Path(__file__).parent / "starter"
_PROJECT = {
    "docs/about.md": "about.md",
    ".github/workflows/pages.yml": "pages.yml",
    ".gitignore": "gitignore",
}
_GAME = {"archive/first-game/game.yml": "game.yml", "archive/first-game/events.yml": "events.yml"}
_NO_SOURCE = """\
# The workflow installs what is listed here. Name your copy of Statutebook, as a git address or a wheel:
#   statutebook @ git+https://HOST/OWNER/statutebook
#   ./statutebook-VERSION-py3-none-any.whl
"""


@click.command("init")
@click.argument("folder", default=".", type=click.Path(path_type=Path, file_okay=False))
def command(folder: Path) -> None:
    """Start an archive in FOLDER. Files that are already there are kept."""
    config = next((name for name in CONFIG_FILES if (folder / name).exists()), CONFIG_FILES[0])
    has_games = any((folder / "archive").glob("*"))
    sources = {config: "mkdocs.yml"} | _PROJECT | ({} if has_games else _GAME)
    texts = {name: (_STARTER / source).read_text(encoding="utf-8") for name, source in sources.items()}
    requirement = _own_requirement()
    for name, text in (texts | {"requirements.txt": requirement or _NO_SOURCE}).items():
        click.echo(f"{'Wrote' if _create(folder / name, text) else 'Kept '} {folder / name}")
    click.echo(f"Preview it with `statutebook serve` in {folder.resolve().name}.")
    if requirement is None:
        click.echo(
            "Before publishing with the workflow, say in requirements.txt where Statutebook comes from."
        )


def _create(path: Path, text: str) -> bool:
    path.parent.mkdir(parents=True, exist_ok=True)
    try:
        with path.open("x", encoding="utf-8") as file:
            file.write(text)
    except FileExistsError:
        return False
    return True


def _own_requirement() -> str | None:
    """Where pip took this copy from, if others can reach that. The bare name could be a stranger's package."""
    origin = json.loads(distribution("statutebook").read_text("direct_url.json") or "{}")
    address = urlsplit(origin.get("url", ""))
    if "vcs_info" not in origin or address.scheme != "https":
        return None
    public = address._replace(netloc=address.netloc.rpartition("@")[2]).geturl()
    return f"statutebook @ git+{public}@{origin['vcs_info']['commit_id']}\n"
