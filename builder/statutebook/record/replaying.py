"""Replaying a game's events, in order, into its record."""

from statutebook import events as ev
from statutebook.problems import BadInput, Problem, quoted, suggest
from statutebook.record.clock import Clock
from statutebook.record.floor import Floor
from statutebook.record.law import Law
from statutebook.record.mistakes import Impossible
from statutebook.record.model import Deal, Item, Record, natural_key
from statutebook.record.offices import Offices
from statutebook.record.table import Table, final_names


def replay(game: ev.Game) -> Record:
    """Raises BadInput with every event that cannot follow from those before it."""
    replayer = _Replayer(Record(game, names=final_names(game.events)))
    problems = []
    for order, (event, place) in enumerate(zip(game.events, game.places, strict=False)):
        try:
            replayer.play(order, place, event)
        except Impossible as impossible:
            problems.append(Problem(game.path, place, impossible.what, impossible.mend))
    if problems:
        raise BadInput(*problems)
    return replayer.finish()


class _Replayer:
    def __init__(self, record: Record) -> None:
        self.record = record
        self.clock = Clock(record)
        self.law = Law(record)
        self.table = Table(record)
        self.floor = Floor(record, self.law, self.table)
        self.offices = Offices(record, self.table)
        self.deals: dict[str, Deal] = {}

    def play(self, order: int, place: str, event: ev.Event) -> None:
        is_new_turn = self.clock.advance(event)
        item = Item(order, self.clock.turn.number, place, event, opens_turn=is_new_turn)
        if isinstance(event, ev.Start):
            self._start(item, event)
            return
        if is_new_turn:
            self.floor.begin_turn()
            self.offices.end_terms_due(item)
        if is_new_turn or event.type == "session":
            self._lapse(item)
        if isinstance(event, ev.MotionEvent):
            item.motion = self.floor.motion_of(event)
        self._apply_to_floor(item, event)
        self._apply_to_table(item, event)
        self._apply_to_play(item, event)
        self._file(item)

    def finish(self) -> Record:
        self.table.finish()
        self.record.rules.sort(key=lambda rule: natural_key(rule.number))
        return self.record

    def _start(self, item: Item, event: ev.Start) -> None:
        if item.order:
            raise Impossible("'start' is not the first event", "move it to the top, and keep only one")
        self.record.start = event
        self.table.begin(event)
        self.law.begin(item, event)

    def _lapse(self, trigger: Item) -> None:
        for rule in self.law.due_to_lapse(trigger.turn, trigger.event.type == "session"):
            expiry = ev.Expire(rule=rule.number)
            item = Item(trigger.order, trigger.turn, trigger.place, expiry, implied=True)
            self.law.apply(item, expiry)
            self._file(item)

    def _file(self, item: Item) -> None:
        self.clock.publish_opening()
        self.clock.turn.attempts[-1].append(item)
        self.record.items.append(item)
        if item.motion:
            item.motion.items.append(item)

    def _apply_to_floor(self, item: Item, event: ev.Event) -> None:
        match event:
            case ev.Move():
                self.floor.move(item, event)
            case ev.Second() | ev.Dismiss() | ev.Ballot() | ev.Result():
                self.floor.act(item, event)
            case ev.Challenge() | ev.AppealBallot() | ev.AppealResult():
                self.floor.hear(item, event)
            case ev.RuleChange():
                if isinstance(event, ev.Revert) and event.cause in (None, "appeal"):
                    item.appeal = self.floor.appeal
                self.floor.close_by_effect(item.motion)
                self.law.apply(item, event)
            case ev.Judgement():
                item.rules = tuple(dict.fromkeys(map(self.law.find, event.rules)))
                for rule in item.rules:
                    rule.judgements.append(item)

    def _apply_to_table(self, item: Item, event: ev.Event) -> None:
        match event:
            case ev.Award() | ev.Transfer() | ev.Scores():
                self.table.pay(item, event)
            case ev.Seat():
                self.table.seat(item, event)
                if event.type != "join":
                    self.offices.end_terms_of(self.record.name(event.player), item)
            case ev.Rename():
                self.table.rename(item, event)
            case ev.Election():
                self.offices.elect(item, event)
            case ev.Appoint():
                self.offices.appoint(item, event)
            case ev.Vacate():
                self.offices.vacate(item, event)

    def _apply_to_play(self, item: Item, event: ev.Event) -> None:
        match event:
            case ev.Deal():
                if event.id in self.deals:
                    raise Impossible(
                        f"there is already a deal {quoted(event.id)}", "give this one another id"
                    )
                item.deal = self.deals[event.id] = Deal(item, event)
                self.record.deals.append(item.deal)
            case ev.Disclose():
                if event.deal not in self.deals:
                    mend = suggest(event.deal, self.deals, "record the 'deal' first")
                    raise Impossible(f"there is no deal {quoted(event.deal)}", mend)
                item.deal = self.deals[event.deal]
                item.deal.disclosures.append(item)
            case ev.End() | ev.Pause(type="halt"):
                if not isinstance(self.record.ending, ev.End) or isinstance(event, ev.End):
                    self.record.ending = event
            case ev.NewTurn() | ev.Move() if not isinstance(self.record.ending, ev.End):
                self.record.ending = None
            case ev.Pause(type="resume"):
                self.record.ending = None
