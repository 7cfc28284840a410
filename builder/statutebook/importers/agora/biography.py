"""One rule's events, from its enactment to the present."""

import datetime
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import takewhile
from typing import Any

from statutebook import events as ev
from statutebook.events.values import MAX_NAME, long_date
from statutebook.importers.agora.agents import cause_of
from statutebook.importers.agora.entries import RecordedEntry, When, phrase
from statutebook.importers.agora.joining import Join, Sighting, join
from statutebook.importers.agora.source import Dossier, RulesetFiles
from statutebook.importers.messages import Message, read_message
from statutebook.importers.settings import Settings
from statutebook.importers.sources.git.repository import Commit
from statutebook.rulebooks.captions import amount
from statutebook.text.sameness import same_wording, wording_key

_BIRTHS = ("initial", "enactment", "reenactment")
_ENDINGS = ("repeal", "authority-vanished")
_KINDS = {
    "text": (*_BIRTHS, "amendment", "infection-amendment"),
    "title": (*_BIRTHS, "retitling"),
    "power": (*_BIRTHS, "power-change", "mutation"),
}
_STATED = {"text": (), "title": ("new-title", "new-name"), "power": ("power", "new-power", "new-mi", "mi")}
_STATED_BEFORE = {"text": (), "title": ("old-title", "old-name"), "power": ("old-power", "old-mi")}
_STRUCK = "The Rulekeepor later struck this change from the rule’s recorded history"


@dataclass(frozen=True, slots=True)
class LifeEvent:
    day: datetime.date
    """Its place in time, even where the event's own date is unknown or out of order."""
    event: ev.Event
    is_initial: bool = False


class Biography:
    def __init__(self, dossier: Dossier, source: RulesetFiles, settings: Settings) -> None:
        self.dossier, self.source, self.settings = dossier, source, settings
        self.latest = dossier.versions[-1]
        self.entries = _completed(dossier)
        self.days = _days(self.entries, dossier.versions[0].commit)
        self.joins: dict[str, Join] = {
            "text": join(self.entries, dossier.versions, _KINDS["text"], lambda each: wording_key(each.text)),
            "title": join(self.entries, dossier.versions, _KINDS["title"], lambda each: each.title),
            "power": join(self.entries, dossier.versions, _KINDS["power"], lambda each: each.power),
        }
        self.number = _label(self.entries[0], "id") or self._number_after(0)
        self.in_force = False
        self.state: dict[str, Any] = dict.fromkeys(_KINDS)
        self.pending: list[tuple[str, Sighting]] = []
        """Changes that git shows and the recorded history does not, waiting for their place."""
        self.disagreements: list[str] = []
        """The entries whose commits name other proposals."""

    def steps(self) -> list[LifeEvent]:
        steps: list[LifeEvent] = []
        for index, (entry, day) in enumerate(zip(self.entries, self.days, strict=True)):
            if steps:
                steps.extend(self._corrections(steps[-1].day, entry, day))
            is_initial = not index and entry.kind == "initial"
            steps.extend(LifeEvent(day, event, is_initial) for event in self._events(index, entry))
            if self.in_force and self.number != (number := self._number_after(index)):
                steps.append(LifeEvent(day, self._unrecorded_renumbering(number)))
            self._note_unexplained(index)
        steps.extend(self._corrections(steps[-1].day, None, datetime.date.max))
        if (commit := _voiding(self.dossier)) and not steps[0].is_initial:
            day = max(commit.date or steps[-1].day, steps[-1].day)
            fields = self._provenance(commit) | self._undoing(commit)
            steps.append(LifeEvent(day, ev.Revert(rule=self.number, void=True, date=day, **fields)))
        return _with_struck_changes_undone(steps)

    def _undoing(self, commit: Commit) -> dict[str, Any]:
        reason = f"The Rulekeepor struck the rule from the record; the commit says “{self._message(commit).summary}”"
        return {"cause": "judgement", "authority": _case_named(commit), "reason": reason}

    def _number_after(self, index: int) -> str:
        """The number that the next renumbering starts from, or else the rule's last."""
        later = (entry for entry in self.entries[index + 1 :] if entry.kind == "renumbering")
        return next(filter(None, (_label(entry, "old-id", "oldid") for entry in later)), self.dossier.number)

    def _events(self, index: int, entry: RecordedEntry) -> Iterator[ev.Event]:
        fields = self._origin(index, entry)
        values = {
            aspect: self._value(aspect, index) for aspect, kinds in _KINDS.items() if entry.kind in kinds
        }
        if entry.kind == "reenactment" and "unchanged" in entry.change:
            values["text"] = values["text"] or self.state["text"]
        self.state |= values
        lost = values.get("text") is None
        if entry.kind in _BIRTHS and not self.in_force:
            self.in_force = True
            yield (ev.Reenact if index else ev.Enact)(
                lost=lost, section=self.dossier.category, **values, **fields
            )
        elif not self.in_force:
            text = f"Rule {self.number}, while not in force: {_description(entry)}"
            yield ev.Note(text=text, date=fields["date"], date_note=fields["date_note"])
        elif "text" in values:
            yield ev.Amend(text=values["text"], lost=lost, **fields)
        elif entry.kind in _ENDINGS:
            self.in_force = False
            yield (ev.Repeal if entry.kind == "repeal" else ev.Expire)(**fields)
        elif entry.kind == "retitling":
            yield ev.Retitle(title=values["title"], **fields)
        elif entry.kind == "renumbering":
            self.number = _label(entry, "new-id", "newid") or self._number_after(index)
            yield ev.Renumber(to=self.number, **fields)
        else:
            is_plain = entry.kind == "power-change" and values["power"] is not None
            reason = "; ".join(
                filter(None, [None if is_plain else _description(entry), fields.get("reason")])
            )
            yield ev.Reclassify(power=values.get("power"), **fields | {"reason": reason or None})

    def _origin(self, index: int, entry: RecordedEntry) -> dict[str, Any]:
        stated, day = entry.when.date, self.days[index]
        note = f"recorded as {long_date(stated)}" if stated and stated != day else entry.when.note
        fields = {"rule": self.number, "date": day if stated else None, "date_note": note}
        sightings = (each.explained.get(index) for each in self.joins.values())
        if commit := entry.commit or next((each.commit for each in sightings if each), None):
            fields |= self._provenance(commit)
        if entry.commit:
            return fields | self._unrecorded_cause(entry.commit)
        cause = cause_of(entry.agent, self.source, self.settings)
        named = self.source.proposals_in(commit) if commit else set()
        if commit and named and cause.get("proposal") not in named:
            summary = self._message(commit).summary
            doubt = f"This is from the rule’s recorded history; the commit disagrees, and says “{summary}”"
            cause["reason"] = ". ".join(filter(None, [doubt, cause.get("reason")]))
            self.disagreements.append(f"{commit.id[:7]}  rule {self.number}")
        return fields | cause

    def _value(self, aspect: str, index: int) -> Any:
        """What an entry left the aspect as: by its own word, by git's, or by the word of the next change."""
        following = next((each for each in self.entries[index + 1 :] if each.kind in _KINDS[aspect]), None)
        stated = _label(self.entries[index], *_STATED[aspect])
        if not stated and (sighting := self.joins[aspect].explained.get(index)):
            return self._seen(aspect, sighting)
        if not stated and following:
            stated = _label(following, *_STATED_BEFORE[aspect])
        return amount(stated) if aspect == "power" else stated

    def _seen(self, aspect: str, sighting: Sighting) -> Any:
        value = getattr(sighting.version, aspect)
        return f"```\n{value}\n```" if aspect == "text" and self.latest.is_picture else value

    def _note_unexplained(self, index: int) -> None:
        for aspect, joined in self.joins.items():
            # The explained value is among them because it may differ from what the entry states.
            sightings = [joined.explained.get(index), *joined.unexplained.get(index, ())]
            self.pending.extend((aspect, sighting) for sighting in sightings if sighting)

    def _corrections(
        self, earliest: datetime.date, entry: RecordedEntry | None, latest: datetime.date
    ) -> Iterator[LifeEvent]:
        """The pending changes that came before `entry`, by their dates or because it supersedes them."""
        waiting, self.pending = sorted(self.pending, key=lambda each: each[1].commit.date or earliest), []
        for aspect, sighting in waiting:
            seen, value = sighting.commit.date or earliest, self._seen(aspect, sighting)
            if entry and seen >= latest and entry.kind not in (*_KINDS[aspect], *_ENDINGS):
                self.pending.append((aspect, sighting))
            elif self.in_force and value is not None and value != self.state[aspect]:
                self.state[aspect] = value
                if sighting.struck:
                    seen = sighting.struck.when.date or seen
                day = min(max(seen, earliest), latest)
                note = None if day == seen else f"recorded on {long_date(seen)}"
                fields = {"rule": self.number, "date": day, "date_note": note, aspect: value}
                kind = {"text": ev.Amend, "title": ev.Retitle, "power": ev.Reclassify}[aspect]
                if sighting.struck:
                    cause = cause_of(sighting.struck.agent, self.source, self.settings) | {"reason": _STRUCK}
                else:
                    cause = self._unrecorded_cause(sighting.commit, "correction")
                yield LifeEvent(day, kind(**fields, **self._provenance(sighting.commit), **cause))

    def _unrecorded_cause(self, commit: Commit, otherwise: ev.Cause | None = None) -> dict[str, Any]:
        message = self._message(commit)
        reason = f"Not in the rule’s recorded history; the commit says “{message.summary}”"
        if message.proposal:
            return cause_of({"proposal": message.proposal}, self.source, self.settings) | {"reason": reason}
        return {"cause": otherwise, "reason": reason}

    def _message(self, commit: Commit) -> Message:
        """It stands as the reason for a change, and may say whose that was, so it goes by today's names."""
        message = read_message(commit, [self.number])
        return replace(message, summary=self.settings.people.replaced(message.summary))

    def _provenance(self, commit: Commit) -> dict[str, Any]:
        return {"source": commit.id, "recorded_by": self.settings.name(commit.clerk)}

    def _unrecorded_renumbering(self, number: str) -> ev.Event:
        was, self.number = self.number, number
        reason = "The recorded history does not say when, or by what steps, the rule came to this number"
        return ev.Renumber(rule=was, to=number, date_note="date unknown", reason=reason)


def _case_named(commit: Commit) -> str | None:
    match = re.search(r"(?i)\bCFJs? ?(\d+)", commit.message.partition("\n")[0])
    return f"CFJ {match[1]}" if match else None


def _voiding(dossier: Dossier) -> Commit | None:
    """Returns the commit that commented the whole rule out because of a judgement."""
    struck = list(takewhile(lambda version: version.is_struck_out, reversed(dossier.versions)))
    return struck[-1].commit if struck and not dossier.in_force and _case_named(struck[-1].commit) else None


def _with_struck_changes_undone(steps: list[LifeEvent]) -> list[LifeEvent]:
    """A correction that takes out the words of a struck amendment undoes it, and is no amendment of its own."""
    texts: list[str | None] = []
    for index, step in enumerate(steps):
        event, before = step.event, steps[index - 1].event
        if not isinstance(event, ev.Rewording):
            continue
        is_after_struck = isinstance(before, ev.Amend) and before.reason == _STRUCK and len(texts) > 1
        if is_after_struck and event.cause == "correction" and same_wording(event.text, texts[-2]):
            fields = event.model_dump(include=set(ev.Revert.model_fields) - {"type"})
            steps[index] = replace(step, event=ev.Revert(**fields))
        texts.append(event.text)
    return steps


def _completed(dossier: Dossier) -> list[RecordedEntry]:
    """The recorded history, with the beginning and the end that git shows and it lacks."""
    entries = list(dossier.versions[-1].entries)
    if not entries or entries[0].kind not in _BIRTHS:
        entries.insert(0, RecordedEntry("enactment", When(None, "date unknown")))
    last = next(entry for entry in reversed(entries) if entry.kind in (*_BIRTHS, *_ENDINGS))
    if dossier.in_force == (last.kind in _ENDINGS) and not _voiding(dossier):
        commit = dossier.dropped or dossier.versions[-1].commit
        entry = RecordedEntry("reenactment", When(commit.date), {"unchanged": "true"}, commit=commit)
        entries.append(entry if dossier.in_force else replace(entry, kind="repeal"))
    return entries


def _days(entries: list[RecordedEntry], first_seen: Commit) -> list[datetime.date]:
    """The entries are in order even where their dates are not."""
    day = next(filter(None, [*(entry.when.date for entry in entries), first_seen.date]), datetime.date.min)
    return [day := max(day, entry.when.date or day) for entry in entries]


def _label(entry: RecordedEntry, *keys: str) -> str | None:
    return next((label[:MAX_NAME] for key in keys if (label := phrase(entry.change.get(key)))), None)


def _description(entry: RecordedEntry) -> str:
    if entry.kind == "committee-assignment":
        return f"Assigned to the {_label(entry, 'committee') or 'care of a committee'}"
    if entry.kind == "mutation":
        old, new = (_label(entry, key) or "an unknown value" for key in ("old-mi", "new-mi"))
        return f"Mutability index changed from {old} to {new}"
    return entry.kind.replace("-", " ").capitalize()
