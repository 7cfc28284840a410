"""A site that works from a disk. There a page may run a script, but fetch nothing, so its data becomes scripts."""

from base64 import b64encode
from collections.abc import Iterator

from statutebook.pages.rendering import page_html
from statutebook.site.options import ArchiveOptions
from statutebook.site.output import OutputFile
from statutebook.site.published import PublishedPage

_DATA = ".bin"


def as_published(file: OutputFile, options: ArchiveOptions) -> OutputFile:
    if not (options.is_offline and file.path.endswith(_DATA)):
        return file
    return OutputFile(f"{file.path}.js", file.key, lambda: _script(file.content()))


def part_as_data(source: PublishedPage, options: ArchiveOptions) -> Iterator[OutputFile]:
    """A filter on a list that is published in parts reads the other parts' pages."""
    markdown = source.read().markdown if options.is_offline else ""
    if "data-filters=" in markdown and '<nav class="parts"' in markdown:
        html = page_html(markdown, source.path, options.addresses)
        yield OutputFile.of(f"{options.addresses.file(source.path)}.js", _script(html.encode()))


def _script(content: bytes) -> bytes:
    """assets/statutebook/offline.js reads it."""
    return b'document.currentScript.dataset.content="%b"' % b64encode(content)
