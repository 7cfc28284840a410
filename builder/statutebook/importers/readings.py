"""Whether the cut that was guessed for a document is in doubt, and what other readings there are."""

from collections.abc import Iterator
from typing import NamedTuple, get_args

from statutebook.documents.formats import format_name
from statutebook.importers.questions import Answer, Choice, glimpse_of
from statutebook.importers.reading import RulebookReader
from statutebook.importers.settings import Options
from statutebook.importers.sources.revision import Snapshot, Source
from statutebook.problems import quoted
from statutebook.rulebooks.cut import Wish
from statutebook.rulebooks.doubts import could_be_named, doubt_about, miscount, unread_counts
from statutebook.rulebooks.levels.styles import style_like
from statutebook.rulebooks.proofreading import outside_the_count
from statutebook.rulebooks.rulebook import Rulebook


class Doubt(NamedTuple):
    what: str
    choices: list[Choice]
    """The likeliest first."""


class Readings:
    """Those of one revision."""

    def __init__(self, source: Source, snapshot: Snapshot, options: Options) -> None:
        self.source, self.snapshot, self.options = source, snapshot, options

    def read_with(self, **options: object) -> Rulebook:
        reader = RulebookReader(self.options.model_copy(update=options))
        return reader.read_alone(self.source, self.snapshot) or Rulebook()

    def doubt_about(self, guess: Rulebook) -> Doubt | None:
        """Where the user has said how to cut the rules, that is not questioned."""
        if self.options.says_how_to_cut or not (guess.rules and guess.cut):
            return None
        what = doubt_about(guess) or miscount(guess)
        if not what and guess.cut.split == "outline":
            what = could_be_named(guess, self.read_with(split="names"))
        if what:
            return Doubt(what, self._other_cuts(guess))
        return None if self.options.leave_out else self._about_a_web_page(guess)

    def _other_cuts(self, guess: Rulebook) -> list[Choice]:
        """One for each different result. Those that raise no doubt come first, and among those the guess."""
        books: dict[tuple[str, ...], tuple[Answer, Rulebook]] = {}
        for options in self._ways_to_cut(guess):
            if (book := self.read_with(**options)).rules:
                books.setdefault(tuple(book.rules), (options, book))

        def rank(reading: tuple[Answer, Rulebook]) -> tuple[bool, bool]:
            book = reading[1]
            return bool(doubt_about(book) or miscount(book)), book.rules.keys() != guess.rules.keys()

        return [Choice(options, glimpse_of(book)) for options, book in sorted(books.values(), key=rank)]

    def _ways_to_cut(self, guess: Rulebook) -> Iterator[Answer]:
        for wish in sorted(get_args(Wish), key=lambda wish: not guess.cut or wish != guess.cut.split):
            if wish != "paragraphs" or not guess.is_numbered:
                yield {"split": wish}
        for count in unread_counts(guess):
            found = self.read_with(split="outline").cut
            yield {"levels": (*(found.levels if found else ()), str(style_like(count[0])))}

    def _about_a_web_page(self, guess: Rulebook) -> Doubt | None:
        """A page has boxes of its own, such as one for downloads, which look like a preamble or an appendix."""
        is_page = "HTML" in map(format_name, guess.formats) and not self.source.is_rulebook
        titles = tuple(outside_the_count(guess, has_preamble=False)) if is_page else ()
        if not (titles and guess.cut and guess.cut.split in get_args(Wish)):
            return None
        choices = [Choice({"split": guess.cut.split}, glimpse_of(guess))]
        for gone in dict.fromkeys([titles, titles[-1:], titles[:1]]):
            glimpse = glimpse_of(self.read_with(leave_out=gone))
            choices.append(Choice({"leave_out": gone}, f"{glimpse}, without {', '.join(map(quoted, gone))}"))
        return Doubt(
            f"{', '.join(map(quoted, titles))} may be part of the page, and not of its rules", choices
        )
