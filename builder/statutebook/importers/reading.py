"""The ruleset at one commit, put together from its files."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from statutebook.importers.git import Files, Repository
from statutebook.importers.likeness import likeness, same_wording
from statutebook.importers.shapes.files import number_in_name, rules_in
from statutebook.importers.shapes.rule import Contents, Rule, Ruleset, Unreadable


@dataclass(frozen=True, slots=True)
class Reading:
    rules: Ruleset
    faults: list[str]
    """A sentence for each file that this commit left unreadable."""


class Reader:
    """Reads successive revisions. A file that cannot be read keeps the rules that it last held."""

    def __init__(self, repository: Repository, documents: set[str], pattern: str | None) -> None:
        self.repository = repository
        self.documents = documents
        self.pattern = pattern
        self.files: Files = {}
        self.contents: dict[str, Contents] = {}
        self.left_out: dict[str, list[str]] = {}
        """For each file of the latest revision, the headings over text that is in no rule."""

    def read(self, files: Files, known: Ruleset) -> Reading:
        faults, contents = [], {}
        for path, blob in files.items():
            if self.files.get(path) == blob:
                contents[path] = self.contents[path]
                continue
            try:
                source = self.repository.text(blob)
                contents[path] = rules_in(source, path, path in self.documents, known, self.pattern)
            except Unreadable as fault:
                faults.append(f"{path} {fault}")
                contents[path] = Contents(self._last_held(path, known))
        self.files, self.contents = files, contents
        rules = [rule for held in contents.values() for rule in held.rules]
        self.left_out = {path: held.left_out for path, held in contents.items()}
        if self.documents.isdisjoint(files) and sum(rule.is_numbered for rule in rules) * 2 > len(rules):
            # Among numbered rule files, one without a number is about something else.
            rules = [rule for rule in rules if rule.is_numbered]
            for path, held in contents.items():
                if held.rules and not any(rule.is_numbered for rule in held.rules):
                    self.left_out[path] = ["(the whole file)"]
        return Reading(_with_mutability(_by_number(rules, known), known), faults)

    def _last_held(self, path: str, known: Ruleset) -> list[Rule]:
        if path in self.documents:
            return list(known.values())
        if path in self.contents:
            return self.contents[path].rules
        named = known.get(number_in_name(path) or "")
        return [named] if named else []


def _by_number(rules: Iterable[Rule], known: Ruleset) -> dict[str, Rule]:
    """Of two rules with one number, the newcomer becomes "305 (2)", so that neither is lost."""
    claims: dict[str, list[Rule]] = {}
    for rule in rules:
        rivals = claims.setdefault(rule.number, [])
        if not any(same_wording(rule.text, rival.text) for rival in rivals):
            rivals.append(rule)
    numbered = {}
    for number, rivals in claims.items():
        if len(rivals) > 1:
            rivals = [rule for rule in rivals if rule.text]
            if holder := known.get(number):
                rivals.insert(0, rivals.pop(_closest(holder, rivals)))
        numbered[number] = rivals[0]
        for count, rule in enumerate(rivals[1:], 2):
            numbered[f"{number} ({count})"] = replace(rule, number=f"{number} ({count})")
    return numbered


def _closest(holder: Rule, rivals: list[Rule]) -> int:
    return max(range(len(rivals)), key=lambda index: likeness(holder.text, rivals[index].text))


def _with_mutability(rules: dict[str, Rule], known: Ruleset) -> Ruleset:
    """Where only immutable rules are marked, the others are mutable, as is the last to lose its mark."""
    marks = {rule.mutable for rule in rules.values()}
    was_marked = sum(rule.mutable is False for rule in known.values())
    unmarks_the_last = (
        marks == {None} and known and was_marked < 2 and any(rule.mutable for rule in known.values())
    )
    if marks == {False, None} or unmarks_the_last:
        return {number: rule.marked(True) for number, rule in rules.items()}
    return rules
