"""The archive as a folder of Markdown and assets, for another generator to build."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from statutebook.installation import OVERRIDES, bundle
from statutebook.pages.addresses import Addresses
from statutebook.pages.escaping import html_text
from statutebook.pages.links import Links
from statutebook.pages.views import Page
from statutebook.site.assembly import Assembly
from statutebook.site.digests import digest
from statutebook.site.environment import code_digest
from statutebook.site.options import ArchiveOptions
from statutebook.site.output import Output, OutputFile
from statutebook.site.published import PublishedPage, front_matter
from statutebook.site.selection import Warn

# Generators differ on whether they escape a title, so it holds nothing that would need it.
_HARMLESS = str.maketrans('<>"{}', "‹›”❴❵")


def export_markdown(options: ArchiveOptions, credit: str, folder: Path, warn: Warn) -> None:
    addresses = replace(options.addresses, statute_file="statute.txt")
    options = replace(options, addresses=addresses, prefix="", keep_going=False, is_offline=False)
    bundles = bundle("archive.css"), bundle("archive.js")
    key = digest(code_digest(), addresses, credit)[:16]

    def files_of(source: PublishedPage) -> Iterator[OutputFile]:
        yield OutputFile(
            f"{source.path}.md", key + source.key, lambda: _file(source.read(), addresses, credit, bundles)
        )

    with Output(folder, "Markdown export", [options.archive], options.cache_folder).replacing() as output:
        Assembly(options, warn, {}).write(output, files_of, reuse=True)
        output.write(OutputFile.of(path, (OVERRIDES / "archive" / path).read_bytes()) for path in bundles)


def _file(page: Page, addresses: Addresses, credit: str, bundles: tuple[str, str]) -> bytes:
    meta = {
        "title": page.title.translate(_HARMLESS),
        "description": page.description.translate(_HARMLESS),
        "search": {"exclude": True},  # The export brings its own search.
    }
    if page.path.endswith("/index"):
        meta["url"] = f"/{addresses.file(page.path)}"  # Hugo would put games/index at games.html.
    styles, script = map(Links(page.path, addresses).file_address, bundles)
    blocks = [
        page.markdown.rstrip("\n"),
        credit and f'<p class="credit">{html_text(credit)}</p>',
        f'<div><link rel="stylesheet" href="{styles}"><script src="{script}" defer></script></div>\n',
    ]
    return (front_matter(meta) + "\n\n".join(filter(None, blocks))).encode()
