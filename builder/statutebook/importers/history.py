"""From a source's revisions to the events of a game."""

import hashlib
import re
import shlex
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from statutebook import events as ev
from statutebook.documents.model import Blank
from statutebook.importers.account import account_of
from statutebook.importers.asking import lost_words, no_rules, objection
from statutebook.importers.beginning import Beginning, find_beginning
from statutebook.importers.chronicle import Chronicle
from statutebook.importers.memory import Memory
from statutebook.importers.outcome import Imported
from statutebook.importers.plan import Period, planned, start_of, still_holds
from statutebook.importers.reading import PartlyRead, RulebookReader
from statutebook.importers.readings import Readings
from statutebook.importers.settings import Settings
from statutebook.importers.sources.dates import without_dates
from statutebook.importers.sources.revision import Snapshot, Source
from statutebook.importers.writing import own_log
from statutebook.problems import BadInput, Problem, quoted
from statutebook.progress import with_progress
from statutebook.rulebooks.cut import FILE_BY_FILE
from statutebook.rulebooks.doubts import flaw_in
from statutebook.rulebooks.proofreading import oddities
from statutebook.rulebooks.rulebook import Rulebook
from statutebook.rulebooks.vocabulary import says_only_rules
from statutebook.text.tokens import words

_RULES_OF = re.compile(r"(?i)^(?:the )?rules(?:et)? (?:of|for) | *[:–—-] *(?:the )?rules(?:et)?$")


class _Checkpoint(NamedTuple):
    length: int
    fingerprint: str
    """Of the first `length` snapshots, and of the settings."""
    beginning: Beginning
    chronicle: Chronicle


def import_history(source: Source, settings: Settings, memory: Memory, is_update: bool) -> Imported:
    """An update keeps to the plan that was saved. An import adds a period wherever that stops fitting."""
    is_first = own_log(settings.folder) is None
    plan = _plan_to_follow(source, settings)
    source.snapshots = planned(source.snapshots, source.revisions, plan)
    may_plan = not (plan and (is_update or settings.has_own_plan))
    if is_first:
        _check_newest(source, settings)
    if not plan:
        _check_levels(source, settings)
    name = f"history of {settings.folder.resolve()}"
    checkpoint = _resumed(memory.recall(name), source, settings, plan) or _begun(source, settings)
    chronicle, rest = checkpoint.chronicle, range(checkpoint.length, len(source.snapshots))
    chronicle.reader.may_grow = may_plan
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
    suspects = dict(chronicle.suspects.among(book.rules))
    assert source.newest_with_rules
    is_guessed = is_first and not settings.has_own_plan
    readings = Readings(source, source.newest_with_rules, settings.options) if is_guessed else None
    notices = {
        "To check in the last revision": [
            *_not_left_out(chronicle, source),
            *_overruled(book),
            *_suspected(suspects),
            *oddities(book, chronicle.repealed),
        ],
        "Kept as text": list(readings.kept_as_text(book)) if readings else [],
    } | notices
    return Imported(
        [start.model_copy(update=arrangement), *events],
        len(book.rules),
        _info(source, book),
        account_of(source, chronicle, checkpoint.beginning),
        notices,
        source,
        book,
        tuple(chronicle.plan),
        objection(source, chronicle, readings, suspects),
        tuple(chronicle.doubtful),
    )


def _not_left_out(chronicle: Chronicle, source: Source) -> Iterator[str]:
    """The user would otherwise believe that those words were withheld."""
    for name in chronicle.settings.options.leave_out:
        if name.casefold().removesuffix(":") not in chronicle.left_out and name not in source.left_out:
            yield f"Nothing was left out for {quoted(name)}. Give the whole heading as it is shown, with any number"


def _overruled(book: Rulebook) -> list[str]:
    """An answer or a plan settles how to read, and does not make a doubt go away."""
    return [f"It was read as chosen, although {flaw}"] if (flaw := flaw_in(book)) else []


def _suspected(suspects: Mapping[str, str]) -> Iterator[str]:
    for heading, reason in suspects.items():
        yield f"{quoted(heading)} {reason}. If it is no law: --leave-out {shlex.quote(heading)}"


def _check_newest(source: Source, settings: Settings) -> None:
    """A question that the newest revision raises is put before the long wait for the others."""
    reader = RulebookReader(settings.options)
    newest = source.newest_with_rules
    if newest and not reader.read(source, newest) and isinstance(reader.faults[0].error, PartlyRead):
        raise lost_words(source, newest, reader.faults, settings)


def _check_levels(source: Source, settings: Settings) -> None:
    """A level that opens no rule is a slip, and would otherwise pass for having worked."""
    if not (settings.options.levels and (newest := source.newest_with_rules)):
        return
    readings = Readings(source, newest, settings.options)
    book = readings.read_with()
    if book.cut and book.cut.split in FILE_BY_FILE:
        if book.rules == readings.read_with(levels=()).rules:
            what = "each file or entry is read as it is, and the levels change nothing"
            raise source.refuse(what, "leave them out")
        return
    for level in settings.options.levels:
        cut = readings.read_with(levels=(level,)).cut
        if cut and cut.split != "levels":
            what = f"no part of the last revision opens like {quoted(level)}"
            raise source.refuse(what, "leave that level out, or copy how one of its parts opens")


def _plan_to_follow(source: Source, settings: Settings) -> tuple[Period, ...]:
    options = settings.options
    if not settings.has_own_plan:
        return (
            options.plan
            if still_holds(options.plan, source.revisions, options.split, options.levels, options.heading)
            else ()
        )
    for period in options.plan:
        if start_of(period, source.revisions) is None:
            what = f"the plan has a period from {quoted(period.from_)}, and the source has no such revision"
            raise BadInput(settings.problem(("plan",), what, "give a revision, or a date as YYYY-MM-DD"))
    return options.plan


def _resumed(
    checkpoint: _Checkpoint | None, source: Source, settings: Settings, plan: Sequence[Period]
) -> _Checkpoint | None:
    if not checkpoint or checkpoint.fingerprint != _fingerprint(
        source.snapshots[: checkpoint.length], settings
    ):
        return None
    if not settings.has_own_plan and list(plan) != checkpoint.chronicle.plan:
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
    chronicle = Chronicle(settings)
    beginning = find_beginning(source, settings)
    if beginning and chronicle.begin(source, source.snapshots[: beginning.index + 1]):
        return _Checkpoint(beginning.index + 1, "", beginning, chronicle)
    reader = RulebookReader(settings.options)
    tried = source.snapshots[: beginning.index + 1] if beginning else source.snapshots
    for last in [each for each in tried if each.rules][-1:]:
        reader.read(source, last)
    if reader.faults and isinstance(reader.faults[0].error, PartlyRead):
        raise lost_words(source, last, reader.faults, settings)
    if reader.faults and all(isinstance(each.error, Blank) for each in reader.faults):
        raise no_rules(source, last, reader.faults[0], settings)
    fault = reader.faults[0] if reader.faults else "no rule is in force"
    mend = (
        "mend that, or save it as Markdown, HTML, Word or UTF-8 text"
        if reader.faults
        else settings.heading_advice
    )
    raise source.refuse(f"no revision can be imported ({fault})", f"{mend}, or name another document")


def _fingerprint(snapshots: Sequence[Snapshot], settings: Settings) -> str:
    options = settings.options.model_dump(
        exclude={"source", "origin"} | (set() if settings.has_own_plan else {"plan"})
    )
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
        mend = "name a table of names and numbers, a list such as 'Ann: 12', or a folder of players' files"
        raise source.refuse(f"no revision of {quoted(scores)} has a scoreboard", mend)
    if slips := list(_idle_pairs(chronicle, settings)):
        raise BadInput(*slips)


def _idle_pairs(chronicle: Chronicle, settings: Settings) -> Iterator[Problem]:
    """A pair that fits no revision is a slip, and would otherwise pass for having worked."""
    for was, now in settings.options.renumberings.confirm.items():
        if (was, now) not in chronicle.renumbered:
            what = f"in no revision does rule {quoted(was)} leave as rule {quoted(now)} arrives"
            yield settings.problem(("renumberings", "confirm", was), what, "write the pair as old: new")
    for name, pairs in settings.options.successors.items():
        for was, heir in pairs.items():
            if (name, was) not in chronicle.followed:
                fate = f"become rule {quoted(heir)}" if heir else "be repealed"
                what = f"rule {quoted(was)} cannot {fate} in revision {quoted(name)}"
                mend = (
                    "name a commit that changed the rules, and give each rule its number before and after it"
                )
                yield settings.problem(("successors", name, was), what, mend)


def _info(source: Source, book: Rulebook) -> dict[str, Any]:
    title = _RULES_OF.sub("", without_dates(book.title or ""))
    return {
        "title": title if words(title) and not says_only_rules(title) else None,
        "credit": source.credit,
        "period": "revision",
        "coverage": " ".join([source.coverage, *source.limits]),
        "rule_words": list(book.rule_words),
    }
