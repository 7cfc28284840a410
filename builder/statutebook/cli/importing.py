"""`statutebook import`."""

from pathlib import Path

import click

from statutebook import events as ev
from statutebook.analysis.words import plural
from statutebook.importers.agora.log import import_agora
from statutebook.importers.history import import_git
from statutebook.importers.outcome import Imported
from statutebook.importers.settings import Settings, load_settings
from statutebook.importers.writing import LOG, own_log, write_game

_PROGRESS_STEP = 100
_LONGEST_LIST = 40
_MOST_PATHS = 3

_repository = click.argument("repo", type=click.Path(path_type=Path))
_output = click.option(
    "-o",
    "--output",
    required=True,
    metavar="GAME_FOLDER",
    type=click.Path(path_type=Path),
    help="The game folder to write or bring up to date.",
)


@click.group("import")
def command() -> None:
    """Make a game folder from a git repository."""


@command.command("git", context_settings={"allow_extra_args": True})
@_repository
@click.option("--rules", metavar="FILE_OR_GLOB", help="The rules document, or a quoted glob of rule files.")
@click.option("--scores", metavar="FILE", help="A file with a Markdown table of scores.")
@_output
@click.pass_context
def git(context: click.Context, repo: Path, rules: str | None, scores: str | None, output: Path) -> None:
    """Import the history of the rules kept in the clone REPO."""
    if context.args:
        raise click.UsageError("There are extra arguments. Put a glob in quotes, as in --rules 'rules/*.md'.")
    settings = _prepare(output)
    _finish(import_git(repo, rules, scores, settings, _progress), output, settings)


@command.command("agora")
@_repository
@_output
def agora(repo: Path, output: Path) -> None:
    """Import REPO, a clone of AgoraNomic/ruleset."""
    settings = _prepare(output)
    _finish(import_agora(repo, settings, _progress), output, settings)


def _prepare(output: Path) -> Settings:
    own_log(output)  # Refuses before the long work rather than after it.
    return load_settings(output)


def _progress(done: int, total: int) -> None:
    if total >= _PROGRESS_STEP and (done % (_PROGRESS_STEP * (1 + total // 1000)) == 0 or done == total):
        click.echo(f"Read {done:,} of {total:,} commits", err=True)


def _finish(imported: Imported, output: Path, settings: Settings) -> None:
    is_revised = write_game(output, imported, settings.path)
    changes = [event for event in imported.events if isinstance(event, ev.RuleChange)]
    inferred = [event for event in changes if isinstance(event, ev.Renumber) and event.inferred]
    gaps = [event for event in imported.events if isinstance(event, ev.Pause)]
    _list("Inferred renumberings", [_at(event, f"{event.rule} became {event.to}") for event in inferred])
    _list("Gaps", [_at(event, event.reason or "") for event in gaps])
    _list("Text left out of the last revision, by heading", _left_out(imported.left_out))
    _scoreboard(imported.events)
    if is_revised:
        click.echo("Some events of the earlier import have changed, with the settings or the history.")
    counts = {"change": len(changes), "inferred renumbering": len(inferred), "gap": len(gaps)}
    figures = ", ".join(plural(count, noun) for noun, count in counts.items())
    click.echo(f"Wrote {output / LOG}: {plural(imported.in_force, 'rule')} in force, {figures}.")


def _left_out(headings: dict[str, list[str]]) -> list[str]:
    """Boilerplate that every file repeats takes one line."""
    places: dict[str, list[str]] = {}
    for path, names in headings.items():
        for name in names:
            places.setdefault(name, []).append(path)
    return [
        f"{name}  in {', '.join(paths) if len(paths) <= _MOST_PATHS else plural(len(paths), 'file')}"
        for name, paths in places.items()
    ]


def _scoreboard(events: list[ev.Event]) -> None:
    seats = [event for event in events if isinstance(event, ev.Seat)]
    if not seats:
        return
    # A change of name shows as a departure, which the settings can mend.
    _list("Left the scoreboard", [_at(seat, seat.player) for seat in seats if seat.type == "leave"])
    latest = list({seat.player: seat.type for seat in seats}.values())
    scores = sum(len(event.balances) for event in events if isinstance(event, ev.Scores))
    players = f"{plural(len(latest), 'player')} ({latest.count('join')} still listed)"
    click.echo(f"Scoreboard: {players}, {plural(scores, 'score')} recorded.")


def _at(event: ev.Event, text: str) -> str:
    return f"{(event.source or '')[:7]}  {text}"


def _list(title: str, items: list[str]) -> None:
    if items:
        click.echo(f"{title}:")
    for text in items[:_LONGEST_LIST]:
        click.echo(f"  {''.join(filter(str.isprintable, text))}")
    if rest := items[_LONGEST_LIST:]:
        click.echo(f"  and {len(rest):,} more")
