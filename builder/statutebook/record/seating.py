"""Replaying who is seated, and what each holds in each currency."""

from collections.abc import Mapping

from statutebook import events as ev
from statutebook.events import Number
from statutebook.events.values import simplest
from statutebook.problems import quoted, suggest
from statutebook.record.mistakes import Impossible
from statutebook.record.model import Ledger, Movement, PlacedEvent, Player, Record

FINEST = 10**100


def final_names(events: tuple[ev.Event, ...]) -> dict[str, str]:
    """Each name that was given up, and the name that its bearer took last."""
    names: dict[str, str] = {}
    for event in reversed(events):
        if isinstance(event, ev.Rename):
            names.setdefault(event.to, event.to)
            names.setdefault(event.player, names[event.to])
    return {name: final for name, final in names.items() if name != final}


def _votes(name: str, event: ev.Event) -> bool:
    if isinstance(event, ev.Ballot):
        return event.by == name
    return isinstance(event, ev.Result) and name in (event.votes or ())


class Seating:
    def __init__(self, record: Record) -> None:
        self.record = record
        self.seated: dict[str, None] = {}
        if (judge := record.game.info.judge) and not any(_votes(judge, each) for each in record.game.events):
            record.officials.add(record.name(judge))

    def begin(self, start: ev.Start) -> None:
        for name in start.players:
            self._join(name, 0)
        self.record.officials.update(set(map(self.record.name, start.officials)) - self.seated.keys())
        if start.scores is not None:
            ledger = self._ledger(ev.POINTS)
            ledger.opening = {self.player(name).name: score for name, score in start.scores.items()}
            ledger.balances.update(ledger.opening)

    def finish(self) -> None:
        for name in self.record.officials:
            self.record.players.pop(name, None)
        for written, meta in self.record.game.info.seats.items():
            if player := self.record.players.get(self.record.name(written)):
                player.meta = player.meta | meta
        if points := self.record.ledgers.get(ev.POINTS):
            points.balances = dict.fromkeys(self.record.players, 0) | points.balances

    def player(self, written: str) -> Player:
        """The player of that name; in a log without a roster, acting makes one a player."""
        name = self.record.name(written)
        if name not in self.record.players:
            models = self.record.game.info.models
            self.record.players[name] = Player(name, model=models.get(name) or models.get(written))
        return self.record.players[name]

    def seat(self, placed: PlacedEvent, event: ev.Seat) -> None:
        if event.type == "join":
            self._join(event.player, placed.turn)
            return
        player = self.player(event.player)
        if player.left is not None:
            raise Impossible(f"{quoted(event.player)} has already left", "remove one of the two events")
        self.seated.pop(player.name, None)
        player.left, player.forfeited = placed.turn, event.type == "forfeit"

    def rename(self, placed: PlacedEvent, event: ev.Rename) -> None:
        player = self.player(event.player)
        if self.record.name(event.to) != player.name:
            raise Impossible(f"two players would share the name {quoted(event.to)}", "tell them apart")
        self.record.renamings.append((placed.order, event.player))
        if event.player != player.name and event.player not in player.former_names:
            player.former_names.append(event.player)

    def weights(self, stated: Mapping[str, Number] | None, currency: str | None) -> dict[str, Number] | None:
        if currency is None:
            return {self.record.name(name): weight for name, weight in stated.items()} if stated else None
        ledger = self._known_ledger(currency)
        if ledger is None:
            mend = suggest(currency, self.record.ledgers, "record its 'scores' or an 'award' first")
            raise Impossible(f"nobody holds the currency {quoted(currency)} yet", mend)
        held = dict.fromkeys(self.seated, 0) | ledger.balances
        return {name: max(balance, 0) for name, balance in held.items()} | (self.weights(stated, None) or {})

    def seats(self, weights: Mapping[str, Number] | None) -> dict[str, Number]:
        return {name: (weights or {}).get(name, 1) for name in self.seated}

    def pay(self, placed: PlacedEvent, event: ev.Award | ev.Transfer | ev.Scores) -> None:
        ledger = self._ledger(event.currency)
        if isinstance(event, ev.Award):
            deltas = [(name, event.amount) for name in event.to]
        elif isinstance(event, ev.Transfer):
            deltas = [(event.from_, -event.amount), (event.to, event.amount)]
        else:
            deltas = [
                (name, balance - ledger.balances.get(self.record.name(name), 0))
                for name, balance in event.balances.items()
            ]
        movements = []
        for written, delta in deltas:
            name = self.player(written).name
            ledger.balances[name] = simplest(ledger.balances.get(name, 0) + delta)
            if ledger.balances[name].denominator > FINEST:
                raise Impossible("the balance becomes too fine a fraction", "round the amounts")
            if delta:
                movements.append(
                    Movement(placed, ledger.currency, name, simplest(delta), ledger.balances[name])
                )
        placed.movements = tuple(movements)
        ledger.movements.extend(movements)

    def _join(self, written: str, turn: int) -> None:
        name = self.record.name(written)
        is_new = name not in self.record.players or name in self.record.officials
        player = self.player(written)
        if player.name in self.seated:
            what = f"{quoted(written)} is already seated, under this name or another"
            raise Impossible(what, "give each player a name that no other ever has")
        if is_new:
            player.joined = turn
        player.left, player.forfeited = None, False
        self.seated[player.name] = None
        self.record.officials.discard(player.name)

    def _known_ledger(self, currency: str) -> Ledger | None:
        ledgers = self.record.ledgers.values()
        return next((ledger for ledger in ledgers if ledger.currency.casefold() == currency.casefold()), None)

    def _ledger(self, currency: str) -> Ledger:
        name = ev.POINTS if currency.casefold() == ev.POINTS else currency
        return self._known_ledger(name) or self.record.ledgers.setdefault(name, Ledger(name))
