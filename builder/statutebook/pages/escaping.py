"""Keeping users' text as text, in HTML and in the Markdown of any generator.

Numeric character references are the one escape that every dialect of Markdown honours, and they
also hide braces from template engines that run over a page.
"""

import re

_CONTROL = r"\x00-\x08\x0b\x0c\x0e-\x1f\x7f\ufffe\uffff"
_IN_HTML = re.compile(rf"[&<>\"{{}}\n\r{_CONTROL}]")
_IN_MARKDOWN = re.compile(rf"[&<>\"{{}}\n\r{_CONTROL}*_`\[\]\\|~^$#@]|[=+](?=[=+])|:(?=[\w/+-])|(?<=www)\.")
_IS_CONTROL = re.compile(f"[{_CONTROL}]")
_NAMED = {"&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;"}


def html_text(text: str) -> str:
    """For text inside a block of HTML, which it must not end with a blank line."""
    return _IN_HTML.sub(_reference, text)


def markdown_text(text: str) -> str:
    """For text anywhere but at the very start of a line of Markdown."""
    return _IN_MARKDOWN.sub(_reference, text)


def _reference(match: re.Match[str]) -> str:
    character = match[0]
    return _NAMED.get(character) or (" " if _IS_CONTROL.match(character) else f"&#{ord(character)};")


def excerpt(text: str, length: int) -> str:
    flat = " ".join(_IS_CONTROL.sub(" ", text[: 4 * length]).split())
    if len(flat) <= length:
        return flat
    return (flat[:length].rpartition(" ")[0] or flat[:length]).rstrip(",;:.") + "…"
