"""Importing a game whose record is the history of its rule files."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from statutebook.events.values import MAX_NAME
from statutebook.importers.chronicle import Chronicle
from statutebook.importers.discovery import find_rules
from statutebook.importers.git import Files, Repository, open_repository
from statutebook.importers.outcome import Imported, Progress
from statutebook.importers.settings import Settings
from statutebook.importers.shapes.document import document_title
from statutebook.importers.shapes.rule import Unreadable
from statutebook.importers.timeline import Timeline
from statutebook.importers.tracking import Track, follow
from statutebook.problems import BadInput, Problem, quoted, suggest

_COVERAGE = "Imported from the git history of the rules, which shows no votes, debate or defeated proposals."


def import_git(
    path: Path, rules: str | None, scores: str | None, settings: Settings, progress: Progress
) -> Imported:
    with open_repository(path) as repository:
        settings.people.current = repository.current_names()
        timeline = Timeline(repository)
        rules = _within(path, rules) if rules else settings.options.rules
        rules = rules or find_rules(timeline, settings)
        scores = _within(path, scores) if scores else settings.options.scores
        law = follow(timeline, _matching(timeline, rules, "--rules"))
        board = follow(timeline, _matching(timeline, scores, "--scores")) if scores else Track()
        if any(len(files) > 1 for files in board.revisions.values()):
            raise repository.refuse(f"{quoted(scores)} matches several files", "give --scores one file")
        chronicle = Chronicle(repository, settings, law.documents)
        indexes = sorted(law.revisions.keys() | board.revisions.keys())
        for count, index in enumerate(indexes, 1):
            chronicle.add(timeline.commits[index], law.revisions.get(index), board.revisions.get(index))
            progress(count, len(indexes))
        _check(chronicle, rules, scores)
        sections = (rule.section for rule in chronicle.statute.rules.values())
        info: dict[str, Any] = {
            "title": _title(repository, law.revisions[max(law.revisions)]),
            "credit": f"The players of {address}" if (address := repository.address()) else None,
            "period": "revision",
            "coverage": _COVERAGE,
            "sections": dict.fromkeys(name for name in sections if name and len(name) <= MAX_NAME),
            "import": {"rules": rules} | ({"scores": scores} if scores else {}),
        }
    return Imported(chronicle.events, len(chronicle.statute.rules), info, chronicle.reader.left_out)


def _within(repository: Path, pattern: str) -> str:
    """A path as the shell completes it, with the clone in front, is taken from the top of the clone."""
    path, top = Path(pattern).absolute(), repository.absolute()
    has_clone_in_front = Path(pattern).is_absolute() or not (repository / pattern).exists()
    return path.relative_to(top).as_posix() if has_clone_in_front and path.is_relative_to(top) else pattern


def _matching(timeline: Timeline, pattern: str, option: str) -> set[str]:
    if paths := {
        path for path in timeline.matching(pattern) if any(blob for _, blob in timeline.paths[path])
    }:
        return paths
    present = timeline.at(timeline.paths, timeline.last)
    mend = suggest(pattern, present, "give a path from the top of the repository, as 'git ls-files' shows it")
    raise timeline.repository.refuse(f"{option} {quoted(pattern)} matches no committed file", mend)


def _check(chronicle: Chronicle, rules: str, scores: str | None) -> None:
    refuse = chronicle.repository.refuse
    if not chronicle.events:
        faults = [fault for _, _, faults in chronicle.false_starts for fault in faults]
        what = f"no revision of {quoted(rules)} can be imported" + (f" ({faults[-1]})" if faults else "")
        raise refuse(what, f"{chronicle.settings.heading_advice}, or name other files with --rules")
    if scores and not chronicle.has_scores:
        mend = "name a file with a Markdown table that has a column of names and a column of numbers"
        raise refuse(f"no revision of {quoted(scores)} has a scoreboard", mend)
    if problems := list(_idle_rulings(chronicle)):
        raise BadInput(*problems)


def _idle_rulings(chronicle: Chronicle) -> Iterator[Problem]:
    """A confirmation that fits no commit is a slip, and would otherwise pass for having worked."""
    settings = chronicle.settings
    for was, now in settings.options.renumberings.confirm.items():
        if (was, now) not in chronicle.coincidences:
            what = f"in no commit does rule {quoted(was)} leave as rule {quoted(now)} arrives"
            yield settings.problem(("renumberings", "confirm", was), what, "write the pair as old: new")


def _title(repository: Repository, files: Files) -> str | None:
    if len(files) == 1:
        ((path, blob),) = files.items()
        with suppress(Unreadable):
            return document_title(repository.text(blob) or "", path)
    return None
