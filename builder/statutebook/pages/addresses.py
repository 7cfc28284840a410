"""Where each page lives, and links to it.

A page's path has no extension: "games/067/rules/202". Links are written from a placeholder for the
archive's root or the game's folder, so a piece of HTML can be used on pages at any depth.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from urllib.parse import quote

from markupsafe import Markup

from statutebook.pages.slugs import name_slug, unique_slugs
from statutebook.record import Rule

ROOT, GAME = "\x01", "\x02"
"""Escaping removes control characters from users' text, so these cannot occur in it."""


@dataclass(frozen=True, slots=True)
class Addresses:
    directory_urls: bool = False
    statute_file: str = "statute.md"
    """Other generators would turn a .md file into a page, so exports give it another name."""

    def url(self, path: str) -> str:
        if not self.directory_urls:
            return f"{quote(path)}.html"
        return quote(f"/{path}".removesuffix("/index") + "/")[1:]

    def folder_url(self, folder: str) -> str:
        return f"{quote(folder)}/"

    def file(self, path: str) -> str:
        is_index = path.rpartition("/")[2] == "index"
        return f"{path}/index.html" if self.directory_urls and not is_index else f"{path}.html"

    def depth(self, path: str) -> int:
        return self.file(path).count("/")

    def resolve(self, text: str, path: str) -> str:
        """Turn the placeholders into links relative to the page at `path`."""
        depth = self.depth(path)
        return text.replace(ROOT, "../" * depth or "./").replace(GAME, "../" * (depth - 2) or "./")

    def page(self, path: str, suffix: str = "") -> Markup:
        return _link(self, ROOT, path, suffix)

    def in_game(self, path: str, suffix: str = "") -> Markup:
        return _link(self, GAME, path, suffix)

    def player(self, name: str) -> Markup:
        return self.page(player_path(name))

    def model(self, name: str) -> Markup:
        return self.page(model_path(name))


@lru_cache(maxsize=4096)
def _link(addresses: Addresses, base: str, path: str, suffix: str) -> Markup:
    return Markup(base + addresses.url(path) + suffix)


@lru_cache(maxsize=4096)
def player_path(name: str) -> str:
    return f"players/{name_slug(name)}"


def model_path(name: str) -> str:
    return f"models/{name_slug(name)}"


def paths_by_rule(rules: Sequence[Rule]) -> dict[Rule, str]:
    return dict(zip(rules, rule_paths([(rule.number, rule.state.in_force) for rule in rules]), strict=True))


def rule_paths(rules: Sequence[tuple[str, bool]]) -> list[str]:
    """For each rule's number and whether it is in force. Where a number was reused, the one in force has it."""
    order = sorted(range(len(rules)), key=lambda index: (not rules[index][1], -index))
    slugs = dict(zip(order, unique_slugs(rules[index][0] for index in order), strict=True))
    return [f"rules/{slugs[index]}" for index in range(len(rules))]
