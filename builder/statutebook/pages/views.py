"""What pages are made from, and what is made.

A view is a frozen value with all that one page shows. It holds no record and no function, so two
builds that arrive at equal views get the same page.
"""

from typing import NamedTuple

OTHER_GAMES = "<!-- from other games -->"
"""The line where a game's page takes what depends on other games, so that the page itself can be cached."""


class Markdown(str):
    """Text that is already Markdown, which a template prints as it is."""

    __slots__ = ()


class Href(Markdown):
    """Where a link leads, from the page that it stands on."""

    __slots__ = ()


class Link(NamedTuple):
    text: str
    href: Href | None
    """None where there is no page to lead to."""


class Tab(NamedTuple):
    name: str
    href: Href


class GameFrame(NamedTuple):
    """What every page of a game shows around its own matter."""

    title: str
    period: str
    """The game's word for a turn."""
    language: str
    home: Href
    tabs: tuple[Tab, ...]
    is_invented: bool
    credit: str | None
    licence: str | None


class PageView(NamedTuple):
    """A page still to be worded. Its template sees `view` as `page`, and `game` as `game`."""

    path: str
    """From the archive's root, with no extension: "games/067/rules/202"."""
    template: str
    view: object
    game: GameFrame | None = None


class Page(NamedTuple):
    path: str
    title: str
    """Plain text, as the description is."""
    description: str
    markdown: str


class DataFile(NamedTuple):
    path: str
    """From the archive's root."""
    content: bytes


def with_other_games(markdown: str, insert: str) -> str:
    """A game's page with its part about other games, which may be empty."""
    return markdown.replace(f"{OTHER_GAMES}\n\n", insert and f"{insert}\n", 1)
