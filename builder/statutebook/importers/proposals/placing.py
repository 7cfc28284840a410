"""Putting the floor's events among those of the history, whose turns stay as they are."""

import datetime
from bisect import bisect_right
from collections.abc import Iterator, Mapping, Sequence
from itertools import accumulate
from typing import NamedTuple

from statutebook import events as ev
from statutebook.importers.proposals.docket import Dated, Docket, Moment, Proposal, Times, time_of

_EARLIEST = datetime.datetime.min.replace(tzinfo=datetime.UTC)


class Chronology:
    """When each event of a history happened. One that is undated or out of order goes with the one before it."""

    def __init__(self, events: Sequence[ev.Event], times: Times) -> None:
        own = [times.get(event.source or "") or _first_instant(event.date) for event in events]
        self.times = list(accumulate(own, max))
        self.days = list(accumulate((event.date or datetime.date.min for event in events), max))

    def position(self, moment: Moment) -> int:
        """The index of the first event after `moment`. Nothing precedes the start."""
        if isinstance(moment, datetime.datetime):
            return max(bisect_right(self.times, moment), 1)
        return max(bisect_right(self.days, moment), 1)

    def is_since(self, index: int, moment: Moment) -> bool:
        """Whether an event may have followed `moment`."""
        if isinstance(moment, datetime.datetime) and self.times[index] != _first_instant(self.days[index]):
            return self.times[index] >= moment
        return self.days[index] >= time_of(moment).date()


class _Slot(NamedTuple):
    position: int
    time: datetime.datetime


def woven(
    history: Sequence[ev.Event], docket: Docket, chronology: Chronology, effects: Mapping[Proposal, int]
) -> list[ev.Event]:
    """`effects` has the index of each proposal's first change, which its result must precede."""
    inserts: list[tuple[_Slot, ev.Event]] = []
    previous = _Slot(1, _EARLIEST)
    for proposal, effect in zip(docket.proposals, _limits(docket.proposals, effects), strict=True):
        placed = list(_placed(proposal, chronology, effect, previous))
        previous = placed[0][0]
        inserts += placed
    for each in docket.others:
        previous = _slot(each.moment, chronology) if each.moment else previous
        inserts.append((previous, each.event))
    waiting: dict[int, list[ev.Event]] = {}
    for slot, event in sorted(inserts, key=lambda insert: insert[0]):
        waiting.setdefault(slot.position, []).append(event)
    events: list[ev.Event] = []
    for index, event in enumerate(history):
        events += [*waiting.get(index, ()), event]
    return with_a_turn(events + waiting.get(len(history), [])) if inserts else events


def _limits(proposals: Sequence[Proposal], effects: Mapping[Proposal, int]) -> list[int | None]:
    """Undated proposals keep their order, although one revision may enter their changes in another."""
    limits, following = list[int | None](), None
    for proposal in reversed(proposals):
        effect = effects.get(proposal)
        if effect and _is_undated(proposal):
            effect = following = min(effect, following or effect)
        limits.append(effect)
    if proposals and _is_undated(proposals[0]):
        # Those before the first that has a place go with it.
        limits[-1] = limits[-1] or following
    return limits[::-1]


def _is_undated(proposal: Proposal) -> bool:
    return not proposal.made and not any(each.moment for each in proposal.sequel)


def with_a_turn(events: list[ev.Event]) -> list[ev.Event]:
    """A log with no turns is counted in days, which would pass for revisions in a game that has had none."""
    if any(isinstance(event, ev.NewTurn) for event in events):
        return events
    return [events[0], ev.NewTurn(number=0), *events[1:]]


def _placed(
    proposal: Proposal, chronology: Chronology, effect: int | None, previous: _Slot
) -> Iterator[tuple[_Slot, ev.Event]]:
    """An undated event goes with the next that has a date or an effect, and failing that with the last."""
    limit = None if effect is None else _Slot(effect, time_of(chronology.days[effect]))
    steps = [Dated(proposal.motion, proposal.made), *proposal.sequel]
    slots, following = [], limit
    for step in reversed(steps):
        following = _slot(step.moment, chronology) if step.moment else following
        slots.append(following)
    reached, decision = slots[-1] or previous, proposal.decision
    for step, slot in zip(steps, reversed(slots), strict=True):
        reached = max(reached, slot or reached)
        yield min(reached, limit or reached), _named(step.event, proposal)
        if step is decision:
            limit = None


def _named(event: ev.Event, proposal: Proposal) -> ev.Event:
    return event.model_copy(update={"motion": proposal.id}) if isinstance(event, ev.MotionEvent) else event


def _slot(moment: Moment, chronology: Chronology) -> _Slot:
    return _Slot(chronology.position(moment), time_of(moment))


def _first_instant(day: datetime.date | None) -> datetime.datetime:
    return datetime.datetime.combine(day, datetime.time.min, datetime.UTC) if day else _EARLIEST
