"""Players' texts on the pages.

A view holds a text as a value from `Texts`, and a template sets it with the filter `markdown`.
"""

from urllib.parse import urlencode

from statutebook.pages.escaping import excerpt
from statutebook.pages.lawtext.setting import to_markdown
from statutebook.pages.lawtext.texts import Texts
from statutebook.pages.lawtext.values import AuthorMark, PlayersText, Redline, SetText
from statutebook.text.layout import plain_text

__all__ = [
    "AuthorMark",
    "PlayersText",
    "Redline",
    "SetText",
    "Texts",
    "precedent_query",
    "to_markdown",
]

LONGEST_DRAFT = 400
"""In characters. That much of a wording is enough to find its like, and keeps the link short."""


def precedent_query(text: str) -> str:
    """What follows the search page's address in a link to "Has anyone tried this?"."""
    return "?" + urlencode({"like": excerpt(plain_text(text[: 2 * LONGEST_DRAFT]), LONGEST_DRAFT)})
