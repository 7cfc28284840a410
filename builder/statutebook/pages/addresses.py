"""Where each page lives. A page's path is from the archive's root and has no extension: "games/067/rules/202"."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from urllib.parse import quote

from statutebook.pages.slugs import name_slug, next_slug, unique_slugs
from statutebook.record import Entry, Rule

_WORDING_PAGE = re.compile(r"games/[^/]+/rules/[^/]+/\d+")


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


def wording_names(entries: Sequence[Entry], paths: Mapping[Rule, str]) -> dict[Entry, tuple[str, ...]]:
    """For each of these entries, in the order of events, the name of its page for good, such as "rules/202/4".

    That has the number which the rule bore then, and of several rules that bore it the first has it plain, so
    no later event can move the page. A second name follows the rule's present page, if that is free.
    """
    folders: dict[tuple[Rule, str], str] = {}
    taken: set[str] = set()
    for entry in entries:
        if (key := (entry.rule, entry.state.number)) not in folders:
            folders[key] = f"rules/{next_slug(entry.state.number, taken)}"
    lasting = {entry: f"{folders[entry.rule, entry.state.number]}/{entry.index}" for entry in entries}
    used = {name.casefold() for name in lasting.values()}
    present = {entry: f"{paths[entry.rule]}/{entry.index}" for entry in entries}
    return {
        entry: (name,) if present[entry].casefold() in used else (name, present[entry])
        for entry, name in lasting.items()
    }


def is_wording_page(path: str) -> bool:
    return bool(_WORDING_PAGE.fullmatch(path))


def rule_paths(rules: Sequence[tuple[str, bool]]) -> list[str]:
    """For each rule's number and whether it is in force. Where a number was reused, the one in force has it."""
    order = sorted(range(len(rules)), key=lambda index: (not rules[index][1], -index))
    slugs = dict(zip(order, unique_slugs(rules[index][0] for index in order), strict=True))
    return [f"rules/{slugs[index]}" for index in range(len(rules))]
