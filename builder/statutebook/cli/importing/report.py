"""What an import tells its user."""

from collections.abc import Iterator, Sequence
from itertools import dropwhile
from typing import TypeGuard

import click

from statutebook import events as ev
from statutebook.analysis.words import plural
from statutebook.importers.outcome import Imported
from statutebook.importers.plan import short_id
from statutebook.importers.questions import name_of
from statutebook.problems import quoted
from statutebook.rulebooks.addresses import AddressRemover
from statutebook.rulebooks.rulebook import Rulebook, WrittenRule, positions
from statutebook.text.tokens import words

_LONGEST_LIST = 40
_FIRST_WORDS = 60
"""In characters."""
_DIGITS = 7
"""Of a commit's id."""


def print_account(account: ev.Sources) -> None:
    branch = f", from the branch {account.branch}" if account.branch else ""
    _list(f"Read{printable(branch)}", [_line(part) for part in account.read])
    _list("Left out of the last revision", [_line(part) for part in account.left_out])
    _list("Passed over", [_line(part) for part in account.passed_over])
    for sentence in cautions(account):
        click.echo(sentence)


def cautions(account: ev.Sources) -> Iterator[str]:
    if account.late_start:
        yield printable(account.late_start)
    if account.rules_as_of:
        yield f"The newest revision could not be read, so the rules are those of {account.rules_as_of}."


def _line(part: ev.SourcePart) -> str:
    span = " to ".join(map(str, dict.fromkeys(filter(None, (part.first, part.last)))))
    facts = ", ".join(
        filter(None, (part.format, span, plural(part.revisions, "revision") if part.revisions else None))
    )
    note = f": {part.note}" if part.note else ""
    return f"{part.name}{f' ({facts})' if facts else ''}{note}{f'. To read it: {part.option}' if part.option else ''}"


def print_levels(book: Rulebook) -> None:
    """A reading can be told from its first and last rule at each depth, where the whole outline is too long.

    No text is shown, since it may hold an address that the log withholds, and a workflow's output may be public.
    """
    levels: dict[int, list[WrittenRule]] = {}
    for number, position in positions(book.rules).items():
        levels.setdefault(position.count("."), []).append(book.rules[number])
    lines = [
        f"{plural(len(rules), 'rule')}{' under those' * bool(depth)}: "
        + " to ".join(dict.fromkeys(quoted(name_of(rule, has_text=False)) for rule in (rules[0], rules[-1])))
        for depth, rules in levels.items()
    ]
    _list(f"Cut the last revision{f', titled {printable(book.title)},' if book.title else ''} into", lines)


def print_outline(book: Rulebook) -> None:
    counted = positions(book.rules)
    click.echo(f"Outline of the last revision{f', titled {printable(book.title)}' if book.title else ''}:")
    if introduction := book.introductions.get(None):
        click.echo(f"  (introduction, {plural(len(words(introduction)), 'word')})")
    section = None
    for number, rule in book.rules.items():
        if not rule.parent and rule.section != section:
            section = rule.section
            click.echo(f"  [{printable(section or 'no section')}]")
        label = rule.label or (counted[number] if book.is_cited_by_position else None)
        name = rule.title or " ".join(rule.text.split())[:_FIRST_WORDS]
        line = "  ".join(filter(None, [label if label != number else None, number, name]))
        click.echo(
            f"  {'  ' * counted[number].count('.')}{printable(line)}  ({plural(len(words(rule.text)), 'word')})"
        )


def print_floor(events: Sequence[ev.Event]) -> None:
    """Shows each proposal and judgement as it was read, for the user to compare with the source."""
    lines: list[list[str]] = []
    by_motion: dict[str | None, list[str]] = {}
    for event in events:
        if isinstance(event, ev.Move | ev.Judgement):
            words = event.title or event.text if isinstance(event, ev.Move) else event.verdict
            gist = " ".join((words or "").split())[:_FIRST_WORDS]
            lines.append(list(filter(None, [event.id, event.by and f"by {event.by}", gist])))
            by_motion[event.id] = lines[-1]
        elif isinstance(event, ev.Ballot | ev.Result | ev.Dismiss) and event.motion in by_motion:
            by_motion[event.motion].append(_step(event))
    _list("Proposals and judgements", [" · ".join(line) for line in lines], is_whole=True)


def _step(event: ev.Ballot | ev.Result | ev.Dismiss) -> str:
    if isinstance(event, ev.Ballot):
        return f"{event.by} {event.choice}"
    if isinstance(event, ev.Dismiss):
        return event.type
    return f"{event.outcome}" + ("" if event.ayes is None else f" {event.ayes}-{event.nays or 0}")


def print_notices(imported: Imported, is_whole: bool = False) -> None:
    events = imported.events
    inferred = [_at(event, f"{event.rule} became {event.to}") for event in events if _is_inferred(event)]
    _list("Inferred renumberings", inferred)
    doubtful = [f"{short_id(revision, _DIGITS)}  {text}" for revision, text in imported.doubtful]
    _list("Changes to check (to correct one, see 'successors')", doubtful, is_whole)
    _list("Gaps", [_at(event, event.reason or "") for event in events if _is_gap(event)])
    for title, lines in imported.notices.items():
        _list(title, lines, is_whole)
    _scoreboard(events)


def totals(imported: Imported) -> str:
    events = imported.events
    changes = [event for event in events if isinstance(event, ev.RuleChange)]
    editorial = sum(change.editorial for change in changes)
    figures = [
        f"{plural(imported.in_force, 'rule')} in force",
        plural(len(changes) - editorial, "change") + (f" and {editorial:,} editorial" if editorial else ""),
        plural(sum(map(_is_inferred, events)), "inferred renumbering"),
        plural(sum(map(_is_gap, events)), "gap"),
    ]
    later = dropwhile(lambda event: not isinstance(event, ev.NewTurn) or event.number == 0, events)
    if introductions := sum(isinstance(event, ev.Introduction) for event in later):
        figures.append(plural(introductions, "changed introduction"))
    if motions := sum(isinstance(event, ev.Move) for event in events):
        figures.append(plural(motions, "proposal"))
    for kind, noun in ((ev.Ballot, "ballot"), (ev.Judgement, "judgement")):
        if count := sum(isinstance(event, kind) for event in events):
            figures.append(plural(count, noun))
    return ", ".join(figures)


def _is_inferred(event: ev.Event) -> TypeGuard[ev.Renumber]:
    return isinstance(event, ev.Renumber) and event.inferred


def _is_gap(event: ev.Event) -> TypeGuard[ev.Pause]:
    return isinstance(event, ev.Pause) and event.type == "gap"


def _scoreboard(events: Sequence[ev.Event]) -> None:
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
    return f"{short_id(event.source or str(event.date or ''), _DIGITS)}  {text}"


def _list(title: str, items: Sequence[str], is_whole: bool = False) -> None:
    most = len(items) if is_whole else _LONGEST_LIST
    if items:
        click.echo(f"{title}:")
    for text in items[:most]:
        click.echo(f"  {printable(text)}")
    if rest := items[most:]:
        click.echo(f"  and {len(rest):,} more")


def printable(text: str) -> str:
    """The output of a scheduled run is often public."""
    return "".join(filter(str.isprintable, AddressRemover()(text)))
