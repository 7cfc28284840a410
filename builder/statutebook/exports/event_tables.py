"""The tables that have a row for an event of the log, and the labels on those events."""

from collections.abc import Iterator

from statutebook import events as ev
from statutebook.analysis.game_analysis import GameAnalysis
from statutebook.events.times import timestamp
from statutebook.exports.table import Row, index_of, table
from statutebook.record import PlacedEvent, Record

_PRIVATE_STEPS = 10**6


@table("anchor", "position# turn# type player model private# time meta")
def events(analysis: GameAnalysis) -> Iterator[Row]:
    record = analysis.record
    turns = {placed.order: placed.turn for placed in record.placed_events}
    for order, (anchor, event) in enumerate(zip(record.anchors, record.game.events, strict=True)):
        written = vars(event).get("by") or vars(event).get("player")
        player = written and record.name(written)
        where = (anchor, order, turns.get(order, 0))
        yield (
            *where,
            event.type,
            player,
            record.model_of(player),
            event.is_private,
            timestamp(event.date),
            event.meta,
        )


@table("event#", "turn# motion# round# player text model anchor time meta")
def speeches(analysis: GameAnalysis) -> Iterator[Row]:
    record = analysis.record
    for placed in record.placed_events:
        if isinstance(speech := placed.event, ev.Speech) and not speech.is_private:
            player = record.name(speech.by)
            where = (*_place(placed), speech.round)
            yield *where, player, speech.text, record.model_of(player), *_particulars(placed)


@table("event#", "turn# motion# kind player recipients text note_kind title model anchor time meta")
def private_messages(analysis: GameAnalysis) -> Iterator[Row]:
    """The key lies between those of the public events around it, so that it sorts among the speeches."""
    record = analysis.record
    runs: dict[int, int] = {}
    for placed in record.private_events:
        event, after = placed.event, placed.order - _number(placed)
        runs[after] = runs.get(after, 0) + 1
        assert isinstance(event, ev.Speech | ev.Note)
        recipients = ", ".join(map(record.name, event.to)) if isinstance(event, ev.Speech) else None
        note = (event.kind, event.title) if isinstance(event, ev.Note) else (None, None)
        player = record.actor(placed)
        where = (round(after + runs[after] / _PRIVATE_STEPS, 6), placed.turn, index_of(placed.motion))
        yield (
            *where,
            event.type,
            player,
            recipients,
            event.text,
            *note,
            record.model_of(player),
            *_particulars(placed),
        )


@table("event#", "turn# motion# kind player title text model anchor time meta")
def notes(analysis: GameAnalysis) -> Iterator[Row]:
    record = analysis.record
    for placed in record.placed_events:
        if isinstance(note := placed.event, ev.Note) and not note.is_private:
            player = record.actor(placed)
            yield (
                *_place(placed),
                note.kind,
                player,
                note.title,
                note.text,
                record.model_of(player),
                *_particulars(placed),
            )


@table("event#", "turn# motion# kind refused reason authority details anchor time meta")
def refusals(analysis: GameAnalysis) -> Iterator[Row]:
    for placed in analysis.record.placed_events:
        if isinstance(event := placed.event, ev.Refusal):
            details = "\n".join(event.details) or None
            yield (
                *_place(placed),
                event.kind,
                event.of,
                event.reason,
                event.authority,
                details,
                *_particulars(placed),
            )


@table("event#", "turn# motion# player model phase reason consecutive# anchor time meta")
def absences(analysis: GameAnalysis) -> Iterator[Row]:
    record = analysis.record
    for placed in record.placed_events:
        if isinstance(event := placed.event, ev.Absence):
            player = record.name(event.player)
            who = (player, record.model_of(player))
            yield *_place(placed), *who, event.phase, event.reason, event.consecutive, *_particulars(placed)


@table("event#", "turn# motion# judge outcome text anchor time meta")
def rulings(analysis: GameAnalysis) -> Iterator[Row]:
    record = analysis.record
    for placed in record.placed_events:
        if isinstance(event := placed.event, ev.Ruling):
            yield *_place(placed), _judge(record, placed), event.outcome, event.text, *_particulars(placed)


@table("choice# round# motion#", "turn# votes# eliminated# chosen# tie_break anchor")
def choices(analysis: GameAnalysis) -> Iterator[Row]:
    for choice in analysis.record.choices:
        standing = dict(choice.motions)
        for number, each in enumerate(choice.rounds, 1):
            for id_, motion in standing.items():
                votes = each.tally.get(id_, 0) if each.tally else None
                fate = (id_ in each.eliminated, each is choice.rounds[-1] and id_ == choice.winner)
                key = (choice.index, number, motion.index)
                yield *key, choice.placed.turn, votes, *fate, each.event.tie_break, choice.placed.anchor
            standing = {id_: motion for id_, motion in standing.items() if id_ not in each.eliminated}


@table("anchor number#", "turn# type player model label by comment")
def labels(analysis: GameAnalysis) -> Iterator[Row]:
    record = analysis.record
    for placed in record.placed_events:
        player = record.actor(placed) if placed.labels else None
        for number, each in enumerate(placed.labels, 1):
            event = (placed.turn, placed.event.type, player, record.model_of(player))
            yield placed.anchor, number, *event, each.label, each.by, each.comment


def _number(placed: PlacedEvent) -> int:
    assert placed.anchor
    return int(placed.anchor[1:])


def _place(placed: PlacedEvent) -> Row:
    return _number(placed), placed.turn, index_of(placed.motion)


def _particulars(placed: PlacedEvent) -> Row:
    return placed.anchor, timestamp(placed.event.date), placed.event.meta


def _judge(record: Record, placed: PlacedEvent) -> str | None:
    return record.actor(placed) or record.game.info.judge
