"""Why a history that has been read is not to be published yet."""

from collections.abc import Mapping
from dataclasses import replace

from statutebook.documents.formats import suffix_of
from statutebook.importers.chronicle import Chronicle
from statutebook.importers.data_files import DATA
from statutebook.importers.plan import short_id
from statutebook.importers.questions import Choice, Question, glimpse_of, partly
from statutebook.importers.reading import Fault, RulebookReader
from statutebook.importers.readings import Readings
from statutebook.importers.settings import Settings
from statutebook.importers.sources.revision import Snapshot, Source
from statutebook.problems import BadInput, Problem
from statutebook.rulebooks.rulebook import Rulebook


def objection(
    source: Source, chronicle: Chronicle, readings: Readings | None, suspects: Mapping[str, str]
) -> BadInput | None:
    """An old revision that cannot be read is a gap. If the newest cannot, the statute would be wrong today.

    `readings` are those of the newest revision, if its cut has only now been guessed.
    """
    settings = chronicle.settings
    newest = source.newest_with_rules
    assert newest
    if chronicle.unread and chronicle.unread[-1].kind == "misfit":
        return _misfit(source, chronicle, newest)
    if problems := list(filter(None, map(source.how_to_mend, chronicle.gaps))):
        return BadInput(*problems)
    if losses := chronicle.reader.losses.values():
        return lost_words(source, newest, list(losses), settings)
    # An offered command names the files, and must not lead to a second question.
    are_named = settings.options.rules and "rules" not in source.found
    if readings and (doubt := readings.doubt_about(chronicle.book, None if are_named else suspects)):
        what = f"{source.name_of(newest)} may not be read rightly: {doubt.what}"
        choices = [each._replace(options={**source.found, **each.options}) for each in doubt.choices]
        return (
            Question(source.place, what, choices) if choices else source.refuse(what, settings.heading_advice)
        )
    return None


def no_rules(source: Source, newest: Snapshot, fault: Fault, settings: Settings) -> BadInput:
    """For a document in which nothing plainly opens a rule."""
    if suffix_of(fault.path) in DATA:
        mend = "give each rule a field or a column 'text', or name another document"
        return source.refuse(f"no revision can be imported ({fault})", mend)
    book = Readings(source, newest, settings.options).read_with(split="paragraphs")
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
