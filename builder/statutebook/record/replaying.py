"""Replaying a game's events, in order, into its record."""

from functools import cached_property
from typing import TYPE_CHECKING

from statutebook import events as ev
from statutebook.problems import BadInput, Problem, quoted, stop_if_hopeless, suggest
from statutebook.record.choices import choose
from statutebook.record.clock import Clock
from statutebook.record.floor import Floor
from statutebook.record.law import Law
from statutebook.record.mistakes import Impossible
from statutebook.record.model import DealHistory, PlacedEvent, Record
from statutebook.record.offices import Offices
from statutebook.record.seating import Seating, final_names

if TYPE_CHECKING:
    from statutebook.record.rulesets import Rulesets


def replay(game: ev.Game) -> Record:
    """Raises BadInput with every event that cannot follow from those before it."""
    replayer = Replayer(game)
    problems = []
    for order, (event, place) in enumerate(zip(game.events, game.places, strict=False)):
        try:
            replayer.play(order, place, event)
        except Impossible as impossible:
            problems.append(Problem(game.path, place, impossible.what, impossible.mend))
            stop_if_hopeless(problems, game.path)
    if problems:
        raise BadInput(*problems)
    return replayer.finish()


class Replayer:
    def __init__(self, game: ev.Game) -> None:
        self.record = record = Record(game, names=final_names(game.events))
        self.clock = Clock(record)
        self.law = Law(record)
        self.seating = Seating(record)
        self.floor = Floor(record, self.law, self.seating)
        self.offices = Offices(record, self.seating)
        self.deals: dict[str, DealHistory] = {}
        self.private_events = 0

    @cached_property
    def rulesets(self) -> "Rulesets":
        from statutebook.record.rulesets import Rulesets  # Slow to import, and most logs have none.

        return Rulesets(self.record, self.law)

    def play(self, order: int, place: str, event: ev.Event) -> None:
        self.private_events += event.is_private
        anchor = f"p{self.private_events}" if event.is_private else f"e{order - self.private_events}"
        self.record.anchors.append(anchor)
        if isinstance(event, ev.Ruleset) and self.rulesets.opens_play():
            self.rulesets.begin(order, place, event)
            return
        is_new_turn = self.clock.advance(event)
        placed = PlacedEvent(order, self.clock.turn.number, place, event, anchor, opens_turn=is_new_turn)
        if isinstance(event, ev.Start):
            self._start(placed, event)
            return
        if is_new_turn:
            self.floor.begin_turn()
            self.offices.end_terms_due(placed)
        if is_new_turn or event.type == "session":
            self._lapse(placed)
        if isinstance(event, ev.MotionEvent):
            placed.motion = self.floor.motion_of(event)
        for each in self.rulesets.changes(placed, event) if isinstance(event, ev.Ruleset) else (placed,):
            self._apply(each, each.event)
            self._file(each)
        self.clock.check_date(event)  # Last, so that what follows can still build on the event.

    def finish(self) -> Record:
        self.floor.finish()
        self.seating.finish()
        self.law.finish()
        return self.record

    def _start(self, placed: PlacedEvent, event: ev.Start) -> None:
        if placed.order:
            raise Impossible("'start' is not the first event", "move it to the top, and keep only one")
        self.record.start = event
        self.seating.begin(event)
        self.law.begin(placed, event)

    def _lapse(self, trigger: PlacedEvent) -> None:
        for rule in self.law.due_to_lapse(trigger.turn, trigger.event.type == "session"):
            expiry = ev.Expire(rule=rule.number)
            placed = PlacedEvent(trigger.order, trigger.turn, trigger.place, expiry, implied=True)
            self.law.apply(placed, expiry)
            self._file(placed)

    def _file(self, placed: PlacedEvent) -> None:
        self.clock.publish_opening()
        self.clock.turn.attempts[-1].append(placed)
        self.record.placed_events.append(placed)
        if placed.motion:
            placed.motion.placed_events.append(placed)

    def _apply(self, placed: PlacedEvent, event: ev.Event) -> None:
        if not isinstance(event, ev.Speech):  # Half of most logs, and it changes nothing.
            self._apply_to_floor(placed, event)
            self._apply_to_seating(placed, event)
            self._apply_to_play(placed, event)

    def _apply_to_floor(self, placed: PlacedEvent, event: ev.Event) -> None:
        match event:
            case ev.Move():
                self.floor.move(placed, event)
            case ev.Second() | ev.Dismiss() | ev.Ballot() | ev.Result():
                self.floor.act(placed, event)
            case ev.Choice():
                choose(self.floor, placed, event)
            case ev.Challenge() | ev.AppealBallot() | ev.AppealResult():
                self.floor.hear(placed, event)
            case ev.RuleChange():
                if isinstance(event, ev.Revert) and event.cause in (None, "appeal"):
                    placed.appeal = self.floor.appeal
                self.floor.close_by_effect(placed.motion)
                self.law.apply(placed, event)
            case ev.Relabel() | ev.Introduction():
                self.law.set_out(placed, event)
            case ev.Judgement():
                self.floor.judge(placed, event)

    def _apply_to_seating(self, placed: PlacedEvent, event: ev.Event) -> None:
        match event:
            case ev.Award() | ev.Transfer() | ev.Scores():
                self.seating.pay(placed, event)
            case ev.Seat():
                self.seating.seat(placed, event)
                if event.type != "join":
                    self.offices.end_terms_of(self.record.name(event.player), placed)
            case ev.Rename():
                self.seating.rename(placed, event)
            case ev.Election():
                self.offices.elect(placed, event)
            case ev.Appoint():
                self.offices.appoint(placed, event)
            case ev.Vacate():
                self.offices.vacate(placed, event)

    def _apply_to_play(self, placed: PlacedEvent, event: ev.Event) -> None:
        match event:
            case ev.Deal():
                if event.id in self.deals:
                    raise Impossible(
                        f"there is already a deal {quoted(event.id)}", "give this one another id"
                    )
                placed.deal = self.deals[event.id] = DealHistory(placed, event)
                self.record.deals.append(placed.deal)
            case ev.Disclose():
                if event.deal not in self.deals:
                    mend = suggest(event.deal, self.deals, "record the 'deal' first")
                    raise Impossible(f"there is no deal {quoted(event.deal)}", mend)
                placed.deal = self.deals[event.deal]
                placed.deal.disclosures.append(placed)
            case ev.End() | ev.Pause(type="halt"):
                if not isinstance(self.record.ending, ev.End) or isinstance(event, ev.End):
                    self.record.ending = event
            case ev.NewTurn() | ev.Move() if not isinstance(self.record.ending, ev.End):
                self.record.ending = None
            case ev.Pause(type="resume"):
                self.record.ending = None
