"""The MkDocs configuration for a command: the current folder's if it enables the plugin, else our own."""

import io
import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from material.plugins.offline.plugin import OfflinePlugin
from mkdocs.config import load_config
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import MkDocsException

from statutebook.problems import BadInput, Problem
from statutebook.site.invocation import Invocation
from statutebook.site.plugin import StatutebookPlugin
from statutebook.site.site_config import archive_folder, find_site_config
from statutebook.site.theme import OFFLINE_PLUGIN

_STANDALONE = {
    "site_name": "Statutebook",
    "theme": "material",
    "use_directory_urls": False,
    "plugins": ["statutebook"],
}


@contextmanager
def open_project(invocation: Invocation) -> Iterator[tuple[MkDocsConfig, StatutebookPlugin]]:
    site_dir = str(invocation.output.absolute()) if invocation.output else None
    own = find_site_config()
    with TemporaryDirectory(prefix="statutebook-") as no_docs:
        if own and own.plugin is not None:
            config = _load(own.path, site_dir)
        else:
            source = io.StringIO(json.dumps(_STANDALONE))
            config = load_config(source, docs_dir=no_docs, site_dir=site_dir or str(Path("site").absolute()))
        plugin = config.plugins["statutebook"]
        assert isinstance(plugin, StatutebookPlugin)
        plugin.chosen_archive = invocation.archive or archive_folder(own)
        if invocation.cache_dir:
            plugin.config.cache_dir = str(invocation.cache_dir.absolute())
        plugin.config.keep_going |= invocation.keep_going
        if invocation.is_for_a_disk:
            _enable_offline_plugin(config)
        try:
            yield config, plugin
        finally:
            plugin.chosen_archive = None  # MkDocs keeps one instance of a plugin for the whole process.


def _enable_offline_plugin(config: MkDocsConfig) -> None:
    if OFFLINE_PLUGIN not in config.plugins:
        config.plugins[OFFLINE_PLUGIN] = OfflinePlugin()
    config.plugins[OFFLINE_PLUGIN].load_config({})
    if config.use_directory_urls:
        # The public site's pages are then at other addresses than these, so nothing may be cited as being there.
        config.use_directory_urls, config.site_url = False, None


def _load(path: Path, site_dir: str | None) -> MkDocsConfig:
    try:
        return load_config(str(path), site_dir=site_dir)
    except MkDocsException as error:
        raise BadInput(Problem(str(path), None, error.message.rstrip("!."), "mend the settings")) from None
