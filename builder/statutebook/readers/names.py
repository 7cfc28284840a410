"""Catching misspelt players in a log that says who plays."""

from collections.abc import Iterator, Sequence

from statutebook import events as ev
from statutebook.events.parsing import FieldPath, Mistake
from statutebook.problems import closest, quoted

_NAMING_FIELDS = (
    *("by", "player", "from_", "to", "coauthors", "seconders", "challengers", "parties", "winner", "winners"),
    *("candidates", "next_player", "votes", "weights", "balances", "scores", "tally", "eliminated"),
)


def unknown_names(events: Sequence[ev.Event]) -> Iterator[tuple[int, Mistake]]:
    """Each mistake with the index of its event."""
    known = _cast(events)
    if not known:
        return
    for index, event in enumerate(events):
        for path, name in _names_in(event):
            if name in known:
                continue
            if match := closest(name, sorted(known)):
                mend = f"did you mean {quoted(match)}?"
            elif isinstance(event, ev.Ballot | ev.AppealBallot) or path[0] == "votes":
                continue  # A stranger's vote is a fact of the record, which the audit reports.
            else:
                mend = "add them to the start's 'players' or 'officials', or record a 'join'"
            yield index, Mistake(path, f"{quoted(name)} is not a player", mend)


def _cast(events: Sequence[ev.Event]) -> set[str]:
    names: set[str] = set()
    officials: set[str] = set()
    for event in events:
        if isinstance(event, ev.Start):
            names.update(event.players)
            officials.update(event.officials)
        elif isinstance(event, ev.Seat) and event.type == "join":
            names.add(event.player)
        elif isinstance(event, ev.Rename) and names:
            names.add(event.to)
    return names | officials if names else set()


def _names_in(event: ev.Event | ev.ElectionRound) -> Iterator[tuple[FieldPath, str]]:
    for field in _NAMING_FIELDS:
        value = vars(event).get(field)
        if not value or (field == "to" and isinstance(event, ev.Renumber)):
            continue
        for name in [value] if isinstance(value, str) else value:
            yield (field.rstrip("_"), name), name
    if isinstance(event, ev.Election):
        for index, each in enumerate(event.rounds):
            yield from ((("rounds", index, *path), name) for path, name in _names_in(each))
            yield from (
                (("rounds", index, "votes", voter), name) for voter, name in (each.votes or {}).items()
            )
