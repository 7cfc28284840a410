"""The page of figures over the whole archive."""

from typing import NamedTuple

from statutebook.analysis.across import statistics
from statutebook.analysis.across.statistics import JudgeRecord, MotionFates, Survival
from statutebook.pages.across.context import ArchiveContext, head_of
from statutebook.pages.naming import RuleHead
from statutebook.pages.views import Href, Link, PageView


class Laurel(NamedTuple):
    player: Link
    game: Link


class AmendedRule(NamedTuple):
    head: RuleHead
    href: Href
    game: Link
    amendments: int


class StatisticsView(NamedTuple):
    games: int
    """Those with a log."""
    adoptions: int
    latest_winners: tuple[Laurel, ...]
    winners: int
    judges: tuple[JudgeRecord, ...]
    motions: tuple[MotionFates, ...]
    games_lacking_defeats: int
    most_amended: tuple[AmendedRule, ...]
    families: Href
    survival: tuple[Survival, ...]
    refusals: tuple[tuple[str, int, int], ...]
    appeals: int
    overturned: int
    remanded: int
    against_judgements: int
    all_appeals: Href


def statistics_page(archive: ArchiveContext) -> PageView:
    to, games = archive.links("stats"), archive.games

    winners, appeals = statistics.winners(games), [each for game in games for each in game.appeal_outcomes]
    view = StatisticsView(
        games=sum(game.has_log for game in games),
        adoptions=sum(game.adoptions for game in games),
        latest_winners=tuple(
            Laurel(Link(each.name, to.player(each.name)), archive.game_link(to, game))
            for game, each in winners[-statistics.TOP :]
        ),
        winners=len(winners),
        judges=tuple(statistics.judges(games)),
        motions=tuple(statistics.motions_by_kind(games)),
        games_lacking_defeats=sum(game.lacks_defeats and game.motions > 0 for game in games),
        most_amended=tuple(
            AmendedRule(
                head_of(each),
                to.page(archive.rule_path(each)),
                archive.game_link(to, each.game),
                each.rule.amendments,
            )
            for each in statistics.most_amended(games)
        ),
        families=to.page("rules/index"),
        survival=tuple(statistics.survival(games)),
        refusals=tuple(statistics.refusals_by_kind(games)),
        appeals=len(appeals),
        overturned=appeals.count("overturned"),
        remanded=appeals.count("remanded"),
        against_judgements=sum(len(game.case_appeals) for game in games),
        all_appeals=to.page("appeals"),
    )
    return PageView(to.path, "across/stats", view)
