"""The MkDocs configuration for a command: the current folder's if it enables the plugin, else our own."""

import io
import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from mkdocs.config import load_config
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import MkDocsException

from statutebook.problems import BadInput, Problem
from statutebook.readers.archive import read_text
from statutebook.site.invocation import CONFIG_FILES, Invocation
from statutebook.site.plugin import StatutebookPlugin

_STANDALONE = {
    "site_name": "Statutebook",
    "theme": "material",
    "use_directory_urls": False,
    "plugins": ["statutebook"],
}


@contextmanager
def open_project(invocation: Invocation) -> Iterator[tuple[MkDocsConfig, StatutebookPlugin]]:
    site_dir = str(invocation.output.absolute()) if invocation.output else None
    with TemporaryDirectory(prefix="statutebook-") as no_docs:
        config = _own_config(site_dir)
        if config is None:
            source = io.StringIO(json.dumps(_STANDALONE))
            config = load_config(source, docs_dir=no_docs, site_dir=site_dir or str(Path("site").absolute()))
        plugin = config.plugins["statutebook"]
        assert isinstance(plugin, StatutebookPlugin)
        if invocation.archive:
            plugin.config.archive = str(invocation.archive.absolute())
        elif not config.config_file_path and not Path("archive").is_dir():
            plugin.config.archive = "."
        if invocation.cache_dir:
            plugin.config.cache_dir = str(invocation.cache_dir.absolute())
        plugin.config.keep_going |= invocation.keep_going
        yield config, plugin


def _own_config(site_dir: str | None) -> MkDocsConfig | None:
    path = next(filter(Path.is_file, map(Path, CONFIG_FILES)), None)
    # Loading another site's configuration would need all of its plugins to be installed.
    if path is None or not any(word in read_text(path.resolve()) for word in ("statutebook", "INHERIT")):
        return None
    try:
        config = load_config(str(path), site_dir=site_dir)
    except MkDocsException as error:
        raise BadInput(Problem(str(path), None, error.message.rstrip("!."), "mend the settings")) from None
    return config if "statutebook" in config.plugins else None


def own_sources(config: MkDocsConfig) -> list[Path]:
    """The configuration, pages and templates of the site itself."""
    if not config.config_file_path:
        return []
    return [
        Path(path)
        for path in (config.config_file_path, config.docs_dir, config.theme.custom_dir, *config.watch)
        if path
    ]
