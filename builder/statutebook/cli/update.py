"""`statutebook update`."""

from collections import Counter
from pathlib import Path

import click

from statutebook import events as ev
from statutebook.analysis.words import plural
from statutebook.cli.importing.asking import Command, with_commands
from statutebook.cli.importing.report import cautions, printable
from statutebook.cli.importing.running import memory
from statutebook.importers.questions import Question
from statutebook.importers.running import import_again, remembered_source, settings_of
from statutebook.importers.sources.revision import Files
from statutebook.importers.writing import LOG, Written, write_game
from statutebook.pages.filters import short_commit
from statutebook.problems import BadInput, Problem
from statutebook.readers.archive import GameFolder, find_games
from statutebook.readers.files import IMPORTED_SETTINGS, is_imported, opening_of
from statutebook.site.memory import collect_garbage_rarely
from statutebook.site.site_config import archive_folder, find_site_config

_NOUNS = {
    "turn": "revision",
    "motion": "proposal",
    "ballot": "ballot",
    "judgement": "judgement",
    "introduction": "introduction",
    "gap": "gap",
}


@click.command("update")
@click.argument("archive", required=False, type=click.Path(path_type=Path))
def command(archive: Path | None) -> None:
    """Import every imported game in ARCHIVE again, and say what is new.

    A game that fails stays as it was, the others go on, and the exit status is 2.
    """
    collect_garbage_rarely()
    games = [game for game in find_games(archive or archive_folder(find_site_config())) if _is_imported(game)]
    if not games:
        click.echo("There are no imported games.")
    problems: list[Problem] = []
    crashes: list[Exception] = []
    for game in games:
        report = f"{game.id}: failed, and stays as it was."
        try:
            report = f"{game.id}: {_update(game.path)}"
        except BadInput as bad:
            problems += bad.problems
        except OSError as error:
            place, what = str(error.filename or game.path), error.strerror or str(error)
            problems.append(Problem(place, None, what, "mend that and update again"))
        except Exception as crash:
            crash.add_note(f"This happened while {game.path} was being updated.")
            crashes.append(crash)
        click.echo(report)
    if crashes:
        click.echo(BadInput(*problems), err=True, nl=bool(problems))
        raise ExceptionGroup("Some games could not be updated", crashes)
    if problems:
        raise BadInput(*problems)


def _is_imported(game: GameFolder) -> bool:
    return bool(game.named(IMPORTED_SETTINGS)) or is_imported(opening_of(game.path / LOG))


def _update(folder: Path) -> str:
    """Returns what to say of the game."""
    settings = settings_of(folder)
    imported = import_again(settings, memory())
    if isinstance(imported.objection, Question):
        command = Command(*remembered_source(settings), {}, folder, dry_run=False)
        raise BadInput(with_commands(imported.objection, command))
    if imported.objection:
        raise imported.objection
    written = write_game(imported, settings)
    snapshots = imported.source.snapshots if imported.source else []
    files = {each.revision.id: each.rules for each in snapshots if each.rules and each.is_one_document}
    gaps = (_gap(gap, files.get(gap.source or ""), ", ".join(settings.options.rules)) for gap in written.gaps)
    known = {period.rules for period in settings.options.plan}
    moves = (
        printable(f"From {period.date} the rules are read from {', '.join(period.rules)}.")
        for period in imported.plan
        if known and period.rules not in known
    )
    doubts = (
        printable(f"To check in revision {short_commit(revision)}: {text}.")
        for revision, text in imported.doubtful
        if revision not in written.known
    )
    stale = cautions(ev.Sources(rules_as_of=imported.account.rules_as_of))
    return "\n  ".join([f"{_news(written)}.", *moves, *gaps, *doubts, *stale])


def _gap(gap: ev.Pause, document: Files | None, rules: str | None) -> str:
    """The file is named first unless the reason names it. Where there is no one document, `rules` stands in."""
    reason, file = gap.reason or "The cause is not known", min(document) if document else rules
    cause = f"{file}: {reason}" if file and file not in reason else reason
    revision = f" (revision {short_commit(gap.source)})" if gap.source and gap.source != file else ""
    line = f"Gap{f' on {gap.date}' if gap.date else ''}{revision}: {cause}"
    return printable(line)


def _news(written: Written) -> str:
    counts: Counter[str] = Counter()
    for kind, count in written.gained.items():
        counts["change" if issubclass(ev.EVENT_TYPES[kind], ev.RuleChange) else _NOUNS.get(kind, "")] += count
    news = ", ".join(plural(count, f"new {noun}") for noun, count in counts.items() if noun)
    if written.is_revised:
        return f"{news}, and some earlier events have changed" if news else "some earlier events have changed"
    return news or ("new scores or notes" if counts else "nothing new")
