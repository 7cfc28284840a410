"""The archive as a folder of Markdown and assets, for another generator to build."""

import json
from dataclasses import replace
from pathlib import Path

from statutebook.pages.addresses import ROOT, Addresses
from statutebook.pages.escaping import html_text
from statutebook.problems import Problem
from statutebook.site.assembly import Assembly, Settings
from statutebook.site.bundles import Part
from statutebook.site.digests import OVERRIDES, digest
from statutebook.site.output import Output, walk

# Generators differ on whether they escape a title, so it holds nothing that would need it.
_HARMLESS = str.maketrans('<>"{}', "‹›”❴❵")
_ASSETS = (
    f'<div><link rel="stylesheet" href="{ROOT}assets/statutebook/archive.css">'
    f'<script type="module" src="{ROOT}assets/statutebook/archive.js"></script></div>'
)


class MarkdownFrame:
    def __init__(self, addresses: Addresses, credit: str) -> None:
        self.addresses = addresses
        self.footer = f'\n<p class="credit">{html_text(credit)}</p>\n' * bool(credit) + f"\n{_ASSETS}\n"
        self.key = digest(addresses, self.footer)

    def around(self, page: Part) -> tuple[str, bytes]:
        texts = {"title": page.title or "", "description": page.description}
        fields = "".join(
            f"{name}: {json.dumps(text.translate(_HARMLESS), ensure_ascii=False)}\n"
            for name, text in texts.items()
        )
        fields += "search: {exclude: true}\n"  # The export brings its own search.
        footer = self.addresses.resolve(self.footer, page.path)
        return f"{page.path}.md", f"---\n{fields}---\n\n".encode() + page.content + footer.encode()


def export_markdown(settings: Settings, credit: str, folder: Path) -> list[Problem]:
    """Returns the warnings."""
    addresses = replace(settings.addresses, statute_file="statute.txt")
    settings = replace(settings, addresses=addresses, prefix="", as_html=False, keep_going=False)
    with Output(folder, "Markdown export", [settings.archive], settings.cache_folder).replacing() as output:
        assembly = Assembly(settings)
        assembly.write(output, MarkdownFrame(addresses, credit))
        assets = walk(OVERRIDES / "archive" / "assets", "assets/")
        output.write((path, Path(entry).read_bytes()) for path, entry in assets)
    return assembly.warnings
