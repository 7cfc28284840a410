"""Letting a site's own pages and nav link to generated pages, which MkDocs does not itself build."""

from collections.abc import Collection

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File, Files, InclusionLevel
from mkdocs.structure.nav import Navigation

from statutebook.analysis.words import sentence


class GeneratedFile(File):
    pass


class FilesWithArchive(Files):
    """Answers for `games/067/index.md` when asked, without listing thousands of files."""

    def __init__(self, files: Files, paths: Collection[str], config: MkDocsConfig) -> None:
        super().__init__(files)
        self.generated = {f"{path}.md" for path in paths}
        self.config = config

    def get_file_from_path(self, path: str) -> File | None:
        file = super().get_file_from_path(path)
        if file is None and path in self.generated:
            config = self.config
            file = GeneratedFile(
                path, None, config.site_dir, config.use_directory_urls, inclusion=InclusionLevel.NOT_IN_NAV
            )
            file.edit_uri = None
        return file


def title_generated_pages(nav: Navigation) -> None:
    """MkDocs takes a missing title from a page's source, and these have none."""
    for page in nav.pages:
        if isinstance(page.file, GeneratedFile) and page.title is None:
            name = page.file.src_uri.removesuffix(".md").removesuffix("index").rstrip("/").rpartition("/")[2]
            page.title = sentence(name) or "Home"
