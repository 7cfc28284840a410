"""Finding the rules when nobody says where they are."""

import re
from collections.abc import Iterable, Iterator
from pathlib import PurePosixPath

from statutebook.documents.formats import UNREADABLE, suffix_of
from statutebook.importers.documents import DATA
from statutebook.importers.reading import RulebookReader
from statutebook.importers.settings import Settings
from statutebook.importers.sources.git.timeline import Timeline, is_text, matching
from statutebook.importers.sources.git.tracking import without_front_pages
from statutebook.importers.sources.revision import Files, Source
from statutebook.problems import BadInput
from statutebook.rulebooks.captions import is_rule_number
from statutebook.rulebooks.doubts import not_law
from statutebook.rulebooks.rulebook import Rulebook
from statutebook.rulebooks.splitting.rule_files import number_in_name
from statutebook.rulebooks.vocabulary import mutability, names_rules
from statutebook.text.likeness import share

_NOT_THE_LAW = re.compile(
    r"(?i)(?:^|/)\.|propos|judge?ment|cfj|archive|template|initial|repealed|history|changelog|node_modules|\blogs?/"
)
_MOST_DOCUMENTS = 500
_LONGEST_LIST = 12


def find_rules(source: Source, timeline: Timeline, settings: Settings) -> str:
    """The one document or glob that holds the rules. Raises BadInput unless that is clear."""
    present = timeline.at(timeline.paths, timeline.last)
    texts = {
        path: blob for path, blob in present.items() if _may_be_text(path) and not _NOT_THE_LAW.search(path)
    }
    wholes = source.wholes(texts, present.get)[0]
    search, paths = _Search(source, present | wholes, settings), list(wholes)
    candidates = dict(search.folders(paths))
    in_folders = {path for glob in candidates for path in matching(present, glob)}
    for path in _topmost(set(paths) - in_folders):
        book = search.read([path])
        if (
            len(book.rules) > 1
            and not not_law(book)
            and (_is_likely(path) or _is_ruleset(book) or paths == [path])
        ):
            candidates[path] = book
    names = [name for name in candidates if not any(_yields(name, other, candidates) for other in candidates)]
    if len(names) == 1:
        return names[0]
    if not names:
        raise search.failure()
    raise source.refuse(f"the rules could be in several places ({_listed(names)})", "choose one with --rules")


class _Search:
    def __init__(self, source: Source, present: Files, settings: Settings) -> None:
        self.source, self.present, self.settings = source, present, settings

    def read(self, paths: list[str]) -> Rulebook:
        reader = RulebookReader(self.settings.options, is_rulebook=False)
        files = {path: self.present[path] for path in paths}
        try:
            return reader.read(self.source, files, len(files) == 1, {}) or Rulebook()
        except BadInput:
            # Nobody should have to install a program to read a file that is unlikely to be the law.
            if any(map(names_rules, paths)):
                raise
            return Rulebook()

    def folders(self, paths: list[str]) -> Iterator[tuple[str, Rulebook]]:
        groups: dict[str, list[str]] = {}
        for path in sorted(without_front_pages(set(paths))):
            if glob := _glob_for(PurePosixPath(path)):
                groups.setdefault(glob, []).append(path)
        for glob, members in groups.items():
            if len(members) > 1 and len((book := self.read(members)).rules) > 1:
                yield glob, book

    def failure(self) -> BadInput:
        """Advises --rules only for files with which it would work."""
        refuse, advice = self.source.refuse, self.settings.heading_advice
        for path in _topmost(self.present):
            if names_rules(path) and (name := UNREADABLE.get(suffix_of(path))):
                return refuse(
                    f"{path} is in {name}, which cannot be read", "commit it as Markdown, HTML, Word or text"
                )
        paths = _topmost(filter(_may_be_text, self.present))
        books = {path: self.read([path]) for path in paths}
        if readable := [path for path, book in books.items() if book.rules and not not_law(book)]:
            what = f"no file is clearly the ruleset, though some could be ({_listed(readable)})"
            return refuse(what, f"choose with --rules, or {advice}")
        if doubted := [path for path, book in books.items() if len(book.rules) > 1]:
            mend = self.settings.advice("if one holds them, name it with --rules and set 'split: headings'")
            return refuse(f"nothing here reads like rules ({_listed(doubted)})", mend)
        if not paths:
            return refuse(
                "no file here is of a type that is searched for rules", "name the rules with --rules"
            )
        return refuse(f"there are no recognisable rules in {_listed(paths)}", advice)


def _may_be_text(path: str) -> bool:
    """As "bylaws.current" is, whatever its ending."""
    file = PurePosixPath(path)
    has_word_for_ending = len(file.suffix) > len(".html") and names_rules(file.stem)
    return is_text(path) or (has_word_for_ending and suffix_of(path) not in UNREADABLE)


def _topmost(paths: Iterable[str]) -> list[str]:
    return sorted(paths, key=lambda path: (path.count("/"), path))[:_MOST_DOCUMENTS]


def _listed(names: list[str]) -> str:
    return ", ".join(map(repr, names[:_LONGEST_LIST])) + (", …" if names[_LONGEST_LIST:] else "")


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


def _is_readme(path: str) -> bool:
    return path.lower().startswith("readme")


def _is_likely(path: str) -> bool:
    return names_rules(path) or _is_readme(path)


def _is_ruleset(book: Rulebook) -> bool:
    return all(map(is_rule_number, book.rules))


def _yields(name: str, other: str, books: dict[str, Rulebook]) -> bool:
    """A README gives way to the rules that it introduces, and a bot's data to the document made from it."""
    ours, theirs = books[name], books[other]
    is_about = share(ours.rules.keys(), theirs.rules.keys()) > 0.5
    if _is_readme(name) and not _is_readme(other):
        is_brief = 2 * ours.length < theirs.length
        return not _is_ruleset(ours) or (is_about and is_brief)
    is_document = suffix_of(other) not in DATA and not _is_readme(other)
    return suffix_of(name) in DATA and is_document and is_about
