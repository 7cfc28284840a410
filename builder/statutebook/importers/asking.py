"""Why a history that has been read is not to be published yet."""

from collections.abc import Iterator
from dataclasses import replace
from typing import get_args

from statutebook.importers.chronicle import Chronicle
from statutebook.importers.plan import short_id
from statutebook.importers.questions import Choice, Question, glimpse_of, partly
from statutebook.importers.reading import Fault, RulebookReader
from statutebook.importers.settings import Settings
from statutebook.importers.sources.revision import Snapshot, Source
from statutebook.problems import BadInput, Problem
from statutebook.rulebooks.cut import Wish
from statutebook.rulebooks.doubts import could_be_named, doubt_about, miscount
from statutebook.rulebooks.rulebook import Rulebook


def objection(source: Source, chronicle: Chronicle, is_first: bool) -> BadInput | None:
    """An old revision that cannot be read is a gap. If the newest cannot, the statute would be wrong today."""
    settings = chronicle.settings
    newest = next(each for each in reversed(source.snapshots) if each.rules)
    if chronicle.unread and chronicle.unread[-1].kind == "misfit":
        return _misfit(source, chronicle, newest)
    if problems := list(filter(None, map(source.how_to_mend, chronicle.gaps))):
        return BadInput(*problems)
    if losses := chronicle.reader.losses.values():
        return lost_words(source, newest, list(losses), settings)
    is_guessed = is_first and not (
        settings.has_own_plan or settings.options.split or settings.options.heading
    )
    if is_guessed and (doubt := _doubt(source, newest, chronicle)):
        what = f"{source.name_of(newest)} may not be read rightly: {doubt}"
        if choices := list(_other_readings(source, newest, settings, chronicle.book)):
            return Question(source.place, what, choices)
        return source.refuse(what, settings.heading_advice)
    return None


def _doubt(source: Source, newest: Snapshot, chronicle: Chronicle) -> str | None:
    book = chronicle.book
    doubt = chronicle.reader.doubt(book) or miscount(book)
    if doubt or not (book.cut and book.cut.split == "outline"):
        return doubt
    return could_be_named(book, _split_as("names", source, newest, chronicle.settings))


def _split_as(wish: Wish, source: Source, snapshot: Snapshot, settings: Settings) -> Rulebook:
    reader = RulebookReader(settings.options.model_copy(update={"split": wish}))
    return reader.read_alone(source, snapshot) or Rulebook()


def no_rules(source: Source, newest: Snapshot, fault: Fault, settings: Settings) -> BadInput:
    """For a document in which nothing plainly opens a rule."""
    book = _split_as("paragraphs", source, newest, settings)
    if len(book.rules) < 2:
        mend = f"{settings.heading_advice}, or name another document"
        return source.refuse(f"no revision can be imported ({fault})", mend)
    choice = Choice({**source.found, "split": "paragraphs"}, f"Its paragraphs make {glimpse_of(book)}")
    return Question(source.place, f"{fault}; {settings.heading_advice}", [choice])


def lost_words(source: Source, newest: Snapshot, faults: list[Fault], settings: Settings) -> BadInput:
    mend = settings.advice("mend that, or list the heading over it in 'leave_out'")
    reader = RulebookReader(settings.options.model_copy(update={"partial": True}))
    if (book := reader.read_alone(source, newest)) and not reader.faults:
        return Question(
            source.place, f"{faults[0]}; {mend}", [Choice({**source.found, "partial": True}, partly(book))]
        )
    return BadInput(*(Problem(source.place, None, str(fault), mend) for fault in faults))


def _misfit(source: Source, chronicle: Chronicle, newest: Snapshot) -> Question:
    first = next(gap for gap in chronicle.unread if gap.kind == "misfit")
    reader = RulebookReader(chronicle.settings.options)
    book = reader.read(source, replace(newest, cut=None), chronicle.book) or Rulebook()
    choice = Choice(
        {"accept": (*chronicle.settings.options.accept, short_id(first.revision.id))}
        if reader.misfit
        else {},
        f"Read it in a new way from then on, as {glimpse_of(book)}",
    )
    what = (
        f"since {first.revision.date} (revision {short_id(first.revision.id)}), {chronicle.unread[-1].reason}"
    )
    return Question(source.place, what, [choice])


def _other_readings(
    source: Source, snapshot: Snapshot, settings: Settings, guess: Rulebook
) -> Iterator[Choice]:
    """One for each different result. Those that raise no doubt come first, and among those the guess."""
    books: dict[tuple[str, ...], tuple[Wish, Rulebook]] = {}
    for wish in get_args(Wish):
        if (wish != "paragraphs" or not guess.is_numbered) and (
            book := _split_as(wish, source, snapshot, settings)
        ).rules:
            books.setdefault(tuple(book.rules), (wish, book))
    for wish, book in sorted(
        books.values(),
        key=lambda each: (
            bool(doubt_about(each[1]) or miscount(each[1])),
            each[1].rules.keys() != guess.rules.keys(),
        ),
    ):
        yield Choice({**source.found, "split": wish}, glimpse_of(book))
