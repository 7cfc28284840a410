"""Where each page lives. A page's path is from the archive's root and has no extension: "games/067/rules/202"."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from urllib.parse import quote

from statutebook.pages.slugs import name_slug, unique_slugs
from statutebook.record import Rule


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
