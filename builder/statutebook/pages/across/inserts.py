"""The parts of a game's pages that depend on the other games."""

from statutebook.analysis.across.kin import find_kin
from statutebook.analysis.observations import archive_records
from statutebook.pages.across.view import ArchiveView
from statutebook.pages.page import render


def inserts(a: ArchiveView) -> dict[str, dict[str, str]]:
    """By game id and then by page path, the HTML that fills the page's slot."""
    found: dict[str, dict[str, str]] = {game.id: {} for game in a.games}

    def add(game_id: str, path: str, html: str) -> None:
        found[game_id][path] = a.to.resolve(html.strip(), path)

    for family in (family for families in a.families.values() for family in families):
        if len(family.places) > 1:
            html = render("across/insert_family", a=a, family=family)
            for place in family.places:
                add(place.game.id, a.rule_path(place), html)
    for place, kin in find_kin(a.games):
        add(place.game.id, a.rule_path(place), render("across/insert_kin", a=a, kin=kin))
    records = archive_records({game.id: game.measures for game in a.games if game.has_log})
    for game in a.games:
        if held := records.get(game.id):
            html = render("across/insert_records", a=a, game=game, records=held)
            add(game.id, a.game_path(game, "observations"), html)
    return found
