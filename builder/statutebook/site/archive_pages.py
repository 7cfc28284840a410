"""The archive's pages as MkDocs pages."""

import re
from collections.abc import Iterator, Mapping

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File, Files, InclusionLevel
from mkdocs.structure.nav import Navigation
from mkdocs.structure.pages import Page
from mkdocs.structure.toc import TableOfContents

from statutebook.pages.addresses import is_wording_page
from statutebook.pages.escaping import html_text
from statutebook.pages.links import Links
from statutebook.pages.rendering import page_html
from statutebook.site.options import ArchiveOptions
from statutebook.site.published import PublishedPage, front_matter

_MARGIN = re.compile(r"\n[ \n]+")
_KEEPS_SPACING = re.compile(r"<pre|<textarea")
_ID = re.compile(r'<[^>]*? id="([^"]*)"')


class ArchiveFile(File):
    """The Markdown source of one of the archive's pages."""

    def __init__(self, source: PublishedPage, options: ArchiveOptions, config: MkDocsConfig) -> None:
        super().__init__(
            f"{options.prefix}{source.path}.md",
            None,
            config.site_dir,
            config.use_directory_urls,
            inclusion=InclusionLevel.NOT_IN_NAV,
        )
        self.source, self.options = source, options
        self.generated_by = "statutebook"
        page = source.read()
        title, description = html_text(page.title), html_text(page.description)
        meta = page_meta(template_of(source.path), title, description, feed_address(source, options))
        self.content_string = front_matter(meta) + page.markdown


class ArchivePage(Page):
    """Rendered as CommonMark, so that no extension meant for the site's own pages acts on players' text."""

    file: ArchiveFile

    def render(self, config: MkDocsConfig, files: Files) -> None:
        assert self.markdown is not None
        self.content = page_html(self.markdown, self.file.source.path, self.file.options.addresses)
        self.toc = TableOfContents([])
        self.present_anchor_ids = set(_ID.findall(self.content))


def template_of(path: str) -> str:
    return "statutebook/sheet.html" if is_wording_page(path) else "statutebook/page.html"


def tightened(html: str, content: str) -> str:
    """A page without the blank lines and indentation of its frame, which would be a twentieth of a site."""
    before, content, after = html.partition(content)
    is_spacing_meant = _KEEPS_SPACING.search(before + after)
    return html if is_spacing_meant else _MARGIN.sub("\n", before) + content + _MARGIN.sub("\n", after)


def page_meta(template: str, title: str, description: str, feed: str) -> dict[str, object]:
    """Themes print a title as it is, so it is HTML, as the titles that MkDocs takes from headings are."""
    return {
        "title": title,
        "description": description,
        "feed": feed,
        "template": template,
        "hide": ["toc"],
        "search": {"exclude": True},
    }


def feed_address(source: PublishedPage, options: ArchiveOptions) -> str:
    return Links(source.path, options.addresses).file_address(source.feed)


class FilesWithArchive(Files):
    """A site's files, which know the archive's pages too, and take each in when a link or the nav asks."""

    def __init__(
        self, files: Files, pages: Mapping[str, PublishedPage], options: ArchiveOptions, config: MkDocsConfig
    ) -> None:
        super().__init__(files)
        self.pages, self.options, self.config = pages, options, config

    def get_file_from_path(self, path: str) -> File | None:
        file = super().get_file_from_path(path)
        if file is None and path in self.pages:
            file = ArchiveFile(self.pages[path], self.options, self.config)
            self.append(file)
        return file


def adopt(page: Page, parents: "NavParents") -> None:
    """MkDocs chooses a page's class itself, and passes over a nav's title if the file has a page already."""
    assert isinstance(page.file, ArchiveFile)
    page.__class__ = ArchivePage
    if page.file.src_uri not in parents.listed:
        page.parent = parents.of(page.file.src_uri)  # type: ignore[assignment]


class NavParents:
    """A page that the nav does not list belongs to the nearest index page above it that the nav does."""

    def __init__(self, nav: Navigation) -> None:
        self.listed = {page.file.src_uri: page for page in nav.pages if isinstance(page.file, ArchiveFile)}

    def of(self, src_uri: str) -> Page | None:
        indexes = (f"{folder}index.md" for folder in folders_above(src_uri))
        return next((self.listed[index] for index in indexes if index in self.listed), None)


def folders_above(path: str) -> Iterator[str]:
    """For "a/b/c.md": "a/b/", "a/" and ""."""
    while path:
        path = path.rpartition("/")[0]
        yield path and f"{path}/"
