"""The rulebook of one revision, put together from its files."""

from dataclasses import replace

from statutebook.documents.lines import spans_in
from statutebook.documents.model import Unreadable, WordsLost
from statutebook.importers.settings import Options
from statutebook.importers.sources.revision import Files, Source
from statutebook.rulebooks.outline import Outline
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
        self.losses: dict[str, str] = {}
        """The fault of each file whose latest version shows words that could not be read."""
        self._files: Files = {}
        self._books: dict[str, Rulebook] = {}

    def read(self, source: Source, files: Files, is_one_document: bool, known: Rules) -> Rulebook | None:
        """None if it cannot be read. One of several files that cannot be read keeps the rules that it last held."""
        self.faults = []
        self.losses = {
            path: fault
            for path, fault in self.losses.items()
            if not is_one_document and path in files and files[path] == self._files.get(path)
        }
        book = self._document(source, files, known) if is_one_document else self._folder(source, files, known)
        return with_mutability_completed(book, known) if book else None

    def _document(self, source: Source, files: Files, known: Rules) -> Rulebook | None:
        ((path, content_id),) = files.items()
        try:
            outline = source.outline(path, content_id, self.pattern)
            if is_named_for_one_rule(path) and not source.is_rulebook:
                return _accounted(split_file(outline, self.choices), outline, source.suffix(path))
            book = _accounted(split_document(outline, self.choices, known), outline, source.suffix(path))
            if book.rules:
                return book
            raise Unreadable("has no recognisable rules")
        except Unreadable as fault:
            self._note(path, fault)
            return None

    def _folder(self, source: Source, files: Files, known: Rules) -> Rulebook:
        if files.keys() != self._files.keys():
            self._books = {path: self._books.get(path, _EMPTY) for path in sorted(files, key=natural_key)}
        for path, content_id in files.items() - self._files.items():
            try:
                outline = source.outline(path, content_id, self.pattern)
                self._books[path] = _accounted(
                    split_file(outline, self.choices), outline, source.suffix(path)
                )
            except Unreadable as fault:
                self._note(path, fault)
                if self._books[path] is _EMPTY and (rule := known.get(number_in_name(path) or "")):
                    self._books[path] = Rulebook({rule.number: rule})
        self.faults.sort()
        self._files = files
        return joined(self._books, known)

    def _note(self, path: str, fault: Unreadable) -> None:
        self.faults.append(f"{path} {fault}")
        if isinstance(fault, WordsLost):
            self.losses[path] = self.faults[-1]


def _accounted(book: Rulebook, outline: Outline, suffix: str) -> Rulebook:
    """With what its document hides, and what could not be read. Raises WordsLost if that may be part of the law."""
    set_aside = (line for each in book.omissions if each.kind != "unexplained" for line in each.lines)
    harmless = {span.unread for span in spans_in(set_aside)} if outline.unread else set()
    for each in outline.unread:
        if each.holds_words and each not in harmless:
            raise WordsLost(f"has {each.what} at {each.place}, whose words cannot be read")
    unread = tuple(each._replace(place=f"{outline.name}, {each.place}") for each in outline.unread)
    return replace(book, hidden=outline.hidden, unread=unread, formats=frozenset([suffix]))
