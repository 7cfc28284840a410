"""The editor's commentary, which is Markdown of its own."""

from markdown_it import MarkdownIt
from markupsafe import Markup

# An image would make the page call another host.
_MARKDOWN = MarkdownIt("commonmark", {"html": False}).enable(["table", "strikethrough"]).disable("image")
_INERT = {ord("{"): "&#123;", ord("}"): "&#125;", ord("\n"): "&#10;"} | dict.fromkeys(range(9), " ")


def commentary_html(text: str) -> Markup:
    tokens = _MARKDOWN.parse(text)
    for token in tokens:
        if token.type.startswith("heading"):
            token.tag = "h3"
    return Markup(_MARKDOWN.renderer.render(tokens, _MARKDOWN.options, {}).strip().translate(_INERT))


def commentary_text(text: str) -> str:
    """The words alone."""
    lines = (token.children or [token] for token in _MARKDOWN.parse(text))
    return " ".join("".join(" " if "break" in part.type else part.content for part in line) for line in lines)
