"""Catching misspelt players, currencies and offices."""

from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from itertools import zip_longest

from statutebook import events as ev
from statutebook.events.parsing import FieldPath, Mistake
from statutebook.problems import closest, quoted

_NAMING_FIELDS = (
    *("by", "player", "from_", "to", "coauthors", "seconders", "challengers", "parties", "winner", "winners"),
    *("candidates", "next_player", "votes", "weights", "balances", "scores", "tally", "eliminated"),
)
_DECLARED_BY = {"currency": "open it with a 'scores' event", "office": "list both in the start's 'offices'"}


def unknown_names(events: Sequence[ev.Event]) -> Iterator[tuple[int, Mistake]]:
    """Each mistake with the index of its event. A log that does not say who plays has none."""
    known = _cast(events)
    if not known:
        return
    for index, event in enumerate(events):
        for path, name in _names_in(event):
            if name in known:
                continue
            if path[0] == "rounds" and name.lower() in ("abstain", "none", "absent"):
                mend = "leave out those who did not vote"
            elif match := closest(name, sorted(known)):
                mend = f"did you mean {quoted(match)}?"
            elif isinstance(event, ev.Ballot | ev.AppealBallot) or path[0] == "votes":
                continue  # A stranger's vote is a fact of the record, which the audit reports.
            else:
                mend = "add them to the start's 'players' or 'officials', or record a 'join'"
            yield index, Mistake(path, f"{quoted(name)} is not a player", mend)


def misspelt_labels(events: Sequence[ev.Event]) -> Iterator[tuple[int, Mistake]]:
    """A currency or office comes into being by being named, so a slip would silently make another."""
    known: dict[str, set[str]] = {"currency": {ev.POINTS}, "office": set()}
    for index, event in enumerate(events):
        if isinstance(event, ev.Start):
            known["office"].update(office.casefold() for office in event.offices)
        for field, declaration in _DECLARED_BY.items():
            label = (vars(event).get(field) or "").casefold()
            if not label or label in known[field]:
                continue
            twin = next((other for other in sorted(known[field]) if _is_slip(label, other)), None)
            if twin and not isinstance(event, ev.Scores):
                mend = f"did you mean {quoted(twin)}? If not, {declaration}"
                yield index, Mistake((field,), f"the {field} {quoted(label)} is new", mend)
            else:
                known[field].add(label)


def _is_slip(one: str, other: str) -> bool:
    differing = [pair for pair in zip_longest(one.split(), other.split(), fillvalue="") if pair[0] != pair[1]]
    if len(differing) != 1 or not all(word.isalpha() and len(word) > 3 for word in differing[0]):
        return False
    return SequenceMatcher(None, *differing[0]).ratio() >= 0.8


def _cast(events: Sequence[ev.Event]) -> set[str]:
    names: set[str] = set()
    officials: set[str] = set()
    for event in events:
        if isinstance(event, ev.Start):
            if "roster" in event.unrecorded:
                return set()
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
