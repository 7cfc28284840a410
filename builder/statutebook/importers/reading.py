"""The rulebook of one revision, put together from its files."""

from statutebook.documents.model import Unreadable
from statutebook.importers.settings import Options
from statutebook.importers.sources.revision import Files, Source
from statutebook.rulebooks.rulebook import Rulebook, Rules, with_mutability_completed
from statutebook.rulebooks.splitting.document import Choices, split_document
from statutebook.rulebooks.splitting.rule_files import (
    is_named_for_one_rule,
    joined,
    number_in_name,
    split_file,
)
from statutebook.text.order import natural_key

_EMPTY = Rulebook()


class RulebookReader:
    """Reads successive revisions, and each file only when it has changed."""

    def __init__(self, options: Options, is_rulebook: bool) -> None:
        self.pattern = options.heading
        self.choices = Choices(options.split, frozenset(map(str.casefold, options.leave_out)), is_rulebook)
        self.faults: list[str] = []
        """A sentence for each file that the last revision left unreadable."""
        self._files: Files = {}
        self._books: dict[str, Rulebook] = {}

    def read(self, source: Source, files: Files, is_one_document: bool, known: Rules) -> Rulebook | None:
        """None if it cannot be read. One of several files that cannot be read keeps the rules that it last held."""
        self.faults = []
        book = self._document(source, files, known) if is_one_document else self._folder(source, files, known)
        return with_mutability_completed(book, known) if book else None

    def _document(self, source: Source, files: Files, known: Rules) -> Rulebook | None:
        ((path, content_id),) = files.items()
        try:
            outline = source.outline(path, content_id, self.pattern)
            if is_named_for_one_rule(path) and not source.is_rulebook:
                return split_file(outline, self.choices)
            if (book := split_document(outline, self.choices, known)).rules:
                return book
            raise Unreadable("has no recognisable rules")
        except Unreadable as fault:
            self.faults.append(f"{path} {fault}")
            return None

    def _folder(self, source: Source, files: Files, known: Rules) -> Rulebook:
        if files.keys() != self._files.keys():
            self._books = {path: self._books.get(path, _EMPTY) for path in sorted(files, key=natural_key)}
        for path, content_id in files.items() - self._files.items():
            try:
                self._books[path] = split_file(source.outline(path, content_id, self.pattern), self.choices)
            except Unreadable as fault:
                self.faults.append(f"{path} {fault}")
                if self._books[path] is _EMPTY and (rule := known.get(number_in_name(path) or "")):
                    self._books[path] = Rulebook({rule.number: rule})
        self.faults.sort()
        self._files = files
        return joined(self._books, known)
