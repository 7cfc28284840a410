"""Revisions that were made beside the main line, and that a `git pull` later merged into it."""

from dataclasses import replace

from statutebook.importers.reading import RulebookReader
from statutebook.importers.settings import Options
from statutebook.importers.sources.revision import Files, Snapshot, Source
from statutebook.rulebooks.cut import FILE_BY_FILE
from statutebook.rulebooks.rulebook import Rulebook, Rules, WrittenRule
from statutebook.text.sameness import same_wording


def carried_over(book: Rulebook, snapshot: Snapshot, source: Source, options: Options) -> Rulebook | None:
    """`book` with what the revision did to its own copy. Where both changed a rule, the merge itself decides."""

    def read(files: Files) -> Rules | None:
        reader = RulebookReader(options)
        if not files:
            return None if snapshot.is_one_document else {}
        found = reader.read(source, replace(snapshot, rules=files, cut=book.cut), book)
        return found.rules if found and not reader.faults else None

    before, after = snapshot.base or {}, snapshot.rules or {}
    if not snapshot.is_one_document and book.cut and book.cut.split in FILE_BY_FILE:
        # Only chapters need the files that did not change.
        before, after = _changed(before, after), _changed(after, before)
    base, theirs = read(before), read(after)
    if base is None or theirs is None:
        return None
    if base == book.rules:
        return replace(book, rules=dict(theirs))
    parents = {rule.parent for rule in book.rules.values()}
    kept = []
    for number, rule in book.rules.items():
        is_as_found = (
            number in base and same_wording(base[number].text, rule.text) and base[number].title == rule.title
        )
        if is_as_found and number in theirs and theirs[number] != base[number]:
            kept.append(theirs[number]._replace(parent=rule.parent))
        elif not (is_as_found and number not in theirs and number not in parents):
            kept.append(rule)
    order = list(theirs)
    for index, (number, rule) in enumerate(theirs.items()):
        if number not in base and number not in book.rules:
            _insert(kept, rule, {each for each in order[index + 1 :] if theirs[each].parent == rule.parent})
    return replace(book, rules={rule.number: rule for rule in kept})


def _changed(files: Files, others: Files) -> Files:
    return {path: content for path, content in files.items() if others.get(path) != content}


def _insert(rules: list[WrittenRule], rule: WrittenRule, later_siblings: set[str]) -> None:
    """Before the siblings that follow it in its own copy, or else last under its parent."""
    family, end = {rule.parent}, 0
    for index, other in enumerate(rules):
        if other.number in later_siblings and other.parent == rule.parent:
            rules.insert(index, rule)
            return
        if other.parent in family or other.number == rule.parent:
            family.add(other.number)
            end = index + 1
    if end or rule.parent is None:
        rules.insert(end, rule)
