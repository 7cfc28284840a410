"""The log's sequence numbers run on without a gap or a step back."""

from collections.abc import Iterator
from itertools import groupby, pairwise

from statutebook.analysis.audit.findings import Checked, Finding, Results, Unchecked
from statutebook.events import Game
from statutebook.record import Record


def check(record: Record) -> Results:
    game = record.game
    if not game.sequence:
        yield Unchecked("no-sequence")
        return
    turns = {placed.order: placed.turn for placed in record.placed_events}
    for (before, start), (number, order) in pairwise(_numbered(game)):
        if number == before + 1:
            continue
        if number <= before or all(event.type != "gap" for event in game.events[start : order + 1]):
            facts = {"before": before, "number": number}
            yield Finding("sequence-gap", facts, turns.get(order), game.places[order], order)
    yield Checked(len(game.sequence), "sequence-numbers")


def _numbered(game: Game) -> Iterator[tuple[int, int]]:
    """Each number with the index of its event, or of the next event where its entry makes none."""
    orders = (order for order, event in enumerate(game.events) if event.seq is not None)
    entries = groupby(orders, key=lambda order: (game.events[order].seq, game.places[order]))
    firsts = (next(group) for _, group in entries)
    last = len(game.events) - 1
    order = next(firsts, last)
    for number in game.sequence if game.events else ():
        yield number, order
        if game.events[order].seq == number:
            order = next(firsts, last)
