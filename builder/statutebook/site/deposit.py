"""One folder that keeps an archive for good: its public logs, its tables and a site that works from a disk."""

import json
from collections.abc import Iterable, Iterator
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory

import yaml

from statutebook.analysis.game_analysis import GameAnalysis
from statutebook.analysis.words import credit_line
from statutebook.exports.csv_files import write_csv
from statutebook.exports.data_package import data_package
from statutebook.exports.public_game import write_public_game
from statutebook.pages.templating import Templates
from statutebook.readers.archive import OUTPUT_MARKER
from statutebook.readers.files import file_digest
from statutebook.site.building import build_site
from statutebook.site.digests import tree_digest
from statutebook.site.invocation import Invocation
from statutebook.site.output import Output
from statutebook.site.project import open_project
from statutebook.site.stamps import walk
from statutebook.site.theme import own_sources

LOGS, TABLES, SITE, CHECKSUMS = "logs", "tables", "site", "SHA256SUMS"


class SiteFailed(Exception):
    """The build has said why."""


def export_deposit(archive: Path, analyses: Iterable[GameAnalysis], target: Path) -> None:
    """Nothing in it depends on the day, or on where it was made."""
    with open_project(Invocation(archive)) as (config, plugin):
        inputs, credit = own_sources(config), credit_line(plugin.config.credit, plugin.config.licence)
    credits: dict[str | None, None] = {credit: None}

    def deposited(folder: Path) -> Iterator[GameAnalysis]:
        for analysis in analyses:
            game = analysis.record.game
            write_public_game(analysis.record, folder / game.id)
            credits[credit_line(game.info.credit, game.info.licence)] = None
            yield analysis

    with Output(target, "deposit", [archive, *inputs]).replacing() as output, TemporaryDirectory() as cache:
        root = output.draft
        (root / TABLES).mkdir()
        write_csv(deposited(root / LOGS), root / TABLES)
        if not build_site(Invocation(archive, root / SITE, Path(cache), is_for_a_disk=True)).went_well:
            raise SiteFailed
        # A sitemap is of no use on a disk, and has the day in it.
        for sitemap in (root / SITE).glob("sitemap*.xml*"):
            sitemap.unlink()
        made_by = f"Statutebook {version('statutebook')}"
        about = {
            "title": config.site_name,
            "description": " ".join(filter(None, (config.site_description, *credits, f"Made by {made_by}."))),
            "version": tree_digest(root / LOGS)[:12],
            **({"homepage": config.site_url} if config.site_url else {}),
        }
        readme = Templates().text(
            "deposit/readme", title=config.site_name, credits=list(filter(None, credits)), made_by=made_by
        )
        package = data_package(root, TABLES, about)
        (root / "README.md").write_bytes(readme.encode())
        (root / "datapackage.json").write_bytes(json.dumps(package, ensure_ascii=False, indent=2).encode())
        (root / "CITATION.cff").write_bytes(_citation(about, config.site_author))
        (root / CHECKSUMS).write_bytes(_checksums(root))


def _citation(about: dict[str, str], author: str | None) -> bytes:
    """The Citation File Format demands an author. A `name` is taken whole, as that of a group is."""
    fields = {
        "cff-version": "1.2.0",
        "message": "If you use this archive, please cite it as below.",
        "type": "dataset",
        "title": about["title"],
        "authors": [{"name": author or f"The keepers of {about['title']}"}],
        "abstract": about["description"],
        "version": about["version"],
        **({"url": about["homepage"]} if "homepage" in about else {}),
    }
    return yaml.safe_dump(fields, allow_unicode=True, sort_keys=False).encode()


def _checksums(root: Path) -> bytes:
    """As `sha256sum --check` reads them. Our markers are left out, since a copy may drop hidden files."""
    paths = sorted(path for path, entry in walk(root) if entry.name != OUTPUT_MARKER)
    return "".join(f"{file_digest(root / path).hex()}  {path}\n" for path in paths).encode()
