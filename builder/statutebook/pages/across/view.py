"""What every template across games works with."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any

from markupsafe import Markup

from statutebook.analysis.across.families import Family, Place, families
from statutebook.analysis.across.summary import GameSummary
from statutebook.pages.addresses import ROOT, Addresses, rule_paths
from statutebook.pages.page import Page, make_page
from statutebook.pages.slugs import unique_slugs


class ArchiveView:
    def __init__(
        self, games: Sequence[GameSummary], slugs: Mapping[str, str], addresses: Addresses, prefix: str
    ) -> None:
        self.games = games
        self.slugs = slugs
        self.to = addresses
        self.site_root = Markup(ROOT + "../" * prefix.count("/"))
        self.rule_paths = {
            game.id: rule_paths([(rule.number, rule.fate == "in force") for rule in game.rules])
            for game in games
        }

    @cached_property
    def families(self) -> dict[str, list[Family]]:
        return families(self.games)

    @cached_property
    def family_paths(self) -> dict[str, str]:
        slugs = unique_slugs(self.families)
        return {number: f"rules/{slug}" for number, slug in zip(self.families, slugs, strict=True)}

    @cached_property
    def newest_first(self) -> list[GameSummary]:
        recorded = [game for game in reversed(self.games) if game.has_log]
        return sorted(recorded, key=lambda game: str(game.date or ""), reverse=True)

    def page(self, path: str, title: str, description: str, template: str, /, **view: Any) -> Page:
        return make_page(self.to, path, title, description, f"across/{template}", a=self, **view)

    def game_path(self, game: GameSummary, path: str = "index") -> str:
        return f"games/{self.slugs[game.id]}/{path}"

    def rule_path(self, place: Place) -> str:
        return self.game_path(place.game, self.rule_paths[place.game.id][place.position])

    def game_url(self, game: GameSummary, path: str = "index", suffix: str = "") -> Markup:
        return self.to.page(self.game_path(game, path), suffix)

    def rule_url(self, place: Place, entry: int | None = None) -> Markup:
        return self.to.page(self.rule_path(place), f"#v{entry}" if entry else "")

    def family_url(self, family: Family) -> Markup:
        position = self.families[family.number].index(family)
        return self.to.page(self.family_paths[family.number], f"#origin-{position + 1}" if position else "")
