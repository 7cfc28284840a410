"""Fitting our templates and styles into a site's Material theme."""

from mkdocs.config.defaults import MkDocsConfig

from statutebook.problems import BadInput, Problem
from statutebook.site.digests import OVERRIDES

_MATERIALS_FONTS = {"text": "Roboto", "code": "Roboto Mono"}


def install_theme(config: MkDocsConfig, prefix: str) -> None:
    """A site with a prefix or Material's search keeps its own look. Any other becomes the archive's."""
    theme = config.theme
    if theme.name != "material":
        what = "Statutebook needs the Material theme"
        raise BadInput(
            Problem(config.config_file_path or "mkdocs.yml", None, what, "set theme: {name: material}")
        )
    is_guest = bool(prefix) or any(name.rpartition("/")[2] == "search" for name in config.plugins)
    folders = ["archive"] if is_guest else ["gazette", "archive"]
    after_custom = 1 if theme.custom_dir else 0
    theme.dirs[after_custom:after_custom] = [str(OVERRIDES / folder) for folder in folders]
    if not is_guest:
        config.extra_css.insert(0, "assets/statutebook/gazette.css")
        if theme.get("font") == _MATERIALS_FONTS:
            theme["font"] = False  # Material would load them from Google.
    config.extra["statutebook_guest"] = is_guest
