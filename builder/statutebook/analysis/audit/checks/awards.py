"""Awards keep within the engine's cap, and an adoption is followed by one or by a word on why not."""

from statutebook import events as ev
from statutebook.analysis.audit.findings import Checked, Finding, Results
from statutebook.analysis.audit.phrases import named, opening
from statutebook.analysis.words import plural
from statutebook.record import PlacedEvent, Record


def check(record: Record) -> Results:
    conventions = record.game.conventions
    if (cap := conventions.largest_award) is not None and (points := record.ledgers.get(ev.POINTS)):
        for movement in points.movements:
            if (size := max(movement.delta, -movement.delta)) > cap:
                yield Finding.at(
                    movement.placed,
                    "score-jump",
                    f"{movement.player} {'gains' if movement.delta > 0 else 'loses'} "
                    f"{plural(size, 'point')} at once, beyond the engine’s cap of {cap}.",
                )
        yield Checked(len(points.movements), "score change")
    for motion in record.motions if conventions.declares_awards else ():
        if (
            motion.outcome == "carried"
            and motion.changes
            and not any(map(_settles_awards, motion.placed_events))
        ):
            yield Finding.at(
                motion.changes[0].placed,
                "missing-award",
                f"{opening(named(motion))} is adopted, but no score changes and the log does not say "
                "whether an award was refused or none was due.",
            )


def _settles_awards(placed: PlacedEvent) -> bool:
    event = placed.event
    return (
        any(movement.currency == ev.POINTS for movement in placed.movements)
        or (isinstance(event, ev.Refusal) and event.of == "award")
        or (isinstance(event, ev.Note) and event.kind == ev.NO_AWARDS)
    )
