"""What an appeal overturns is undone."""

from collections.abc import Iterator

from statutebook import events as ev
from statutebook.analysis.audit.findings import Finding, Results
from statutebook.record import Record


def check(record: Record) -> Results:
    yield from _set_asides(record)
    for appeal in record.appeals:
        if not (appeal.motion and appeal.division and appeal.overturned):
            continue
        decision = appeal.division.placed
        for rule in dict.fromkeys(
            entry.rule
            for entry in appeal.motion.changes
            if entry.is_adoption and entry.rule.history[-1].placed.order < decision.order
        ):
            yield Finding.at(decision, "overturned-change-stands", appeal=appeal, rule=rule.number)


def _set_asides(record: Record) -> Iterator[Finding]:
    restorations = [entry for entry in record.entries if entry.undoes or entry.cause == "appeal"]
    in_turn = {(entry.state.number, entry.turn) for entry in restorations}
    by_motion = {(entry.state.number, entry.motion) for entry in restorations if entry.motion}
    for placed in record.placed_events:
        if not isinstance(placed.event, ev.SetAside):
            continue
        motion = placed.motion
        if motion and motion.appeals and all(appeal.outcome == "upheld" for appeal in motion.appeals):
            yield Finding.at(placed, "reversal-without-mandate", appeal=motion.appeals[-1])
        for number in placed.event.rules:
            if (number, placed.turn) not in in_turn and (number, motion) not in by_motion:
                yield Finding.at(placed, "reversal-missing", rule=number)
