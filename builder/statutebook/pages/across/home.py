"""The home page: the way into an archive, or the cover of its only game."""

import datetime
from collections import Counter
from typing import NamedTuple

from statutebook.analysis.across.careers import players
from statutebook.analysis.across.summary import GameSummary
from statutebook.analysis.highlights import SHOWN, Merit
from statutebook.analysis.moments import Moment
from statutebook.analysis.statuses import GameOutcome, VoteCount
from statutebook.pages.across.archived import HOME, Exhibit
from statutebook.pages.across.context import ArchiveContext
from statutebook.pages.charts.scores import sparklines
from statutebook.pages.links import Links
from statutebook.pages.naming import RuleHead
from statutebook.pages.reports.remarks import StoryLine
from statutebook.pages.views import GameFrame, Href, Link, Markdown, PageView, Tab

LEADING_GAMES = 4
LATEST_GAMES = 5
NAMED_MODELS = 3


class Total(NamedTuple):
    code: str
    figure: int
    href: Href


class Specimen(NamedTuple):
    head: RuleHead
    href: Href
    text: str


class Teaser(NamedTuple):
    game: Link
    byline: str | None
    hook: str | None
    specimen: Specimen | None
    story: Href | None
    is_invented: bool
    turns: int
    period: str
    changes: int
    outcome: GameOutcome
    date: datetime.date | None
    sparklines: tuple[str, ...]


class ExhibitView(NamedTuple):
    merit: Merit
    head: RuleHead
    href: Href
    game: str
    at: Moment
    by: str | None
    votes: VoteCount | None
    redline: Markdown


class Cast(NamedTuple):
    """Who played."""

    games: int
    """Those with a log."""
    lost_games: int
    invented_games: int
    model_games: int
    """Those in which a language model had a seat."""
    players: int
    models: int
    commonest_models: tuple[Link, ...]


class HomeView(NamedTuple):
    name: str
    description: str | None
    cast: Cast
    search: Href
    totals: tuple[Total, ...]
    leading: tuple[Teaser, ...]
    chosen_games: int
    """How many of the leading games are the publisher's choice."""
    exhibits: tuple[ExhibitView, ...]
    latest: tuple[Teaser, ...]
    further: tuple[Tab, ...]


class CoverView(NamedTuple):
    teaser: Teaser
    description: str | None
    cast: Cast
    search: Href
    totals: tuple[Total, ...]
    story: tuple[StoryLine, ...]
    exhibits: tuple[ExhibitView, ...]


def home_page(archive: ArchiveContext) -> PageView:
    to, games = archive.links(HOME), archive.games
    if len(games) == 1:
        return _cover(archive, to, games[0])
    leading = _most_worth_reading(archive.newest_first)
    totals = (
        Total("games", len(games), to.page("games/index")),
        Total("changes", sum(game.adoptions for game in games), to.page("rules/index")),
        Total("motions", sum(game.motions for game in games), to.page("stats")),
        Total("appeals", sum(len(game.appeal_outcomes) for game in games), to.page("appeals")),
    )
    further = ["games/index", "rules/index", "players/index", *["models/index"] * archive.has_models]
    further += [*["compare/index"] * bool(archive.groupings), "stats"]
    latest = [game for game in archive.newest_first if game.id not in {each.id for each in leading}]
    view = HomeView(
        name=archive.name,
        description=archive.description,
        cast=_cast(to, games),
        search=to.page_address("search"),
        totals=tuple(total for total in totals if total.figure),
        leading=tuple(_teaser(archive, to, game) for game in leading),
        chosen_games=sum(game.featured for game in leading),
        exhibits=_exhibits(archive),
        latest=tuple(_teaser(archive, to, game) for game in latest[:LATEST_GAMES]),
        further=(*(Tab(path, to.page(path)) for path in further), Tab("feed", to.file("feed.xml"))),
    )
    return PageView(HOME, "across/home", view)


def _cover(archive: ArchiveContext, to: Links, game: GameSummary) -> PageView:
    archived = archive.archived[game.id]
    pages = {name: to.page(archive.game_path(game, name)) for name in archived.tabs}
    counts = (
        ("rules", sum(rule.fate == "in-force" for rule in game.rules), "index"),
        ("changes", game.adoptions, "law"),
        ("motions", game.motions, "proposals/index" if "proposals/index" in pages else "floor"),
        ("judgements", game.figures.others.get("judgements", 0), "cases/index"),
        ("players", len(game.standings), "standings"),
    )
    view = CoverView(
        teaser=_teaser(archive, to, game),
        description=archive.description,
        cast=_cast(to, [game]),
        search=to.page_address("search"),
        totals=tuple(
            Total(code, count, pages[name]) for code, count, name in counts if count and name in pages
        ),
        story=tuple(StoryLine(at, date, Href(href), sentence) for at, date, href, sentence in archived.story),
        exhibits=_exhibits(archive),
    )
    frame = GameFrame(
        title=game.title,
        period=game.period,
        language=archived.language,
        home=pages["index"],
        tabs=tuple(Tab(*each) for each in pages.items()),
        is_invented=game.invented,
        credit=archived.credit,
        licence=archived.licence,
    )
    return PageView(HOME, "across/cover", view, frame)


def _most_worth_reading(games: list[GameSummary]) -> list[GameSummary]:
    """All that the publisher chose, then those in which play changed the most rules. Real games come first."""
    chosen = [game for game in games if game.featured]
    others = [game for game in games if not game.featured and game.adoptions]
    others.sort(key=lambda game: (game.invented, -game.changed_rules, -game.adoptions))
    return chosen + others[: max(0, LEADING_GAMES - len(chosen))]


def _exhibits(archive: ArchiveContext) -> tuple[ExhibitView, ...]:
    """The best of each game before the second of any, and no rule twice. The publisher's choices all stand."""
    offered = [
        (rank, game, exhibit)
        for game in archive.newest_first
        for rank, exhibit in enumerate(archive.archived[game.id].exhibits)
    ]
    offered.sort(key=lambda each: (each[2].merit == "short", each[0], each[1].invented, each[2].precedence))
    shown = [(game, exhibit) for _, game, exhibit in offered if exhibit.merit == "chosen"]
    for _, game, exhibit in offered:
        if len(shown) < SHOWN and all(exhibit.head != other.head for _, other in shown):
            shown.append((game, exhibit))
    return tuple(_exhibit(game, exhibit) for game, exhibit in shown)


def _exhibit(game: GameSummary, exhibit: Exhibit) -> ExhibitView:
    href, redline = Href(exhibit.href), Markdown(exhibit.redline)
    return ExhibitView(
        exhibit.merit, exhibit.head, href, game.title, exhibit.at, exhibit.by, exhibit.votes, redline
    )


def _teaser(archive: ArchiveContext, to: Links, game: GameSummary) -> Teaser:
    archived = archive.archived[game.id]
    return Teaser(
        game=archive.game_link(to, game),
        byline=game.byline,
        hook=archived.hook,
        specimen=Specimen(law[0], Href(law[1]), law[2]) if (law := archived.specimen) else None,
        story=to.page(archive.game_path(game, "observations"), "#story") if archived.story else None,
        is_invented=game.invented,
        turns=game.turns,
        period=game.period,
        changes=game.adoptions,
        outcome=game.outcome,
        date=game.date,
        sparklines=sparklines(game.scores),
    )


def _cast(to: Links, games: list[GameSummary]) -> Cast:
    recorded = [game for game in games if game.has_log]
    models = Counter(model for game in games for model in game.models)
    return Cast(
        games=len(recorded),
        lost_games=len(games) - len(recorded),
        invented_games=sum(game.invented for game in recorded),
        model_games=sum(bool(game.models) for game in recorded),
        players=len(players(games)),
        models=len(models),
        commonest_models=tuple(Link(model, to.model(model)) for model, _ in models.most_common(NAMED_MODELS)),
    )
