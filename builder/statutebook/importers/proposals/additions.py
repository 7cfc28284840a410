"""additions.yml: events written by hand, which every import puts back in their places."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from statutebook import events as ev
from statutebook.events.parsing import Invalid, Mistake, parse_event
from statutebook.events.values import keyword
from statutebook.importers.proposals.docket import Times
from statutebook.importers.proposals.linking import number_key
from statutebook.importers.proposals.placing import Chronology, with_a_turn
from statutebook.importers.spellings import names_in, spelling_key
from statutebook.problems import BadInput, Problem, closest, quoted
from statutebook.readers.files import ADDITIONS, named, read_text
from statutebook.readers.yaml_slips import slips_in_log
from statutebook.readers.yaml_source import LinedList, YamlFile, line_of
from statutebook.record import replay

_BEFORE_THE_RESULT = (ev.Ballot, ev.Second, ev.Speech)


def with_additions(imported: Sequence[ev.Event], folder: Path, times: Times) -> list[ev.Event]:
    paths = named(sorted(folder.glob("*")), ADDITIONS, "additions.yaml")
    log = _Log(with_a_turn(list(imported)) if paths else list(imported), times)
    for path in paths:
        log.extend(path)
    return log.events


class _Log:
    def __init__(self, events: list[ev.Event], times: Times) -> None:
        self.events, self.times = events, times
        self.places = ["after the additions"] * len(events)

    def extend(self, path: Path) -> None:
        file = YamlFile(read_text(path), path)
        if (document := file.value) is None:
            return
        if not isinstance(document, LinedList):
            raise BadInput(
                Problem(str(path), "line 1", "this is not a list", "start each event with '- type:'")
            )
        problems = list(slips_in_log(file))
        for line, raw in zip(document.lines, document, strict=True):
            try:
                position, event = self._placed(raw)
            except Invalid as invalid:
                problems += [
                    Problem(str(path), f"line {line_of(raw, each.path, line)}", each.what, each.mend)
                    for each in invalid.mistakes
                ]
            else:
                self.events.insert(position, event)
                self.places.insert(position, f"line {line}")
        if problems:
            raise BadInput(*problems)
        # A mistake is reported here, against the line that the user can mend.
        replay(
            ev.Game("", ev.GameInfo(), path=str(path), events=tuple(self.events), places=tuple(self.places))
        )

    def _placed(self, raw: Any) -> tuple[int, ev.Event]:
        fields = {keyword(key): value for key, value in raw.items()} if isinstance(raw, dict) else {}
        revision = fields.pop("revision", None)
        number = fields.pop("proposal", None) or fields.pop("motion", None)
        event = parse_event(fields or raw)
        if isinstance(event, ev.Start | ev.NewTurn):
            raise Invalid(Mistake(("type",), "the import makes the start and the turns", "remove this event"))
        if isinstance(event, ev.End):
            self._check_winners(event)
        position = Chronology(self.events, self.times).position(event.date) if event.date else None
        if revision is not None:
            position = self._end_of_revision(str(revision))
        if number is None:
            return position or len(self.events), event
        motion, own = self._proposal(str(number))
        if isinstance(event, ev.MotionEvent):
            event = event.model_copy(update={"motion": motion})
        return self._within(own, event, position), event

    def _check_winners(self, end: ev.End) -> None:
        """An import has no roster, so a stranger may have won. But a name that is nearly a known one is a slip."""
        known = {*names_in(self.events), *(each.recorded_by for each in self.events if each.recorded_by)}
        for winner in end.winners:
            if spelling_key(winner) not in map(spelling_key, known) and (
                near := closest(winner, sorted(known))
            ):
                mend = f"did you mean {quoted(near)}? If not, add a 'join' for them above this event"
                raise Invalid(Mistake(("winners",), f"{quoted(winner)} is not in the record", mend))

    def _within(self, own: list[int], event: ev.Event, position: int | None) -> int:
        """`own` are the indexes of a proposal's events. A vote counts only if it precedes the result."""
        results = [index for index in own if isinstance(self.events[index], ev.Result | ev.Dismiss)]
        if results and isinstance(event, ev.Ballot if position else _BEFORE_THE_RESULT):
            return max(own[0] + 1, min(position or results[-1], results[-1]))
        if isinstance(event, ev.Result):
            return max(position or 0, own[-1] + 1)
        return max(position, own[0] + 1) if position else own[-1] + 1

    def _proposal(self, number: str) -> tuple[str, list[int]]:
        ids = (event.id for event in self.events if isinstance(event, ev.Move) and event.id)
        motion = next((each for each in ids if number_key(each) == number_key(number)), None)
        if motion is None:
            mend = "check the number, or add the 'motion' above this event"
            raise Invalid(Mistake(("proposal",), f"there is no proposal {quoted(number)}", mend))
        return motion, [
            index
            for index, event in enumerate(self.events)
            if (isinstance(event, ev.Move) and event.id == motion)
            or (isinstance(event, ev.MotionEvent) and event.motion == motion)
        ]

    def _end_of_revision(self, revision: str) -> int:
        """`revision` is its number in the archive, or a commit."""
        number, end = 0, None
        for index, event in enumerate(self.events):
            if isinstance(event, ev.NewTurn):
                number = number + 1 if event.number is None else event.number
            is_its_commit = len(revision) >= 7 and (event.source or "").startswith(revision)
            if is_its_commit and isinstance(event, ev.Start | ev.NewTurn):
                revision = str(number)
            if revision == str(number):
                end = index + 1
        if end:
            return end
        mend = "give its number as the archive shows it, or at least seven digits of its commit"
        raise Invalid(Mistake(("revision",), f"there is no revision {quoted(revision)}", mend))
