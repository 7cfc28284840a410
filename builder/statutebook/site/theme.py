"""Fitting our templates and styles into a site's Material theme."""

from collections.abc import Container, Mapping
from typing import Any

from mkdocs.config.defaults import MkDocsConfig

from statutebook.installation import OVERRIDES
from statutebook.problems import BadInput, Problem
from statutebook.site.options import ArchiveOptions

_MATERIALS_FONTS = {"text": "Roboto", "code": "Roboto Mono"}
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
        config.extra_css.insert(0, "assets/statutebook/gazette.css")
        if theme.get("font") == _MATERIALS_FONTS:
            theme["font"] = False  # Material would load them from Google.
    config.extra["statutebook"] = {"is_guest": is_guest, **settings}


def link_archive_pages(config: MkDocsConfig, options: ArchiveOptions, paths: Container[str]) -> None:
    """Tell the templates where the archive's main pages are."""
    config.extra["statutebook"]["urls"] = {
        path.removesuffix("/index"): options.prefix + options.addresses.url(path)
        for path in _MAIN_PAGES
        if path in paths
    }
