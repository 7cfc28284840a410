"""The data from which the browser shows the law at any moment: an index of every rule's history, and the volumes."""

import datetime
import html
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import chain
from typing import Any

from statutebook import events as ev
from statutebook.analysis.statuses import change_status
from statutebook.pages.game.context import GameContext
from statutebook.pages.game.volumes import FOLDER, Library
from statutebook.pages.naming import rule_head
from statutebook.pages.packing import packed
from statutebook.pages.views import DataFile
from statutebook.record import Entry, PlacedEvent, Record, Rule

INDEX = f"{FOLDER}/index.bin"


def law_data_tasks(game: GameContext) -> Iterator[tuple[str, Callable[[], Iterable[DataFile]]]]:
    """Each file's name in the game's folder, with what makes it."""
    library = Library(game)
    yield INDEX, partial(_index, game, library)
    for volume in chain.from_iterable(library.shelves):
        yield f"{FOLDER}/{volume.file}", partial(map, library.file, [volume])


def turn_ends(record: Record) -> dict[int, int]:
    """For the start and for each turn, the order of its last event."""
    return {0: 0 if record.start else -1} | {placed.turn: placed.order for placed in record.placed_events}


def dated_events(record: Record) -> Iterator[tuple[PlacedEvent, datetime.date]]:
    """Those that begin a turn or change the law, from the first that has a date. Time never runs back."""
    today = None
    for turn in record.turns:
        events = [
            each
            for each in turn.placed_events
            if each.entry or each.opens_turn or isinstance(each.event, ev.Relabel)
        ]
        days = [each.event.date or turn.date for each in events]
        for placed, day in zip(events, days, strict=True):
            # A revision may write down changes that were adopted before its own day.
            begun = min(filter(None, days), default=None) if placed.opens_turn and day else day
            if today := max(filter(None, (today, begun)), default=None):
                yield placed, today


def day_ends(record: Record) -> dict[datetime.date, int]:
    """For each day, the order of its last such event."""
    return {day: placed.order for placed, day in dated_events(record)}


def _index(game: GameContext, library: Library) -> Iterator[DataFile]:
    record = game.record
    survivors_before = record.start.survivors_before if record.start else None
    index = {
        "language": record.game.info.language,
        # A citation on any page may need these words.
        "unknownWording": html.unescape(game.templates.macros("parts/controls").unknown_wording()),
        "isOrdered": record.arrangement.is_ordered,
        "isCitedByPosition": record.arrangement.is_cited_by_position,
        "survivorsBefore": survivors_before and survivors_before.isoformat(),
        "turns": list(_turns(game)),
        "days": [{"date": day.isoformat(), "order": order} for day, order in day_ends(record).items()],
        "shelves": [
            [{"since": each.since, "file": each.file} for each in shelf] for shelf in library.shelves
        ],
        "rules": [_rule(game, library, rule) for rule in library.places],
    }
    yield DataFile(f"{game.folder}/{INDEX}", packed(index))


def _turns(game: GameContext) -> Iterator[dict[str, Any]]:
    turns = {turn.number: turn for turn in game.record.turns}
    last_days = {placed.turn: day.isoformat() for placed, day in dated_events(game.record)}
    for number, order in turn_ends(game.record).items():
        turn = turns.get(number)
        yield {
            "number": number,
            "order": order,
            "name": game.templates.words.say(game.moment(number)),
            "date": last_days.get(number),
            "dateNote": turn and turn.date_note,
            "page": turn and game.addresses.url(f"turns/{number}"),
        }


def _rule(game: GameContext, library: Library, rule: Rule) -> dict[str, Any]:
    arrangement = game.record.arrangement
    return {
        "page": game.addresses.url(game.rule_paths[rule]),
        "shelf": library.shelf_of[rule],
        "entries": list(_differences(_entry(game, library, entry) for entry in rule.history)),
        "positions": [
            {
                "order": each.since.order,
                "parent": each.parent and library.places[each.parent],
                "rank": each.rank,
            }
            for each in arrangement.positions[rule]
        ],
        "labels": [
            {"order": placed.order, "label": label}
            for placed, label in arrangement.stated_labels.get(rule, ())
        ],
    }


def _entry(game: GameContext, library: Library, entry: Entry) -> dict[str, Any]:
    state, status, wording = entry.state, change_status(entry), library.wordings.get(entry)
    return {
        "order": entry.placed.order,
        "turn": entry.turn,
        "code": status.code,
        "status": game.templates.words.say(status),
        "isOverturned": status.overturned,
        "inForce": state.in_force,
        "number": state.number,
        "mark": rule_head(state.number, state.title).number,
        "title": state.title and rule_head(state.number, state.title).title,
        "mutable": state.mutable,
        "power": None if state.power is None else ev.format_number(state.power),
        "section": state.section,
        "law": state.law,
        "wording": wording and wording.name,
    }


def _differences(states: Iterable[dict[str, Any]]) -> Iterator[dict[str, Any]]:
    """Each with only what is not as in the one before."""
    last: dict[str, Any] = {}
    for state in states:
        yield {name: value for name, value in state.items() if value != last.get(name)}
        last = state
