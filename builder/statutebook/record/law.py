"""Replaying changes to the rules."""

from dataclasses import replace
from itertools import islice
from typing import Any

from statutebook import events as ev
from statutebook.problems import quoted, suggest
from statutebook.record.arrangement import Arranger
from statutebook.record.mistakes import Impossible
from statutebook.record.model import Change, Entry, PlacedEvent, Record, Rule, RuleState, undo
from statutebook.record.wording import reworded
from statutebook.text.sameness import same_wording


class Law:
    def __init__(self, record: Record) -> None:
        self.record = record
        self.by_number: dict[str, Rule] = {}
        """The latest holder of each number, former numbers included."""
        self.lapsing: dict[Rule, int | None] = {}
        """The turn at which each rule lapses; None for the next session."""
        self.arranger = Arranger(record.arrangement)
        self.displaced: Rule | None = None
        """The rule whose number another has just taken."""

    def begin(self, placed: PlacedEvent, start: ev.Start) -> None:
        self.record.arrangement.is_ordered = start.ordered or start.cited_by_position
        self.record.arrangement.is_cited_by_position = start.cited_by_position
        for rule in start.rules:
            if rule.number in self.by_number:
                raise Impossible(f"two starting rules have the number {quoted(rule.number)}", "change one")
            state = RuleState(rule.number, rule.text, **_traits(rule))
            self._add(self._new_rule(placed, rule), "enacted", state, placed, None)

    def finish(self) -> None:
        self.arranger.finish()
        self.record.rules = [entry.rule for entry, _ in self.record.arrangement.every_rule()]

    def find(self, number: str) -> Rule:
        if number not in self.by_number:
            mend = "check the number, or record the rule's enactment first"
            if not number.isdecimal():
                mend = suggest(number, self.by_number, mend)
            raise Impossible(f"there is no rule {quoted(number)}", mend)
        return self.by_number[number]

    def due_to_lapse(self, turn: int, is_session: bool) -> list[Rule]:
        is_next = is_session or not self.record.has_sessions
        due = [
            rule for rule, lapses in self.lapsing.items() if (is_next if lapses is None else lapses <= turn)
        ]
        for rule in due:
            del self.lapsing[rule]
        return [rule for rule in due if rule.state.in_force]

    def apply(self, placed: PlacedEvent, event: ev.RuleChange) -> None:
        number = _number(placed, event)
        displaced, self.displaced = self.displaced, None
        if displaced and not (isinstance(event, ev.Renumber) and number == displaced.number):
            raise Impossible(f"rule {quoted(displaced.number)} was displaced", "renumber it next")
        if isinstance(event, ev.Enact):
            placed.entry = self._enact(placed, event, number)
        elif isinstance(event, ev.Revert):
            placed.entry = self._revert(placed, event, self.find(number))
        else:
            rule = displaced or self.find(number)
            change, state = self._step(placed, event, rule.state)
            if isinstance(event, ev.Place):
                self._put(rule, placed, event)
            elif isinstance(event, ev.Reenact):
                self._bring_back(rule, placed, event)
            placed.entry = self._add(rule, change, state, placed, _cause(placed, event))
        if placed.motion and not isinstance(event, ev.Revert):
            placed.motion.changes.append(placed.entry)

    def set_out(self, placed: PlacedEvent, event: ev.Relabel | ev.Introduction) -> None:
        if isinstance(event, ev.Relabel):
            for number, label in event.labels.items():
                self.arranger.label(self.find(number), placed, label)
        else:
            self.arranger.introduce(placed, event.section, event.text, self._is_opening(placed))

    def _is_opening(self, placed: PlacedEvent) -> bool:
        """A log with no turns has no turn 0, so there an introduction opens play by following the start."""
        events = self.record.game.events
        return placed.turn == 0 or all(
            isinstance(each, ev.Start | ev.Introduction) and each.date in (None, events[0].date)
            for each in islice(events, placed.order + 1)
            if not each.is_private
        )

    def _new_rule(self, placed: PlacedEvent, source: ev.NewRule) -> Rule:
        rule = Rule()
        self._put(rule, placed, source)
        if source.label:
            self.arranger.label(rule, placed, source.label)
        return rule

    def _bring_back(self, rule: Rule, placed: PlacedEvent, event: ev.Reenact) -> None:
        self.lapsing.pop(rule, None)
        if event.parent or event.before or event.last:
            self._put(rule, placed, event)
        if event.label:
            self.arranger.label(rule, placed, event.label)

    def _put(self, rule: Rule, placed: PlacedEvent, placement: ev.Placement) -> None:
        parent, before = (self.find(each) if each else None for each in (placement.parent, placement.before))
        self.arranger.put(rule, placed, parent, before)

    def _enact(self, placed: PlacedEvent, event: ev.Enact, number: str) -> Entry:
        self._require_free(number, "amend that rule, or give the new one another number")
        traits = _traits(event)
        if placed.motion and not placed.motion.event.prose:
            moved = placed.motion.event
            traits = _given(title=moved.title, law=moved.law) | traits
        state = RuleState(number, _new_text(placed, event, None), **traits)
        if isinstance(event.lapses, int) and event.lapses <= placed.turn:
            raise Impossible("the rule would lapse before it is made", "give a later number, or 'next'")
        rule = self._new_rule(placed, event)
        if event.lapses is not None:
            self.lapsing[rule] = None if event.lapses == "next" else event.lapses
        return self._add(rule, "enacted", state, placed, _cause(placed, event))

    def _step(self, placed: PlacedEvent, event: ev.RuleChange, old: RuleState) -> tuple[Change, RuleState]:
        if isinstance(event, ev.Repeal | ev.Expire):
            ending: Change = "repealed" if isinstance(event, ev.Repeal) else "expired"
            return ending if old.in_force else "unchanged", replace(old, in_force=False)
        if isinstance(event, ev.Reenact):
            number = event.rule or old.number
            self._require_free(number, "amend it instead")
            is_reworded = event.has_wording or event.lost or _is_wording_moved(placed, number)
            text = _new_text(placed, event, old.text) if is_reworded else old.text
            return "reenacted", replace(old, number=number, in_force=True, text=text, **_traits(event))
        if not old.in_force:
            raise Impossible(f"rule {quoted(old.number)} is not in force", "record a 'reenact' first")
        if isinstance(event, ev.Amend):
            text = _new_text(placed, event, old.text)
            is_same = text == old.text if event.editorial else same_wording(text, old.text)
            return "unchanged" if is_same else "amended", replace(old, text=text)
        if isinstance(event, ev.Place):
            self.record.arrangement.is_ordered = True
            return "moved", old
        return self._relabel(event, old)

    def _relabel(self, event: ev.RuleChange, old: RuleState) -> tuple[Change, RuleState]:
        change: Change
        if isinstance(event, ev.Transmute):
            mutable = old.mutable is False if event.mutable is None else event.mutable
            change, new = "transmuted", replace(old, mutable=mutable)
        elif isinstance(event, ev.Renumber):
            if event.displaces and event.to != old.number:
                self.displaced = self._holder(event.to)
            elif event.to != old.number:
                self._require_free(event.to, "repeal or renumber that rule first")
            change, new = "renumbered", replace(old, number=event.to)
        elif isinstance(event, ev.Retitle):
            change, new = "retitled", replace(old, title=event.title)
            if event.title is None:
                return change, new
        else:
            assert isinstance(event, ev.Reclassify)
            traits = _given(power=event.power, section=event.section, law=event.law)
            change, new = "reclassified", replace(old, **traits)
            new = replace(new, section=new.section or None)
            if not traits:
                return change, new
        return change if new != old else "unchanged", new

    def _revert(self, placed: PlacedEvent, event: ev.Revert, rule: Rule) -> Entry:
        undone = _undone(placed, rule, event.void)
        state, before = undo(undone, rule.state), undone[0].previous
        if event.text is None and state.text is None and rule.state.text and before and before.state.text:
            raise Impossible(
                "the rule was reworded again after the change undone", "give the 'text' that results"
            )
        state = replace(state, **_given(text=event.text, mutable=event.mutable, in_force=event.in_force))
        if state.in_force and self.by_number.get(state.number) is not rule:
            self._require_free(state.number, "repeal or renumber that rule first")
        entry = self._add(
            rule, "reverted", state, placed, event.cause or ("appeal" if placed.appeal else "unknown")
        )
        entry.undoes = undone
        for each in undone:
            each.undone_by = entry
        if placed.appeal:
            placed.appeal.reversals.append(entry)
        return entry

    def _holder(self, number: str) -> Rule | None:
        holder = self.by_number.get(number)
        return holder if holder and holder.state.in_force and holder.number == number else None

    def _require_free(self, number: str, mend: str) -> None:
        if self._holder(number):
            raise Impossible(f"rule {quoted(number)} is already in force", mend)

    def _add(
        self, rule: Rule, change: Change, state: RuleState, placed: PlacedEvent, cause: ev.Cause | None
    ) -> Entry:
        entry = Entry(rule, len(rule.history) + 1, change, state, placed, cause)
        if isinstance(event := placed.event, ev.RuleChange):
            motion = placed.motion
            # A reversal is the appeal's doing, not the mover's.
            mover = motion.by if motion and change != "reverted" else None
            entry.by = self.record.name(event.by) if event.by else mover
            entry.proposal = event.proposal or (motion.id if motion else None)
        rule.history.append(entry)
        self.record.entries.append(entry)
        if state.in_force:
            self.by_number[state.number] = rule
        return entry


def _given(**fields: Any) -> dict[str, Any]:
    return {name: value for name, value in fields.items() if value is not None}


def _traits(source: ev.RuleTraits) -> dict[str, Any]:
    return _given(**{name: getattr(source, name) for name in ev.RuleTraits.model_fields})


def _number(placed: PlacedEvent, event: ev.RuleChange) -> str:
    if event.rule:
        return event.rule
    if motion := placed.motion:
        numbers = list(motion.targets) or [entry.state.number for entry in motion.changes]
        if len(numbers) == 1:
            return numbers[0]
        if isinstance(event, ev.Enact) and motion.id and not numbers:
            return motion.id
    raise Impossible("it is not clear which rule changes", "add 'rule' with its number")


def _new_text(placed: PlacedEvent, event: ev.Rewording, current: str | None) -> str | None:
    if event.lost:
        return None
    if event.has_wording:
        return reworded(event, current)
    if placed.motion and placed.motion.event.has_wording:
        return reworded(placed.motion.event, current)
    raise Impossible("the new wording is not given", "add 'text', or 'lost: true' if it is not known")


def _is_wording_moved(placed: PlacedEvent, number: str) -> bool:
    """Whether the event's motion gives words for this one rule."""
    motion = placed.motion
    if not motion or not motion.event.has_wording:
        return False
    return set(motion.targets) == {number} or (not motion.targets and motion.kind == "reenact")


def _cause(placed: PlacedEvent, event: ev.RuleChange) -> ev.Cause:
    if event.cause:
        return event.cause
    if isinstance(event, ev.Expire):
        return "expiry"
    return "motion" if placed.motion or event.proposal or event.proposal_title else "unknown"


def _undone(placed: PlacedEvent, rule: Rule, is_void: bool) -> tuple[Entry, ...]:
    """The disputed motion's changes to the rule, or else the last change that still stands."""
    standing = [
        entry for entry in rule.history if entry.cause and entry.change != "reverted" and not entry.overturned
    ]
    if is_void:
        if rule.history[0] not in standing:
            raise Impossible(f"rule {quoted(rule.number)} has no enactment to undo", "remove 'void'")
        return tuple(standing)
    own = [entry for entry in standing if placed.motion and entry.motion is placed.motion]
    if own:
        return tuple(own)
    if not standing:
        raise Impossible(f"rule {quoted(rule.number)} has no change to undo", "check the number")
    latest = standing[-1]
    return tuple(
        entry for entry in standing if entry is latest or (latest.motion and entry.motion is latest.motion)
    )
