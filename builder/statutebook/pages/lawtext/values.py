"""Players' texts as views hold them: cheap to make and to compare, with all that setting them needs."""

from typing import NamedTuple

from statutebook.analysis.authorship import AuthoredRun
from statutebook.analysis.moments import Moment
from statutebook.text.citing import CitingStyle
from statutebook.text.inline import Genre


class Destination(NamedTuple):
    """Where a citation or a link leads."""

    href: str | None
    """None where there was no such rule."""
    is_clause: bool = False
    out_of_force_since: Moment | None = None


class Destinations(NamedTuple):
    """Where everything that one text cites leads, from one page."""

    style: CitingStyle = CitingStyle()
    numbers: tuple[str, ...] = ()
    """The cited numbers that some rule has had."""
    cited: tuple[tuple[tuple[str, ...], Destination], ...] = ()
    """By a rule's number and the path of a clause."""
    linked: tuple[tuple[str, Destination], ...] = ()
    """By a link's target as its author wrote it."""
    own_page: str | None = None
    """The page on which this wording's clauses have their anchors."""


class PlayersText(NamedTuple):
    """A wording, a speech or a letter, to be set whole."""

    text: str
    genre: Genre = "law"
    destinations: Destinations = Destinations()
    language: str = "en"
    anchors: bool = False


class Redline(NamedTuple):
    old: str
    new: str
    destinations: Destinations = Destinations()
    language: str = "en"
    brief: bool = False
    """Long unchanged parts are left out, and not folded."""


class Commentary(NamedTuple):
    text: str
    destinations: Destinations = Destinations()


class AuthorMark(NamedTuple):
    """How the words of one entry are shown."""

    classes: str
    href: str
    note: str


class Authorship(NamedTuple):
    text: str
    runs: tuple[AuthoredRun, ...]
    marks: tuple[tuple[int, AuthorMark], ...]
    """By the index of the entry."""
    language: str = "en"


SetText = PlayersText | Redline | Commentary | Authorship
