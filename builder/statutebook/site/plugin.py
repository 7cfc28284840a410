"""The MkDocs plugin."""

import inspect
import logging
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

from jinja2 import Environment
from mkdocs.config import base, config_options
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import PluginError
from mkdocs.plugins import BasePlugin, CombinedEvent, event_priority
from mkdocs.structure.files import Files
from mkdocs.structure.nav import Navigation
from mkdocs.structure.pages import Page

from statutebook.pages.addresses import Addresses
from statutebook.problems import BadInput, Problem
from statutebook.site.archive_pages import ArchivePage, tightened
from statutebook.site.cache import default_cache_folder
from statutebook.site.compiling import CompiledGame
from statutebook.site.memory import collect_garbage_rarely
from statutebook.site.options import ArchiveOptions
from statutebook.site.output import draft_beside
from statutebook.site.preview import with_mistakes_shown
from statutebook.site.private_files import withhold_private_files
from statutebook.site.saves import Built, Saves
from statutebook.site.site_build import SiteBuild
from statutebook.site.template_errors import template_mistakes_located
from statutebook.site.theme import install_theme, is_offline, own_sources

if TYPE_CHECKING:
    from mkdocs.livereload import LiveReloadServer

log = logging.getLogger("mkdocs.plugins.statutebook")

# Plugins keep between 100 and -100.
FIRST, LAST = 1000, -1000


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
    """MkDocs and its plugins build into a draft, which is swapped in when all of them have finished."""

    def __init__(self) -> None:
        self.chosen_archive: Path | None = None
        """What the command line names in place of the setting."""
        self.is_serving = False
        self.build: SiteBuild | None = None
        self.last_good: dict[str, CompiledGame] = {}
        self.built: Built | None = None
        self.report: str | None = None
        self.notices: list[str] = []
        self.mistakes: list[str] = []
        """Those of the last build, to be shown over the pages while serving."""

    def options_for(self, config: MkDocsConfig) -> ArchiveOptions:
        archive = self.chosen_archive or _beside(config, self.config.archive)
        cache_dir, custom_dir = self.config.cache_dir, config.theme.custom_dir
        return ArchiveOptions(
            archive=archive,
            cache_folder=_beside(config, cache_dir) if cache_dir else default_cache_folder(archive),
            addresses=Addresses(config.use_directory_urls),
            prefix=self.config.prefix,
            name=config.site_name,
            description=config.site_description,
            site_url=f"{config.site_url.rstrip('/')}/" if config.site_url else "",
            custom_dir=Path(custom_dir) if custom_dir else None,
            hooks=tuple(
                Path(inspect.getfile(each)) for each in config.plugins.values() if inspect.ismodule(each)
            ),
            is_offline=is_offline(config),
            keep_going=self.config.keep_going or self.is_serving,
            is_preview=self.is_serving,
            workers=self.config.workers,
        )

    def on_startup(self, *, command: str, dirty: bool) -> None:
        self.is_serving = command == "serve"
        self.last_good = self.last_good if self.is_serving else {}

    @event_priority(FIRST)
    def _show_draft_to_plugins(self, config: MkDocsConfig) -> None:
        """Some plugins note `site_dir` now, and write there later."""
        self.report, self.notices = None, []
        with _as_plugin_error():
            _refuse_nested_builds(config, is_nested=self.build is not None and self.build.config is config)
        self._end_build()
        self._site_dir, config.site_dir = config.site_dir, str(draft_beside(Path(config.site_dir)))

    @event_priority(LAST)
    def _finish_config(self, config: MkDocsConfig) -> None:
        """Tools such as mike run this event only to learn where the site is, so `site_dir` is put back."""
        config.site_dir = config.site_dir.replace(str(draft_beside(Path(self._site_dir))), self._site_dir)
        with _as_plugin_error():
            install_theme(config, self.config)

    on_config = CombinedEvent(_show_draft_to_plugins, _finish_config)

    @event_priority(FIRST)
    def on_pre_build(self, *, config: MkDocsConfig) -> None:
        self.options = self.options_for(config)
        with _as_plugin_error():
            self.build = SiteBuild(self.options, config)

    @event_priority(FIRST)
    def _withhold_private_files(self, files: Files, /, *, config: MkDocsConfig) -> None:
        archives = {self.options.archive, _beside(config, self.config.archive)}
        with _as_plugin_error():
            withhold_private_files(files, config, archives, self.options)

    @event_priority(FIRST - 1)
    def _add_archive(self, files: Files, /, *, config: MkDocsConfig) -> Files:
        with self._building() as build:
            return build.add_archive(files, self.last_good)

    on_files = CombinedEvent(_withhold_private_files, _add_archive)

    @event_priority(LAST)
    def on_nav(self, nav: Navigation, /, *, config: MkDocsConfig, files: Files) -> None:
        with self._building() as build:
            build.join_nav(nav, files)

    @event_priority(LAST)
    def on_env(self, env: Environment, /, *, config: MkDocsConfig, files: Files) -> None:
        with self._building() as build:
            build.prepare_theme(env, files)

    @event_priority(FIRST)
    def on_post_page(self, output: str, /, *, page: Page, config: MkDocsConfig) -> str:
        return tightened(output, page.content or "") if isinstance(page, ArchivePage) else output

    @event_priority(FIRST)
    def _write_archive(self, *, config: MkDocsConfig) -> None:
        with self._building() as build:
            build.write_archive()

    @event_priority(LAST)
    def _swap_in(self, *, config: MkDocsConfig) -> None:
        with self._building() as build:
            self.report, self.notices = build.commit(), build.assembly.notices
        self.built = Built(build.assembly.jobs, build.frames) if self.is_serving else None
        self._end_build()
        for line in filter(None, [self.report, *self.notices]):
            log.info(f"Statutebook: {line}")
        problems = str(BadInput(*build.assembly.problems))
        self.mistakes = problems.splitlines()
        if problems and not self.is_serving:
            raise PluginError(problems)
        if problems:
            log.error(problems)

    on_post_build = CombinedEvent(_write_archive, _swap_in)

    def on_build_error(self, *, error: Exception) -> None:
        self.mistakes = str(error).splitlines()
        self._end_build()

    def on_shutdown(self) -> None:
        self._end_build()

    def on_serve(
        self, server: "LiveReloadServer", /, *, config: MkDocsConfig, builder: Callable[..., Any]
    ) -> None:
        server.watch(str(self.options.archive))
        saves = Saves(
            self.options.archive,
            own_sources(config),
            Path(server.root),
            server.mount_path,
            lambda: self.built,
        )
        server.builder = saves.noting_builds(server.builder)
        server.set_app(saves.around(with_mistakes_shown(server.serve_request, lambda: self.mistakes)))
        collect_garbage_rarely()

    @contextmanager
    def _building(self) -> Iterator[SiteBuild]:
        assert self.build
        with _as_plugin_error(), template_mistakes_located(self.options.custom_dir):
            yield self.build

    def _end_build(self) -> None:
        if self.build:
            self.build.close()
        self.build = None


def _refuse_nested_builds(config: MkDocsConfig, is_nested: bool) -> None:
    if "i18n" in config.plugins or is_nested:
        culprit = "a plugin" if is_nested else "the plugin 'i18n' (mkdocs-static-i18n)"
        what = f"{culprit} builds the site several times into one folder, and would lose the archive's pages"
        mend = "build the archive as a site of its own, and link to it"
        raise BadInput(Problem(str(_beside(config, Path(config.config_file_path).name)), None, what, mend))


def _beside(config: MkDocsConfig, setting: str) -> Path:
    """A path that mkdocs.yml names, relative to the current folder where it is inside it, to keep messages short."""
    path = Path(config.config_file_path or "mkdocs.yml").parent / setting
    return path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path


@contextmanager
def _as_plugin_error() -> Iterator[None]:
    """MkDocs prints a PluginError without a traceback."""
    try:
        yield
    except BadInput as bad:
        raise PluginError(str(bad)) from None
    except OSError as error:
        raise PluginError(f"{error.filename or 'statutebook'}: {error.strerror or error}") from None
