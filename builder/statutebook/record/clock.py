"""Grouping events into turns, whether or not the game has any."""

import datetime

from statutebook import events as ev
from statutebook.record.mistakes import Impossible
from statutebook.record.model import Record, Turn


class Clock:
    """Counts by turn events where the log has them, else by dates, else by motions.

    In a log with both turns and sessions, a session is something that happens in a turn. A private event begins no
    turn, so that the turns are the same whether or not it is published.
    """

    def __init__(self, record: Record) -> None:
        self.record = record
        self.turn = Turn(0)
        self.latest_date: datetime.date | None = None
        events = [
            event for event in record.game.events if not (isinstance(event, ev.Start) or event.is_private)
        ]
        if stated := {event.type for event in events if isinstance(event, ev.NewTurn)}:
            self.unit: str = "turn" if "turn" in stated else "session"
        elif any(event.date for event in events):
            self.unit = "day"
        else:
            self.unit = "motion" if any(isinstance(event, ev.Move) for event in events) else "entry"
        record.period = record.game.info.period or self.unit

    def advance(self, event: ev.Event) -> bool:
        """Move on if `event` begins a turn or a further attempt at one, and say whether it did."""
        if isinstance(event, ev.NewTurn) and event.type == self.unit:
            self._begin_stated(event)
        elif self._implies_turn(event):
            self._begin(Turn(self.turn.number + 1, date=event.date, date_note=event.date_note))
        else:
            return False
        return True

    def check_date(self, event: ev.Event) -> None:
        """Where days stand for turns, a step back in time would make a day twice."""
        if self.unit != "day" or event.date is None or isinstance(event, ev.Start) or event.is_private:
            return
        before, self.latest_date = self.latest_date, event.date
        if before and event.date < before:
            mend = "put the events in order, or give a late entry's date as its 'date_note'"
            raise Impossible(f"the date {event.date} comes after {before}", mend)

    def publish_opening(self) -> None:
        """Turn 0 joins the record once something happens in it."""
        if not self.record.turns:
            self.record.turns.append(self.turn)

    def _implies_turn(self, event: ev.Event) -> bool:
        if isinstance(event, ev.Start) or event.is_private:
            return False
        if self.unit == "day":
            return event.date is not None and event.date != self.turn.date
        return self.unit == "entry" or (self.unit == "motion" and isinstance(event, ev.Move))

    def _begin_stated(self, event: ev.NewTurn) -> None:
        current = self.turn.number
        number = current + 1 if event.number is None else event.number
        if number < current:
            raise Impossible(f"{event.type} {number} comes after {event.type} {current}", "put them in order")
        if number == current and self.record.turns:
            self.turn.attempts.append([])
        else:
            player = self.record.name(event.player) if event.player else None
            self._begin(Turn(number, player, event.title, event.date, event.date_note))

    def _begin(self, turn: Turn) -> None:
        self.turn = turn
        self.record.turns.append(turn)
