"""The archive as a folder of Markdown and assets, for another generator to build."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from statutebook.installation import OVERRIDES
from statutebook.pages.addresses import ROOT
from statutebook.pages.escaping import html_text
from statutebook.site.assembly import Assembly
from statutebook.site.digests import code_digest, digest
from statutebook.site.options import ArchiveOptions
from statutebook.site.output import Output, OutputFile
from statutebook.site.published import PublishedPage, front_matter
from statutebook.site.selection import Warn
from statutebook.site.stamps import walk

# Generators differ on whether they escape a title, so it holds nothing that would need it.
_HARMLESS = str.maketrans('<>"{}', "‹›”❴❵")
_ASSETS = (
    f'<div><link rel="stylesheet" href="{ROOT}assets/statutebook/archive.css">'
    f'<script type="module" src="{ROOT}assets/statutebook/archive.js"></script></div>'
)


def export_markdown(options: ArchiveOptions, credit: str, folder: Path, warn: Warn) -> None:
    addresses = replace(options.addresses, statute_file="statute.txt")
    options = replace(options, addresses=addresses, prefix="", keep_going=False)
    footer = f'\n<p class="credit">{html_text(credit)}</p>\n' * bool(credit) + f"\n{_ASSETS}\n"
    footer_key = digest(code_digest(), addresses, footer)[:16]

    def files_of(page: PublishedPage) -> Iterator[OutputFile]:
        def content() -> bytes:
            meta = {
                "title": page.title.translate(_HARMLESS),
                "description": page.description.translate(_HARMLESS),
                "search": {"exclude": True},  # The export brings its own search.
            }
            return (front_matter(meta) + page.markdown() + addresses.resolve(footer, page.path)).encode()

        yield OutputFile(f"{page.path}.md", footer_key + page.key, content)

    with Output(folder, "Markdown export", [options.archive], options.cache_folder).replacing() as output:
        Assembly(options, warn, {}).write(output, files_of, reuse=True)
        assets = walk(OVERRIDES / "archive" / "assets", "assets/")
        output.write(OutputFile.of(path, Path(entry).read_bytes()) for path, entry in assets)
