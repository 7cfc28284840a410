"""The current folder's mkdocs.yml, parsed without MkDocs and without running anything that it names."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

import yaml
from yaml_env_tag import construct_env_tag

from statutebook.problems import BadInput, Problem

CONFIG_FILES = ("mkdocs.yml", "mkdocs.yaml")
HOW_TO_ENABLE = "add 'statutebook: {prefix: nomic}' to its 'plugins'"

# Of the extensions that come with MkDocs and Material, these read files that a page names.
_READING_EXTENSIONS = ("pymdownx.snippets", "pymdownx.b64")
_SEARCH_DICTIONARIES = ("jieba_dict", "jieba_dict_user")
_PYTHON_MARKDOWN_EXTENSIONS = {
    *("abbr", "admonition", "attr_list", "codehilite", "def_list", "extra", "fenced_code", "footnotes"),
    *("md_in_html", "meta", "nl2br", "sane_lists", "smarty", "tables", "toc", "wikilinks"),
}


@dataclass(frozen=True, slots=True)
class SiteConfig:
    path: Path
    settings: dict[str, Any]
    """With inherited files merged in, and environment variables filled in."""
    names_code: bool
    """Some value is a Python object."""

    @property
    def plugin(self) -> dict[str, Any] | None:
        """Our plugin's settings, if the site enables it."""
        own = _by_name(self.settings.get("plugins")).get("statutebook")
        return own if own is not None and own.get("enabled", True) else None

    @property
    def has_own_templates(self) -> bool:
        theme = self.settings.get("theme")
        return "extra_templates" in self.settings or (isinstance(theme, dict) and "custom_dir" in theme)

    @property
    def is_self_contained(self) -> bool:
        """Whether a build reads only the folders that the settings name. Others' code may read anything."""
        plugins = _by_name(self.settings.get("plugins"))
        extensions = _by_name(self.settings.get("markdown_extensions"))
        return (
            not self.names_code
            and not self.settings.get("hooks")
            and plugins.keys() <= {"statutebook", "search"}
            and plugins.get("search", {}).keys().isdisjoint(_SEARCH_DICTIONARIES)
            and all(map(_reads_no_file, extensions))
        )


def find_site_config(folder: Path = Path()) -> SiteConfig | None:
    path = next((folder / name for name in CONFIG_FILES if (folder / name).is_file()), None)
    if path is None:
        return None
    other_tags: list[str] = []

    class Loader(yaml.SafeLoader):
        pass

    Loader.add_constructor("!ENV", construct_env_tag)
    Loader.add_multi_constructor("", lambda _loader, tag, _node: other_tags.append(tag))
    return SiteConfig(path, _load(path, Loader, ()), names_code=bool(other_tags))


def archive_folder(config: SiteConfig | None) -> Path:
    """Where the games are, for a command that names no archive."""
    if config and config.plugin is not None:
        return config.path.parent / str(config.plugin.get("archive") or "archive")
    return Path("archive") if Path("archive").is_dir() else Path()


def _load(path: Path, loader: type[yaml.SafeLoader], heirs: tuple[Path, ...]) -> dict[str, Any]:
    try:
        settings = yaml.load(path.read_bytes(), loader) or {}
    except yaml.YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        what = f"this is not valid YAML ({getattr(error, 'problem', 'it is not text')})"
        raise BadInput(Problem(str(path), mark and f"line {mark.line + 1}", what, "mend it")) from None
    if not isinstance(settings, dict):
        raise BadInput(Problem(str(path), None, "these are not settings", "write each as 'name: value'"))
    if "INHERIT" not in settings:
        return settings
    parent = path.parent / str(settings.pop("INHERIT"))
    if parent.resolve() in heirs:
        raise BadInput(Problem(str(path), None, "the settings inherit from themselves", "change INHERIT"))
    return _merged(_load(parent, loader, (*heirs, path.resolve())), settings)


def _merged(inherited: dict[str, Any], own: dict[str, Any]) -> dict[str, Any]:
    """As MkDocs inherits: mappings are merged, and all else is replaced."""
    merged = dict(inherited)
    for key, value in own.items():
        are_mappings = isinstance(value, dict) and isinstance(inherited.get(key), dict)
        merged[key] = _merged(inherited[key], value) if are_mappings else value
    return merged


def _by_name(listed: object) -> dict[str, dict[str, Any]]:
    """Plugins or extensions, which MkDocs takes as a mapping or as a list of names and mappings."""
    found: dict[str, dict[str, Any]] = {}
    for entry in listed if isinstance(listed, list) else [listed or {}]:
        for name, options in entry.items() if isinstance(entry, dict) else [(entry, None)]:
            found[str(name)] = options if isinstance(options, dict) else {}
    return found


def _reads_no_file(extension: str) -> bool:
    if extension.startswith("pymdownx."):
        return not extension.startswith(_READING_EXTENSIONS)
    return extension.removeprefix("markdown.extensions.") in _PYTHON_MARKDOWN_EXTENSIONS
