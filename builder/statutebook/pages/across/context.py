"""What the makers of the views across games share."""

import re
from collections.abc import Mapping, Sequence
from functools import cached_property

from statutebook.analysis.across.comparing import MOST_GROUPS, field_values, groupings
from statutebook.analysis.across.families import Family, GameRule, families
from statutebook.analysis.across.summary import GameSummary
from statutebook.pages.across.archived import ArchivedGame
from statutebook.pages.addresses import Addresses, rule_paths
from statutebook.pages.links import Links
from statutebook.pages.naming import RuleHead, rule_head
from statutebook.pages.slugs import unique_slugs
from statutebook.pages.views import Link


class ArchiveContext:
    def __init__(
        self,
        games: Sequence[ArchivedGame],
        slugs: Mapping[str, str],
        addresses: Addresses,
        name: str,
        description: str | None = None,
        base_url: str = "",
    ) -> None:
        """`base_url` is the archive's public address, ending in a slash, if it is known."""
        self.games = [game.summary for game in games]
        self.archived = {game.summary.id: game for game in games}
        self.slugs = slugs
        self.addresses = addresses
        self.name = name
        self.description = description
        self.base_url = base_url
        self.has_models = any(game.models for game in self.games)
        self.fields = field_values(self.games)
        self.groupings = groupings(self.games)
        varied = [field for field, values in self.fields.items() if 1 < len(values) <= MOST_GROUPS]
        self.filters = dict(zip(varied, unique_slugs(map(_filter_name, varied)), strict=True))
        """For each field that lists can be filtered by, its name in an address."""

    @cached_property
    def rule_paths(self) -> dict[str, list[str]]:
        """By game id, the page of each rule within the game's folder."""
        return {
            game.id: rule_paths([(rule.number, rule.fate == "in-force") for rule in game.rules])
            for game in self.games
        }

    @cached_property
    def families(self) -> dict[str, list[Family]]:
        return families(self.games)

    @cached_property
    def newest_first(self) -> list[GameSummary]:
        """The games that have a log."""
        recorded = [game for game in reversed(self.games) if game.has_log]
        return sorted(recorded, key=lambda game: str(game.date or ""), reverse=True)

    def links(self, path: str) -> Links:
        return Links(path, self.addresses)

    def game_path(self, game: GameSummary, name: str = "index") -> str:
        return f"games/{self.slugs[game.id]}/{name}"

    def rule_path(self, member: GameRule) -> str:
        return self.game_path(member.game, self.rule_paths[member.game.id][member.position])

    def game_link(self, to: Links, game: GameSummary, name: str = "index") -> Link:
        return Link(game.title, to.page(self.game_path(game, name)))


def head_of(member: GameRule) -> RuleHead:
    return rule_head(member.rule.number, member.rule.title)


def _filter_name(field: str) -> str:
    """It is also the name of an attribute, so it must need no escape."""
    return "_".join(["meta", *re.findall(r"[a-z0-9]+", field[:40].lower())])
