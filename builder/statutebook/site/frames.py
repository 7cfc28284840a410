"""The theme around each generated page.

The theme's template costs more than a page's content. So it is rendered once for each depth of folder,
with placeholders, and thousands of pages are set into those few frames.
"""

import re

from jinja2 import Environment
from mkdocs.commands.build import get_context
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File, Files
from mkdocs.structure.nav import Navigation
from mkdocs.structure.pages import Page

from statutebook.pages.escaping import html_text
from statutebook.site.assembly import Settings
from statutebook.site.bundles import Part
from statutebook.site.digests import digest
from statutebook.site.templates import keep_compiled_templates

DEEPEST = 4
# Private-use characters pass unchanged through a template's escaping and changes of case.
_TITLE, _FULL_TITLE, _DESCRIPTION, _URL, _BODY = (f"\ue000{chr(0xE001 + index)}" for index in range(5))
_CONTENT = f"<h1>{_BODY}</h1>"  # Material adds a heading to content that has none.
_PLACEHOLDER = re.compile(f"({_TITLE}|{_FULL_TITLE}|{_DESCRIPTION}|{_URL}|{_CONTENT})")


class ThemeFrame:
    def __init__(
        self,
        settings: Settings,
        config: MkDocsConfig,
        env: Environment,
        nav: Navigation,
        files: Files,
    ) -> None:
        self.settings = settings
        keep_compiled_templates(env)
        template = env.get_template("statutebook/page.html")
        frames = [
            template.render(
                get_context(nav, files, config, _stand_in(settings.prefix + "_/" * depth + "_.html", config))
            )
            for depth in range(DEEPEST + 1)
        ]
        self.key = digest(settings.addresses, settings.name, settings.base_url, *frames)
        self.frames = [[piece.encode() for piece in _PLACEHOLDER.split(_compact(frame))] for frame in frames]

    def around(self, page: Part) -> tuple[str, bytes]:
        settings, title = self.settings, page.title or ""
        texts = {
            _TITLE: title,
            _FULL_TITLE: title if page.path == "index" else f"{title} · {settings.name}",
            _DESCRIPTION: page.description,
            _URL: settings.base_url + settings.addresses.url(page.path),
        }
        values = {name.encode(): html_text(text).encode() for name, text in texts.items()}
        values[_CONTENT.encode()] = page.content
        pieces = list(self.frames[settings.addresses.depth(page.path)])
        pieces[1::2] = [values[name] for name in pieces[1::2]]
        return settings.addresses.file(page.path), b"".join(pieces)


def _stand_in(path: str, config: MkDocsConfig) -> Page:
    file = File(path.removesuffix(".html") + ".md", None, config.site_dir, False, dest_uri=path)
    file.edit_uri = None
    page = Page(_TITLE, file, config)
    page.meta = {"title": _TITLE, "full_title": _FULL_TITLE, "description": _DESCRIPTION, "hide": ["toc"]}
    page.content = _CONTENT
    page.canonical_url = _URL if config.site_url else None
    return page


def _compact(frame: str) -> str:
    """Most of the theme's bytes are indentation, and every page would carry them."""
    return frame if "<pre" in frame or "<textarea" in frame else re.sub(r"\n\s+", "\n", frame).lstrip()
