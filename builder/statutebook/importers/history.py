"""From a source's revisions to the events of a game."""

import hashlib
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from statutebook import events as ev
from statutebook.importers.beginning import Beginning, find_beginning
from statutebook.importers.chronicle import Chronicle
from statutebook.importers.memory import Memory
from statutebook.importers.outcome import Imported
from statutebook.importers.reading import RulebookReader
from statutebook.importers.settings import Settings
from statutebook.importers.sources.dates import without_dates
from statutebook.importers.sources.revision import Snapshot, Source
from statutebook.problems import BadInput, Problem, quoted
from statutebook.progress import with_progress
from statutebook.rulebooks.doubts import mostly_introduction, much_left_out, not_law, repetition, swallowing
from statutebook.rulebooks.rulebook import Rulebook
from statutebook.rulebooks.vocabulary import says_only_rules

_RULES_OF = re.compile(r"(?i)^(?:the )?rules(?:et)? (?:of|for) | *[:–—-] *(?:the )?rules(?:et)?$")


class _Checkpoint(NamedTuple):
    length: int
    fingerprint: str
    """Of the first `length` snapshots, and of the settings."""
    beginning: Beginning
    chronicle: Chronicle


def import_history(source: Source, settings: Settings, memory: Memory, is_first: bool) -> Imported:
    """`is_first` is false for a game that has been imported before, whose owner has seen what is left out."""
    name = f"history of {settings.folder.resolve()}"
    checkpoint = _resumed(memory.recall(name), source, settings) or _begun(source, settings)
    chronicle, rest = checkpoint.chronicle, range(checkpoint.length, len(source.snapshots))
    for index in with_progress(rest, "Reading revisions", len(rest)):
        chronicle.add(source, index)
    if (rest or not checkpoint.fingerprint) and not chronicle.is_provisional:
        fingerprint = _fingerprint(source.snapshots, settings)
        memory.keep(name, _Checkpoint(len(source.snapshots), fingerprint, checkpoint.beginning, chronicle))
    elif not checkpoint.fingerprint:
        memory.keep(name, None)  # The old checkpoint may hold what has since been purged.
    _check(chronicle, source, settings)
    start, *events = chronicle.events
    assert isinstance(start, ev.Start)
    arrangement = {"ordered": chronicle.is_ordered, "cited_by_position": chronicle.is_cited_by_position}
    notices = source.notices | chronicle.standings.notices()
    if (entered := checkpoint.beginning.entered) > 1:
        line = f"{(start.source or '')[:7]}  {len(start.rules)} rules, entered over {entered} revisions"
        notices = {"Taken for the starting rules, unless 'start' says otherwise": [line]} | notices
    book = chronicle.book
    notices |= _passed_over(book, chronicle.hiding)
    return Imported(
        [start.model_copy(update=arrangement), *events],
        len(book.rules),
        _info(source, book),
        notices,
        source,
        book,
        (
            *_doubts(book, source, settings, is_first),
            *(list(source.faults_to_mend(events)) or _losses(chronicle, source)),
        ),
    )


def _passed_over(book: Rulebook, hiding: int) -> dict[str, list[str]]:
    """`hiding` is the number of revisions that hide something."""
    counts: Counter[str] = Counter()
    for each in book.hidden:
        counts[each.what] += each.word_count
    hidden = [f"{what}: {count:,} word{'s' * (count != 1)}" for what, count in counts.items()]
    if earlier := hiding - bool(book.hidden):
        hidden.append(f"what is hidden in {earlier:,} earlier revision{'s' * (earlier != 1)}")
    return {
        "Passed over, since the document hides it": hidden,
        "Could not be read": [f"{each.place}: {each.what}" for each in book.unread],
    }


def _resumed(checkpoint: _Checkpoint | None, source: Source, settings: Settings) -> _Checkpoint | None:
    if not checkpoint or checkpoint.fingerprint != _fingerprint(
        source.snapshots[: checkpoint.length], settings
    ):
        return None
    if not checkpoint.beginning.is_settled:
        beginning = find_beginning(source, settings)
        if not beginning or beginning.index != checkpoint.beginning.index:
            return None
        checkpoint = checkpoint._replace(beginning=beginning)
    settings.people = checkpoint.chronicle.settings.people
    checkpoint.chronicle.settings = settings
    return checkpoint


def _begun(source: Source, settings: Settings) -> _Checkpoint:
    chronicle = Chronicle(settings, source.is_rulebook)
    beginning = find_beginning(source, settings)
    if beginning and chronicle.begin(source, source.snapshots[: beginning.index + 1]):
        return _Checkpoint(beginning.index + 1, "", beginning, chronicle)
    reader = RulebookReader(settings.options, source.is_rulebook)
    tried = source.snapshots[: beginning.index + 1] if beginning else source.snapshots
    for last in [each for each in tried if each.rules][-1:]:
        reader.read(source, last.rules or {}, last.is_one_document, {})
    fault = reader.faults[0] if reader.faults else "no rule is in force"
    is_format = reader.losses or "cannot be read" in fault or "UTF-8" in fault
    mend = "save it as Markdown, HTML, Word or UTF-8 text" if is_format else settings.heading_advice
    raise source.refuse(f"no revision can be imported ({fault})", f"{mend}, or name another document")


def _fingerprint(snapshots: Sequence[Snapshot], settings: Settings) -> str:
    options = settings.options.model_dump(exclude={"source", "origin"})
    digest = hashlib.sha256(repr((options, sorted(settings.people.current.items()))).encode(errors="replace"))
    for snapshot in snapshots:
        revision = snapshot.revision
        # A revision's id fixes its content. Which of its files are the game's may still be seen otherwise later.
        paths = [
            len(files) if files and len(files) > 1 else files for files in (snapshot.rules, snapshot.scores)
        ]
        facts = (
            revision.id,
            revision.date,
            revision.clerk,
            revision.message,
            revision.link,
            snapshot.gap,
            paths,
        )
        digest.update(repr(facts).encode(errors="replace"))
    return digest.hexdigest()


def _check(chronicle: Chronicle, source: Source, settings: Settings) -> None:
    if (scores := settings.options.scores) and not chronicle.standings.has_scores:
        mend = "name a file with a table that has a column of names and a column of numbers"
        raise source.refuse(f"no revision of {quoted(scores)} has a scoreboard", mend)
    # A confirmation that fits no revision is a slip, and would otherwise pass for having worked.
    if idle := [
        pair for pair in settings.options.renumberings.confirm.items() if pair not in chronicle.renumbered
    ]:
        raise BadInput(
            *(
                settings.problem(
                    ("renumberings", "confirm", was),
                    f"in no revision does rule {quoted(was)} leave as rule {quoted(now)} arrives",
                    "write the pair as old: new",
                )
                for was, now in idle
            )
        )


def _losses(chronicle: Chronicle, source: Source) -> list[Problem]:
    """An old revision that cannot be read is a gap. If the newest cannot, the statute would be wrong today."""
    mend = chronicle.settings.advice("mend that, or list the heading over it in 'leave_out'")
    return [Problem(source.place, None, fault, mend) for fault in chronicle.reader.losses.values()]


def _doubts(book: Rulebook, source: Source, settings: Settings, is_first: bool) -> Iterator[Problem]:
    if not book.rules or settings.options.split or settings.options.heading:
        return
    for check in (
        (swallowing, repetition, not_law, much_left_out, mostly_introduction) if is_first else (swallowing,)
    ):
        if doubt := check(book):
            yield Problem(source.place, None, doubt.what, settings.advice(doubt.mend))


def _info(source: Source, book: Rulebook) -> dict[str, Any]:
    title = _RULES_OF.sub("", without_dates(book.title or ""))
    return {
        "title": None if says_only_rules(title) else title,
        "credit": source.credit,
        "period": "revision",
        "coverage": " ".join([source.coverage, *source.limits]),
        "rule_words": list(book.rule_words),
    }
