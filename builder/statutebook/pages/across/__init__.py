"""The pages across games."""

from collections.abc import Callable, Iterator

from statutebook.analysis.across import statistics
from statutebook.analysis.across.careers import careers
from statutebook.analysis.words import plural
from statutebook.pages.across.view import ArchiveView
from statutebook.pages.addresses import model_path, player_path
from statutebook.pages.charts import sparklines
from statutebook.pages.lawtext import law_html
from statutebook.pages.page import Page


def archive_pages(
    a: ArchiveView, name: str, description: str | None, redline: Callable[[str, str], str]
) -> Iterator[Page]:
    """`redline` is `redline_html`, which the caller may have remembered from an earlier build."""
    games = plural(len(a.games), "game")
    summary = description or f"The rules, amendments and debates of {games}."
    yield a.page("index", name, summary, "home", name=name, description=description, sparklines=sparklines)
    yield a.page("games/index", "Games", f"All {games} of the archive.", "games", sparklines=sparklines)
    yield a.page(
        "search", "Search", "Search every wording of every rule, and the debates behind them.", "search"
    )
    yield a.page("stats", "Statistics", f"Figures over {games}.", "stats", statistics=statistics)
    yield a.page("appeals", "Appeals", "Every appeal against a verdict, in any game.", "appeals")
    yield from _family_pages(a, redline)
    yield from _career_pages(a)


def _family_pages(a: ArchiveView, redline: Callable[[str, str], str]) -> Iterator[Page]:
    yield a.page(
        "rules/index", "Rules across games", "Each starting rule, and what play made of it.", "families"
    )
    for number, families in a.families.items():
        yield a.page(
            a.family_paths[number],
            f"§{number} across games",
            f"Every wording that rule {number} has had.",
            "family",
            number=number,
            families=families,
            law=law_html,
            redline=redline,
        )


def _career_pages(a: ArchiveView) -> Iterator[Page]:
    players, models = careers(a.games, lambda seat: seat.name), careers(a.games, lambda seat: seat.model)
    for kind, found, path in (("player", players, player_path), ("model", models, model_path)):
        if found or kind == "player":
            description = f"The record of each {kind} over all games."
            view = {"kind": kind, "careers": found, "has_models": bool(models)}
            yield a.page(f"{kind}s/index", f"{kind.title()}s", description, "careers", **view)
        for career in found:
            description = f"The record of {career.name} in {plural(career.games, 'game')}."
            yield a.page(path(career.name), career.name, description, "career", kind=kind, career=career)
