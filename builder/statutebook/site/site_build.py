"""One build of a site, in the steps that MkDocs' events call for."""

import logging
import os
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path

from jinja2 import Environment
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import Files
from mkdocs.structure.nav import Navigation
from mkdocs.structure.pages import Page
from mkdocs.utils import CountHandler

from statutebook.analysis.words import plural
from statutebook.problems import BadInput, Problem
from statutebook.site.archive_pages import ArchiveFile, FilesWithArchive, NavParents, adopt
from statutebook.site.assembly import Assembly
from statutebook.site.compiling import CompiledGame
from statutebook.site.frames import Frames, why_not_frames
from statutebook.site.hosting import exceeded_limits, sitemaps
from statutebook.site.options import ArchiveOptions
from statutebook.site.output import Output, OutputFile
from statutebook.site.own_pages import sections_of
from statutebook.site.published import PublishedPage
from statutebook.site.stamps import stamps_below
from statutebook.site.templates import CompiledTemplates
from statutebook.site.theme import drop_materials_search, link_archive_pages

log = logging.getLogger("mkdocs.plugins.statutebook")


class SiteBuild:
    """From its creation until `close`, the configuration's `site_dir` is a draft."""

    def __init__(self, options: ArchiveOptions, config: MkDocsConfig) -> None:
        self.options, self.config = options, config
        inputs = [options.archive, Path(config.docs_dir), *filter(None, [options.custom_dir])]
        self.output = Output(Path(config.site_dir), "site", inputs, options.cache_folder)
        self.site_dir, config.site_dir = config.site_dir, str(self.output.draft)
        self.warnings = CountHandler()
        self.warnings.setLevel(logging.WARNING)
        logging.getLogger("mkdocs").addHandler(self.warnings)
        self.frames: Frames | None = None
        self.why_not_frames = why_not_frames(config)

    def add_archive(self, files: Files, last_good: dict[str, CompiledGame]) -> Files:
        is_searched = not self.config.extra["statutebook"]["is_guest"]
        self.searched_files = files.documentation_pages() if is_searched else []
        if is_searched:
            drop_materials_search(files)
        options = self.options = replace(self.options, has_own_pages=bool(self.searched_files))
        self.assembly = Assembly(options, log.warning, last_good)
        if not os.access(options.cache_folder, os.W_OK):
            log.warning(f"{options.cache_folder}: the cache cannot be written, name another with --cache-dir")
        pages = {f"{options.prefix}{page.path}.md": page for page in self.assembly.pages}
        self.own_files = {file.dest_uri.casefold(): file for file in files if file.inclusion.is_included()}
        self._refuse_clashes(options.prefix + options.addresses.file(page.path) for page in pages.values())
        statutes = [self.assembly.archive.game_path(game, "index") for game in self.assembly.archive.games]
        link_archive_pages(self.config, options, {page.path for page in pages.values()}, statutes)
        files = FilesWithArchive(files, pages, options, self.config)
        if self.why_not_frames:
            log.info(f"Statutebook: every page goes through MkDocs, for the sake of {self.why_not_frames}")
        # The home page is the one page that a theme treats in its own way, by its address.
        for path in pages if self.why_not_frames else [f"{options.prefix}index.md"]:
            files.get_file_from_path(path)
        return files

    def join_nav(self, nav: Navigation, files: Files) -> None:
        home = files.get_file_from_path(f"{self.options.prefix}index.md")
        is_automatic = self.config.nav is None and self.config.extra["statutebook"]["is_guest"]
        if is_automatic and home and home.page and home.page not in nav.pages:
            page = Page("Games", home, self.config)
            nav.items.append(page)
            nav.pages.append(page)
        self.nav, parents = nav, NavParents(nav)
        self.looped = {file.source.path for file in files if isinstance(file, ArchiveFile)}
        for file in files:
            if isinstance(file, ArchiveFile):
                adopt(file.page or Page(None, file, self.config), parents)

    def prepare_theme(self, env: Environment, files: Files) -> None:
        env.bytecode_cache = CompiledTemplates()
        self.env = env
        parents = NavParents(self.nav)
        for file in files:
            # A link in one of the site's own pages asked for it, after MkDocs had listed the pages to read.
            if isinstance(file, ArchiveFile) and file.page is None:
                page = Page(None, file, self.config)
                adopt(page, parents)
                page.read_source(self.config)
                page.render(self.config, files)
                self.looped.add(file.source.path)

    def write_archive(self) -> None:
        frames = self.frames = (
            None if self.why_not_frames else Frames(self.options, self.config, self.env, self.nav)
        )

        def files_of(page: PublishedPage) -> Iterator[OutputFile]:
            if frames and page.path not in self.looped:
                yield frames.file_of(page)

        own_sections = list(sections_of(file.page for file in self.searched_files if file.page))
        self.assembly.write(self.output, files_of, own_sections, reuse=frames is not None)
        self._refuse_clashes(self.output.receipts)
        self._write_sitemap()

    def commit(self) -> str | None:
        """Swap the draft in, and say in a line what it holds."""
        stamps = stamps_below(self.output.draft)
        sizes = [stamp.size for stamp in stamps.values()]
        for limit in exceeded_limits(sizes):
            log.warning(limit)
        # MkDocs is about to fail a strict build that had warnings, and a failed build replaces nothing.
        if self.config.strict and self.warnings.get_counts():
            return None
        self.output.commit(stamps)
        games = f"{plural(len(self.assembly.games), 'game')} ({self.assembly.rendered} rendered anew)"
        return f"{games}, {plural(len(sizes), 'file')}, {sum(sizes) / 10**6:.1f} MB"

    def close(self) -> None:
        self.output.close()
        self.config.site_dir = self.site_dir
        logging.getLogger("mkdocs").removeHandler(self.warnings)

    def _refuse_clashes(self, paths: Iterable[str]) -> None:
        """Letter case does not count, since it does not on many hosts' disks."""
        clashes = [self.own_files[path] for path in map(str.casefold, paths) if path in self.own_files]
        mend = "move it, or give the plugin a 'prefix'"
        problems = [
            Problem(file.abs_src_path or file.src_uri, None, f"the archive also makes {file.dest_uri}", mend)
            for file in clashes
        ]
        if problems:
            raise BadInput(*problems)

    def _write_sitemap(self) -> None:
        """Without a `site_url` it stays empty, since a sitemap's addresses must be absolute."""
        own, options = self.output.draft / "sitemap.xml", self.options
        if own.is_file():
            pages = self.assembly.pages if options.site_url else []
            urls = [options.base_url + options.addresses.url(page.path) for page in pages]
            for name, content in sitemaps(own.read_text(encoding="utf-8"), options.site_url, urls):
                own.with_name(name).write_bytes(content)
