"""The pages that set groups side by side: by model, by a field of the experiment's own, or by both."""

from collections.abc import Iterator
from typing import NamedTuple

from statutebook.analysis.across.comparing import (
    ENOUGH_GAMES,
    FEWEST_GAMES,
    MEASURES,
    MOST_GROUPS,
    RESAMPLES,
    Group,
    Grouping,
    Name,
    compare,
)
from statutebook.pages.across.context import ArchiveContext
from statutebook.pages.charts.intervals import IntervalChart, interval_chart
from statutebook.pages.slugs import unique_slugs
from statutebook.pages.views import Href, PageView

_SHARES = ("carried", "dissent", "outscored", "lead")
_MOST_NAMED = 6


class GroupRow(NamedTuple):
    name: str
    games: int
    seats: int
    turns: int
    models: tuple[str, ...]
    more_models: int
    met: tuple[tuple[str, int], ...]
    """Each other group, and in how many games."""
    more_met: int
    never_met: int


class ComparisonView(NamedTuple):
    grouping: Grouping
    groupings: tuple[tuple[Grouping, Href], ...]
    too_varied: tuple[str, ...]
    """The fields that have too many values to group by."""
    games: int
    unmixed_games: int
    unfinished_games: int
    invented_games: int
    other_seats: int
    groups: tuple[GroupRow, ...]
    charts: tuple[IntervalChart, ...]
    resamples: int = RESAMPLES
    fewest_games: int = FEWEST_GAMES
    enough_games: int = ENOUGH_GAMES


def comparison_pages(archive: ArchiveContext) -> Iterator[PageView]:
    names = ("-and-".join(filter(None, ["model" * each.by_model, each.field])) for each in archive.groupings)
    paths = ["compare/index", *(f"compare/{slug}" for slug in unique_slugs(names)[1:])]
    too_varied = tuple(field for field, values in archive.fields.items() if len(values) > MOST_GROUPS)
    for grouping, path in zip(archive.groupings, paths, strict=False):
        to, comparison = archive.links(path), compare(archive.games, grouping)
        groups = comparison.groups
        view = ComparisonView(
            grouping=grouping,
            groupings=tuple(
                (each, to.page(other)) for each, other in zip(archive.groupings, paths, strict=True)
            ),
            too_varied=too_varied,
            games=comparison.games,
            unmixed_games=comparison.unmixed_games,
            unfinished_games=comparison.unfinished_games,
            invented_games=comparison.invented_games,
            other_seats=comparison.other_seats,
            groups=tuple(_row(group, len(groups)) for group in groups),
            charts=tuple(
                interval_chart(
                    measure,
                    {_said(each.name): each.estimates.get(measure) for each in groups},
                    measure in _SHARES,
                )
                for measure in MEASURES
                if any(measure in each.estimates for each in groups)
            ),
        )
        yield PageView(path, "across/compare", view)


def _row(group: Group, groups: int) -> GroupRow:
    met = [(_said(name), games) for name, games in group.met.items()]
    return GroupRow(
        name=_said(group.name),
        games=group.games,
        seats=group.seats,
        turns=round(group.turns),
        models=group.models[:_MOST_NAMED],
        more_models=len(group.models[_MOST_NAMED:]),
        met=tuple(met[:_MOST_NAMED]),
        more_met=len(met[_MOST_NAMED:]),
        never_met=groups - 1 - len(met),
    )


def _said(name: Name) -> str:
    return " · ".join(name)
