"""What a list can be filtered by."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from statutebook.analysis.across.summary import GameSummary
from statutebook.pages.across.context import ArchiveContext
from statutebook.pages.parts import ROW_WEIGHT
from statutebook.text.order import natural_key

Facets = tuple[tuple[str, str], ...]
"""Of one row: each name of a filter, with a value that the row has for it."""


class Choice(NamedTuple):
    name: str
    label: str
    options: tuple[tuple[str, str], ...]
    """Each value and its label."""


def facets(**values: Iterable[str | None]) -> Facets:
    return tuple((name, value) for name, found in values.items() for value in dict.fromkeys(found) if value)


def own_facets(archive: ArchiveContext, metas: Iterable[Mapping[str, str]]) -> Facets:
    """Those of an experiment's own fields."""
    found = ((archive.filters.get(field), value) for meta in metas for field, value in meta.items())
    return tuple(dict.fromkeys((name, value) for name, value in found if name))


def weight(row: Facets) -> int:
    """Roughly the bytes of a row that has these facets."""
    return ROW_WEIGHT + sum(25 + len(value) for _, value in row)


def people(game: GameSummary, names: Iterable[str | None]) -> Facets:
    """Some players of a game, and their models."""
    wanted = set(names)
    chosen = [standing for standing in game.standings if standing.name in wanted]
    return facets(player=(each.name for each in chosen), model=(each.model for each in chosen))


def choices(archive: ArchiveContext, rows: Iterable[Facets]) -> tuple[Choice, ...]:
    """For the whole list. A filter with one value is left out."""
    titles = {archive.slugs[game.id]: game.title for game in archive.games}
    labels = {name: name.title() for name in ("game", "player", "model", "judge", "verdict")}
    labels |= {name: field for field, name in archive.filters.items()}
    values: dict[str, set[str]] = {name: set() for name in labels}
    for row in rows:
        for name, value in row:
            values[name].add(value)
    return tuple(
        Choice(
            name,
            labels[name],
            tuple(
                (each, titles[each] if name == "game" else each)
                for each in sorted(sorted(found), key=natural_key)
            ),
        )
        for name, found in values.items()
        if len(found) > 1
    )
