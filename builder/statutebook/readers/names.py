"""Catching misspelt players, currencies and offices."""

import re
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from functools import cache
from itertools import zip_longest

from statutebook import events as ev
from statutebook.events.parsing import FieldPath, Mistake
from statutebook.problems import closest, quoted

NAMING_FIELDS = (
    *("by", "player", "from_", "to", "coauthors", "seconders", "challengers", "parties", "winner", "winners"),
    *("candidates", "next_player", "votes", "weights", "balances", "scores", "tally", "eliminated"),
)
_DECLARED_BY = {"currency": "open it with a 'scores' event", "office": "list both in the start's 'offices'"}


class Spelling:
    """Checks a log's events in order. A log that does not say who plays may name anyone."""

    def __init__(self, events: Sequence[ev.Event]) -> None:
        self.cast = _cast(events)
        self.closest: dict[str, str | None] = {}
        self.labels: dict[str, set[str]] = {"currency": {ev.POINTS}, "office": set()}

    def mistakes_in(self, event: ev.Event) -> list[Mistake]:
        return [*self._unknown_names(event), *self._misspelt_labels(event)]

    def _unknown_names(self, event: ev.Event) -> Iterator[Mistake]:
        for path, name in _names_in(event) if self.cast else ():
            if name in self.cast:
                continue
            if name not in self.closest:
                self.closest[name] = closest(name, sorted(self.cast))
            if path[0] == "rounds" and name.lower() in ("abstain", "none", "absent"):
                mend = "leave out those who did not vote"
            elif event.is_private and name.lower() in ("all", "everyone", "public", "*"):
                mend = "leave out 'to' if the speech was public"
            elif match := self.closest[name]:
                mend = f"did you mean {quoted(match)}?"
            elif isinstance(event, ev.Ballot | ev.AppealBallot) or path[0] == "votes":
                continue  # A stranger's vote is a fact of the record, which the audit reports.
            else:
                mend = "add them to the start's 'players' or 'officials', or record a 'join'"
            yield Mistake(path, f"{quoted(name)} is not a player", mend)

    def _misspelt_labels(self, event: ev.Event) -> Iterator[Mistake]:
        """A currency or office comes into being by being named, so a slip would silently make another."""
        if isinstance(event, ev.Start):
            self.labels["office"].update(office.casefold() for office in event.offices)
        for field, declaration in _DECLARED_BY.items():
            label, known = (vars(event).get(field) or "").casefold(), self.labels[field]
            if not label or label in known:
                continue
            is_twin = _is_same_currency if field == "currency" else _is_slip
            twin = next((other for other in sorted(known) if is_twin(label, other)), None)
            if twin and not isinstance(event, ev.Scores):
                mend = f"did you mean {quoted(twin)}? If not, {declaration}"
                yield Mistake((field,), f"the {field} {quoted(label)} is new", mend)
            else:
                known.add(label)


def _is_same_currency(one: str, other: str) -> bool:
    short, long = sorted((re.sub(r"[\s._-]", "", label) for label in (one, other)), key=len)
    is_plural = long in (short, f"{short}s", f"{short}es", f"{short.removesuffix('y')}ies")
    # "pts" for "points": the first letter, and some of the consonants that follow.
    is_short_for = re.fullmatch("[a-z][b-df-hj-np-tv-z]{1,3}", short) and re.match(".*?".join(short), long)
    is_jumbled = short.isalpha() and len(short) > 2 and short[0] == long[0] and sorted(short) == sorted(long)
    return is_plural or bool(is_short_for) or is_jumbled or _is_slip(one, other)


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


@cache
def _naming_fields(model: type[ev.Event | ev.ElectionRound]) -> list[str]:
    return [field for field in NAMING_FIELDS if field in model.model_fields]


def _names_in(event: ev.Event | ev.ElectionRound) -> Iterator[tuple[FieldPath, str]]:
    if isinstance(event, ev.Choice):
        for index, each in enumerate(event.rounds):
            yield from ((("rounds", index, "votes", voter), voter) for voter in each.votes or ())
        yield from ((("weights", name), name) for name in event.weights or ())
        return
    for field in _naming_fields(type(event)):
        value = getattr(event, field)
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
