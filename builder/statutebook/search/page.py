"""The search page. Its form is complete before the index arrives."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from statutebook.pages.addresses import Addresses
from statutebook.pages.links import Links
from statutebook.pages.views import Href, PageView
from statutebook.search.segments import FOLDER, Segment
from statutebook.text.order import natural_key

Options = tuple[tuple[str, str], ...]


class SearchView(NamedTuple):
    folder: Href
    games: Options
    players: Options
    models: Options
    statuses: Options
    labels: Options
    has_dated_games: bool
    has_undated_games: bool
    has_private_talk: bool
    has_site_pages: bool


def search_page(
    segments: Sequence[Segment],
    titles: Mapping[str, str],
    addresses: Addresses,
    *,
    has_site_pages: bool = False,
) -> PageView:
    to = Links("search", addresses)
    choices = sorted(
        {choice for segment in segments for choice in segment.choices},
        key=lambda each: (natural_key(each), each),
    )

    def options(name: str) -> Options:
        values = (each.removeprefix(f"{name}:") for each in choices if each.startswith(f"{name}:"))
        return tuple((value, value) for value in values)

    view = SearchView(
        folder=to.file_address(f"{FOLDER}/"),
        games=tuple(titles.items()),
        players=options("player"),
        models=options("model"),
        statuses=options("status"),
        labels=options("label"),
        has_dated_games="clock:day" in choices,
        has_undated_games="clock:turn" in choices,
        has_private_talk=bool(options("audience")),
        has_site_pages=has_site_pages,
    )
    return PageView(to.path, "search/page", view)
