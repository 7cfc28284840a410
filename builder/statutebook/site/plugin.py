"""The MkDocs plugin."""

import logging
import os
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

from jinja2 import Environment
from mkdocs.config import base, config_options
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import PluginError
from mkdocs.plugins import BasePlugin, event_priority
from mkdocs.structure.files import Files
from mkdocs.structure.nav import Link, Navigation
from mkdocs.utils import CountHandler

from statutebook.analysis.words import plural
from statutebook.pages.addresses import Addresses
from statutebook.problems import BadInput, Problem
from statutebook.site.assembly import Assembly, Settings
from statutebook.site.cache import default_cache_folder
from statutebook.site.frames import ThemeFrame
from statutebook.site.hosting import exceeded_limits, file_sizes, sitemaps
from statutebook.site.links import FilesWithArchive, title_generated_pages
from statutebook.site.output import Output, walk
from statutebook.site.theme import install_theme

if TYPE_CHECKING:
    from mkdocs.livereload import LiveReloadServer

log = logging.getLogger("mkdocs.plugins.statutebook")


class _Prefix(config_options.Type[str]):
    def run_validation(self, value: object) -> str:
        parts = super().run_validation(value).strip("/").split("/")
        if parts != [""] and not all(re.fullmatch(r"[\w-][\w.-]*", part, re.ASCII) for part in parts):
            raise base.ValidationError("Expected a path inside the site, of letters, digits, '-' and '/'.")
        return "".join(f"{part}/" for part in parts if part)


class PluginConfig(base.Config):
    archive = config_options.Type(str, default="archive")
    prefix = _Prefix(str, default="")
    credit = config_options.Optional(config_options.Type(str))
    licence = config_options.Optional(config_options.Type(str))
    cache_dir = config_options.Optional(config_options.Type(str))
    keep_going = config_options.Type(bool, default=False)
    workers = config_options.Optional(config_options.Choice(range(1, 61)))


class StatutebookPlugin(BasePlugin[PluginConfig]):
    """MkDocs builds the site's own pages into a draft; we add the archive's, and swap the draft in."""

    output: Output | None = None
    is_serving = False
    report = ""

    def on_startup(self, *, command: str, dirty: bool) -> None:
        self.is_serving = command == "serve"

    @event_priority(100)
    def on_config(self, config: MkDocsConfig) -> None:
        self.settings = settings = self.settings_for(config)
        self.warnings = CountHandler()
        self.warnings.setLevel(logging.WARNING)
        with _as_plugin_error():
            install_theme(config, self.config.prefix)
            inputs = [
                settings.archive,
                Path(config.docs_dir),
                *map(Path, filter(None, [config.theme.custom_dir])),
            ]
            self.output = Output(Path(config.site_dir), "site", inputs, settings.cache_folder)
        logging.getLogger("mkdocs").addHandler(self.warnings)
        self.site_dir, config.site_dir = config.site_dir, str(self.output.draft)
        names = ("index", "games/index", "rules/index", "players/index", "stats", "search")
        urls = {
            name.removesuffix("/index"): self.config.prefix + settings.addresses.url(name) for name in names
        }
        config.extra["statutebook"] = {"urls": urls, **self.config}

    def settings_for(self, config: MkDocsConfig) -> Settings:
        project = Path(config.config_file_path or "mkdocs.yml").parent
        archive = _from_here(project / self.config.archive)
        return Settings(
            archive=archive,
            cache_folder=project / self.config.cache_dir
            if self.config.cache_dir
            else default_cache_folder(archive),
            addresses=Addresses(config.use_directory_urls),
            prefix=self.config.prefix,
            name=config.site_name,
            description=config.site_description,
            site_url=f"{config.site_url.rstrip('/')}/" if config.site_url else "",
            keep_going=self.config.keep_going or self.is_serving,
            workers=self.config.workers,
        )

    @event_priority(-100)
    def on_files(self, files: Files, /, *, config: MkDocsConfig) -> Files:
        with _as_plugin_error():
            self.assembly = Assembly(self.settings)
        if not os.access(self.settings.cache_folder, os.W_OK):
            log.warning(
                f"{self.settings.cache_folder}: the cache cannot be written, name another with --cache-dir"
            )
        for warning in self.assembly.warnings:
            log.warning(warning)
        return FilesWithArchive(
            files, [self.config.prefix + path for path in self.assembly.page_paths], config
        )

    def on_nav(self, nav: Navigation, /, *, config: MkDocsConfig, files: Files) -> None:
        title_generated_pages(nav)
        if config.nav is None and config.extra["statutebook_guest"]:
            nav.items.append(Link("Games", config.extra["statutebook"]["urls"]["index"] or "."))
        self.nav = nav

    @event_priority(-100)
    def on_env(self, env: Environment, /, *, config: MkDocsConfig, files: Files) -> None:
        self.frame = ThemeFrame(self.settings, config, env, self.nav, files)
        self.sources = {file.dest_uri: file.abs_src_path or file.src_uri for file in files}

    @event_priority(-100)
    def on_post_build(self, *, config: MkDocsConfig) -> None:
        assert self.output
        with _as_plugin_error():
            own = {path.casefold(): path for path, _ in walk(self.output.draft)}
            written = self.assembly.write(self.output, self.frame)
            self._refuse_clashes([own[path.casefold()] for path in written if path.casefold() in own])
            self._write_sitemap(self.output, config)
            sizes = file_sizes(self.output.draft)
            for limit in exceeded_limits(sizes):
                log.warning(limit)
            # MkDocs is about to fail a strict build that had warnings, and a failed build replaces nothing.
            if not (config.strict and self.warnings.get_counts()):
                self.output.commit()
        self._finish()
        config.site_dir = self.site_dir
        self._report(sizes)

    def on_build_error(self, *, error: Exception) -> None:
        self._finish()

    def on_shutdown(self) -> None:
        self._finish()

    def on_serve(
        self, server: "LiveReloadServer", /, *, config: MkDocsConfig, builder: Callable[..., Any]
    ) -> None:
        server.watch(str(self.settings.archive))

    def _finish(self) -> None:
        if self.output:
            self.output.discard()
            logging.getLogger("mkdocs").removeHandler(self.warnings)
        self.output = None

    def _refuse_clashes(self, paths: list[str]) -> None:
        mend = "move it, or give the plugin a 'prefix'"
        if paths:
            raise BadInput(
                *(
                    Problem(self.sources.get(path, path), None, f"the archive also makes {path}", mend)
                    for path in paths
                )
            )

    def _write_sitemap(self, output: Output, config: MkDocsConfig) -> None:
        """Without a `site_url` it stays empty, since a sitemap's addresses must be absolute."""
        own, settings = output.draft / "sitemap.xml", self.settings
        if own.is_file():
            paths = self.assembly.page_paths if config.site_url else []
            urls = [settings.base_url + settings.addresses.url(path) for path in paths]
            output.write(sitemaps(own.read_text(encoding="utf-8"), settings.site_url, urls))

    def _report(self, sizes: list[int]) -> None:
        assembly = self.assembly
        games = f"{plural(len(assembly.view.games), 'game')} ({assembly.rendered} rendered anew)"
        self.report = f"{games}, {plural(len(sizes), 'file')}, {sum(sizes) / 10**6:.1f} MB"
        log.info(f"Statutebook: {self.report}")
        if assembly.problems and self.is_serving:
            log.error(BadInput(*assembly.problems))
        elif assembly.problems:
            raise PluginError(str(BadInput(*assembly.problems)))


def _from_here(path: Path) -> Path:
    """Relative to the current folder where it is inside it, to keep messages short."""
    return path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path


@contextmanager
def _as_plugin_error() -> Iterator[None]:
    """MkDocs prints a PluginError without a traceback."""
    try:
        yield
    except BadInput as bad:
        raise PluginError(str(bad)) from None
