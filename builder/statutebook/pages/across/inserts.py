"""The parts of a game's pages that depend on the other games."""

from collections.abc import Iterator
from typing import NamedTuple

from statutebook.analysis.across.kin import find_kin
from statutebook.analysis.across.summary import GameSummary
from statutebook.analysis.observations import archive_records
from statutebook.pages.across.context import ArchiveContext, head_of
from statutebook.pages.across.families import family_head, family_parts, family_places
from statutebook.pages.naming import RuleHead
from statutebook.pages.reports.remarks import observation_view
from statutebook.pages.reports.words import Words
from statutebook.pages.views import Href, PageView

_Inserts = Iterator[tuple[GameSummary, PageView]]


class FamilyInsert(NamedTuple):
    head: RuleHead
    href: Href


class KinLine(NamedTuple):
    head: RuleHead
    game: str
    href: Href
    likeness: float
    text: str


def inserts(archive: ArchiveContext, words: Words) -> dict[str, dict[str, PageView]]:
    """By game id and then by the path of the page that takes it."""
    found: dict[str, dict[str, PageView]] = {game.id: {} for game in archive.games}
    if len(archive.games) == 1:
        return found
    for game, insert in (*_families(archive), *_kin(archive), *_records(archive, words)):
        found[game.id][insert.path] = insert
    return found


def _families(archive: ArchiveContext) -> _Inserts:
    for family, place in family_places(archive, family_parts(archive)).items():
        if family.members[1:]:
            # The pages of all rules lie equally deep, so one link serves them all.
            href = archive.links(archive.rule_path(family.members[0])).page(*place)
            view = FamilyInsert(family_head(family), href)
            for member in family.members:
                yield member.game, PageView(archive.rule_path(member), "across/insert_family", view)


def _kin(archive: ArchiveContext) -> _Inserts:
    for own, kin in find_kin(archive.games):
        to = archive.links(archive.rule_path(own))
        lines = tuple(
            KinLine(
                head_of(each),
                each.game.title,
                to.page(archive.rule_path(each)),
                likeness,
                (each.rule.text or "")[:400],
            )
            for each, likeness in kin
        )
        yield own.game, PageView(to.path, "across/insert_kin", lines)


def _records(archive: ArchiveContext, words: Words) -> _Inserts:
    for game_id, held in archive_records({game.id: game.measures for game in archive.games}).items():
        game = archive.archived[game_id].summary
        views = tuple(observation_view(each, words, archive.rule_paths[game_id]) for each in held)
        yield game, PageView(archive.game_path(game, "observations"), "across/insert_records", views)
