"""Announced balances agree with the ledger, and nobody pays with what they do not have."""

from collections.abc import Iterator

from statutebook import events as ev
from statutebook.analysis.audit.findings import Checked, Finding, Results, Unchecked
from statutebook.events import Number
from statutebook.record import PlacedEvent, Record

Account = tuple[str, str]
"""A currency, in folded case, and a player."""


def check(record: Record) -> Results:
    books = _Books(record)
    for placed in record.placed_events:
        if placed.movements or isinstance(placed.event, ev.Scores):
            yield from books.post(placed)
        elif isinstance(placed.event, ev.Statement):
            yield from books.compare(placed, placed.event)
        elif placed.event.type == "gap":
            books.known_since_gap = set()
    yield Checked(books.compared, "balances")
    if books.uncompared:
        yield Unchecked("balances-after-gap", books.uncompared)
    if any(ledger.movements for ledger in record.ledgers.values()):
        yield Unchecked("awards")


class _Books:
    def __init__(self, record: Record) -> None:
        self.name = record.name
        self.balances: dict[Account, Number] = {
            (currency.casefold(), player): amount
            for currency, ledger in record.ledgers.items()
            for player, amount in ledger.opening.items()
        }
        self.drift: dict[Account, Number] = {}
        """How far the last announcement was off, so that one missed payment is reported once."""
        self.known_since_gap: set[Account] | None = None
        self.compared = self.uncompared = 0

    def post(self, placed: PlacedEvent) -> Iterator[Finding]:
        event = placed.event
        for movement in placed.movements:
            account = movement.currency.casefold(), movement.player
            self.balances[account] = movement.balance
            left = movement.balance + self.drift.get(account, 0)
            if isinstance(event, ev.Transfer) and movement.delta < 0 and left < 0 and self._is_known(account):
                yield Finding.at(placed, "overdraft", movement=movement, held=left + event.amount)
        if isinstance(event, ev.Scores):
            for player in event.balances:
                self._settle((event.currency.casefold(), self.name(player)), 0)

    def compare(self, placed: PlacedEvent, statement: ev.Statement) -> Iterator[Finding]:
        for player, stated in statement.balances.items():
            account = statement.currency.casefold(), self.name(player)
            held = self.balances.get(account, 0)
            if not self._is_known(account):
                self.uncompared += 1
            else:
                self.compared += 1
                if stated - held not in (0, self.drift.get(account, 0)):
                    yield Finding.at(
                        placed,
                        "balance-mismatch",
                        player=self.name(player),
                        currency=statement.currency,
                        stated=stated,
                        held=held,
                    )
            self._settle(account, stated - held)

    def _is_known(self, account: Account) -> bool:
        return self.known_since_gap is None or account in self.known_since_gap

    def _settle(self, account: Account, drift: Number) -> None:
        self.drift[account] = drift
        if self.known_since_gap is not None:
            self.known_since_gap.add(account)
