"""Awards keep within the engine's cap, and an adoption is followed by one or by a word on why not."""

from statutebook import events as ev
from statutebook.analysis.audit.findings import Checked, Finding, Results
from statutebook.record import Movement, PlacedEvent, Record


def check(record: Record) -> Results:
    conventions = record.game.conventions
    if (cap := conventions.largest_award) is not None and (points := record.ledgers.get(ev.POINTS)):
        previous: dict[str, Movement] = {}
        for movement in points.movements:
            if not -cap <= movement.delta <= cap and not _takes_back(
                record, movement, previous.get(movement.player)
            ):
                yield Finding.at(movement.placed, "score-jump", movement=movement, cap=cap)
            previous[movement.player] = movement
        yield Checked(len(points.movements), "score-changes")
    for motion in record.motions if conventions.declares_awards else ():
        if (
            motion.outcome == "carried"
            and motion.changes
            and not any(map(_settles_awards, motion.placed_events))
        ):
            yield Finding.at(motion.changes[0].placed, "missing-award", motion=motion)


def _takes_back(record: Record, movement: Movement, award: Movement | None) -> bool:
    """An appeal that undoes an excessive award mends the breach, and is no second one."""
    if award is None or movement.delta != -award.delta:
        return False
    reversals = (each.division.placed for each in record.appeals if each.division and each.overturned)
    return any(each.order > award.placed.order and each.turn == movement.placed.turn for each in reversals)


def _settles_awards(placed: PlacedEvent) -> bool:
    event = placed.event
    return (
        any(movement.currency == ev.POINTS for movement in placed.movements)
        or (isinstance(event, ev.Refusal) and event.of == "award")
        or (isinstance(event, ev.Note) and event.kind == ev.NO_AWARDS)
    )
