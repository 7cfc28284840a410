"""All the pages across games, but for search."""

from collections.abc import Iterator

from statutebook.pages.across.appeals import appeals_pages
from statutebook.pages.across.careers import career_pages
from statutebook.pages.across.comparing import comparison_pages
from statutebook.pages.across.context import ArchiveContext
from statutebook.pages.across.families import family_pages
from statutebook.pages.across.games import games_pages
from statutebook.pages.across.home import home_page
from statutebook.pages.across.statistics import statistics_page
from statutebook.pages.views import PageView


def archive_views(archive: ArchiveContext) -> Iterator[PageView]:
    yield home_page(archive)
    yield from games_pages(archive)
    yield from comparison_pages(archive)
    yield statistics_page(archive)
    yield from appeals_pages(archive)
    yield from family_pages(archive)
    yield from career_pages(archive)
