"""Fitting our templates and styles into a site's Material theme."""

from collections.abc import Container, Mapping, Sequence
from pathlib import Path
from typing import Any

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import Files

from statutebook.installation import OVERRIDES, bundle
from statutebook.problems import BadInput, Problem
from statutebook.site.options import ArchiveOptions

OFFLINE_PLUGIN = "material/offline"
_MATERIALS_FONTS = {"text": "Roboto", "code": "Roboto Mono"}
_MATERIALS_SEARCH = ("assets/javascripts/lunr/", "assets/javascripts/workers/search.")
_MAIN_PAGES = (
    "index",
    "games/index",
    "rules/index",
    "players/index",
    "models/index",
    "compare/index",
    "stats",
    "search",
)
_ONLY_COMPARING_GAMES = ("games", "compare")


def install_theme(config: MkDocsConfig, settings: Mapping[str, Any]) -> None:
    """A site with a prefix or Material's search keeps its own look. Any other becomes the archive's."""
    theme = config.theme
    if theme.name != "material":
        what = "Statutebook needs the Material theme"
        raise BadInput(
            Problem(config.config_file_path or "mkdocs.yml", None, what, "set theme: {name: material}")
        )
    has_search = any(name.rpartition("/")[2] == "search" for name in config.plugins)
    is_guest = bool(settings["prefix"]) or has_search
    folders = ["archive"] if is_guest else ["gazette", "archive"]
    after_custom = 1 if theme.custom_dir else 0
    theme.dirs[after_custom:after_custom] = [str(OVERRIDES / folder) for folder in folders]
    if not is_guest:
        config.extra_css.insert(0, bundle("gazette.css"))
        if theme.get("font") == _MATERIALS_FONTS:
            theme["font"] = False  # Material would load them from Google.
    config.extra["statutebook"] = {
        "is_guest": is_guest,
        "is_offline": is_offline(config),
        "script": bundle("archive.js"),
        "styles": bundle("archive.css"),
        **settings,
    }


def drop_materials_search(files: Files) -> None:
    """It is over a megabyte, and a site that has only the archive's search never loads it."""
    for file in [file for file in files if file.src_uri.startswith(_MATERIALS_SEARCH)]:
        files.remove(file)


def is_offline(config: MkDocsConfig) -> bool:
    """Whether the site is meant to be opened from a disk."""
    return OFFLINE_PLUGIN in config.plugins and bool(config.plugins[OFFLINE_PLUGIN].config["enabled"])


def own_sources(config: MkDocsConfig) -> list[Path]:
    """The configuration, pages and templates of the site itself."""
    if not config.config_file_path:
        return []
    paths = (config.config_file_path, config.docs_dir, config.theme.custom_dir, *config.watch)
    return [Path(path) for path in paths if path]


def link_archive_pages(
    config: MkDocsConfig, options: ArchiveOptions, paths: Container[str], statutes: Sequence[str]
) -> None:
    """Tell the templates where the archive's main pages are. `statutes` has the path of each game's."""
    urls = config.extra["statutebook"]["urls"] = {
        path.removesuffix("/index"): options.prefix + options.addresses.url(path)
        for path in _MAIN_PAGES
        if path in paths
    }
    masthead = config.extra["statutebook"]["masthead"] = dict(urls)
    if len(statutes) == 1:
        masthead["rules"] = options.prefix + options.addresses.url(statutes[0])
        for name in _ONLY_COMPARING_GAMES:
            masthead.pop(name, None)
