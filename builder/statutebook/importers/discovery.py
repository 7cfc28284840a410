"""Finding the rules when nobody says where they are."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import PurePosixPath

from statutebook.importers.git import Files
from statutebook.importers.likeness import share
from statutebook.importers.settings import Settings
from statutebook.importers.shapes.files import number_in_name, rules_in
from statutebook.importers.shapes.labels import mutability, names_rules
from statutebook.importers.shapes.rule import Rule, Unreadable
from statutebook.importers.timeline import Timeline, is_text
from statutebook.importers.tracking import without_front_pages
from statutebook.problems import BadInput

_NOT_THE_LAW = re.compile(
    r"(?i)(?:^|/)\.|proposal|judge?ment|cfj|archive|template|initial|repealed|history|changelog|node_modules"
)
_MOST_DOCUMENTS = 500
_LONGEST_LIST = 12


def find_rules(timeline: Timeline, settings: Settings) -> str:
    """The one document or glob that holds the rules. Raises BadInput unless that is clear."""
    pattern = settings.options.heading
    present = timeline.at(timeline.paths, timeline.last)
    files = {path: blob for path, blob in present.items() if is_text(path) and not _NOT_THE_LAW.search(path)}
    candidates = dict(_folders(timeline, files, pattern))
    in_folders = {path for glob in candidates for path in timeline.matching(glob)}
    for path in _topmost(files.keys() - in_folders):
        rules = _rules(timeline, {path: files[path]}, True, pattern)
        is_likely = names_rules(path) or _is_readme(path)
        if len(rules) > 1 and (is_likely or _is_ruleset(rules)):
            candidates[path] = rules
    others = [rules for name, rules in candidates.items() if not _is_readme(name)]
    names = [
        name
        for name, rules in candidates.items()
        if not (_is_readme(name) and any(_introduces(rules, each) for each in others))
    ]
    if len(names) == 1:
        return names[0]
    if not names:
        raise _no_candidate(timeline, present, settings)
    raise timeline.repository.refuse(
        f"the rules could be in several places ({_listed(names)})", "choose one with --rules"
    )


def _no_candidate(timeline: Timeline, present: Files, settings: Settings) -> BadInput:
    """Advises --rules only for files with which it would work."""
    refuse, pattern = timeline.repository.refuse, settings.options.heading
    paths = _topmost(filter(is_text, present))
    if readable := [path for path in paths if _rules(timeline, {path: present[path]}, True, pattern)]:
        return refuse(
            f"no file is clearly the ruleset, though some could be ({_listed(readable)})",
            f"choose with --rules, or {settings.heading_advice}",
        )
    if not paths:
        return refuse("no file here is of a type that is searched for rules", "name the rules with --rules")
    return refuse(f"there are no recognisable rules in {_listed(paths)}", settings.heading_advice)


def _topmost(paths: Iterable[str]) -> list[str]:
    return sorted(paths, key=lambda path: (path.count("/"), path))[:_MOST_DOCUMENTS]


def _listed(names: list[str]) -> str:
    return ", ".join(map(repr, names[:_LONGEST_LIST])) + (", …" if names[_LONGEST_LIST:] else "")


def _folders(timeline: Timeline, files: Files, pattern: str | None) -> Iterator[tuple[str, list[Rule]]]:
    groups: dict[str, Files] = {}
    for path in sorted(without_front_pages(set(files))):
        if glob := _glob_for(PurePosixPath(path)):
            groups.setdefault(glob, {})[path] = files[path]
    for glob, members in groups.items():
        if len(members) > 1 and len(rules := _rules(timeline, members, False, pattern)) > 1:
            yield glob, rules


def _glob_for(file: PurePosixPath) -> str | None:
    """A glob for the file and its fellows, if it looks like one of a set of rule files."""
    folders = [
        "{immutable,mutable}" if part in ("immutable", "mutable") else part for part in file.parts[:-1]
    ]
    number = number_in_name(str(file))
    if folders and (names_rules(folders[-1]) or mutability(file.parent.name) is not None):
        return "/".join([*folders, f"*{file.suffix}"])
    prefix = file.name.partition(number)[0] if number else ""
    if number and (prefix or not folders or any(map(names_rules, folders))):
        return "/".join([*folders, f"{prefix or '[0-9]'}*{file.suffix}"])
    return None


def _rules(timeline: Timeline, files: Files, alone: bool, pattern: str | None) -> list[Rule]:
    rules = []
    for path, blob in files.items():
        with suppress(Unreadable):
            rules += rules_in(timeline.repository.text(blob), path, alone, {}, pattern).rules
    return rules


def _is_readme(path: str) -> bool:
    return path.lower().startswith("readme")


def _is_ruleset(rules: list[Rule]) -> bool:
    return all(rule.has_long_number for rule in rules)


def _introduces(readme: list[Rule], full: list[Rule]) -> bool:
    """Whether what a README seems to hold is only its own headings, or a list of the rules in `full`."""
    is_about = share({rule.number for rule in readme}, {rule.number for rule in full}) > 0.5
    is_brief = 2 * sum(len(rule.text) for rule in readme) < sum(len(rule.text) for rule in full)
    return not _is_ruleset(readme) or (is_about and is_brief)
