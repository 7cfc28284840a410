"""Who made the law, who grew rich, and who kept out of it."""

from collections import Counter

from statutebook import events as ev
from statutebook.analysis.course import Course
from statutebook.analysis.observations.model import (
    FLOOR,
    STANDINGS,
    Candidates,
    candidate,
    motions_of,
    scaled,
    sole_most,
    turns,
)
from statutebook.analysis.standings import cases_judged
from statutebook.record import Record


def notice(course: Course) -> Candidates:
    record = course.record
    yield from _lawgiver(course)
    yield from _busiest_judge(course)
    yield from _never_proposed(record)
    yield from _never_carried(record)
    yield from _richest(record)
    yield from _absentee(record)


def _lawgiver(course: Course) -> Candidates:
    record, adoptions = course.record, course.lawmaking
    authors = Counter(entry.by for entry in adoptions if entry.by)
    table = max(len(record.players), len(authors))
    if table < 2 or not (top := sole_most(authors)) or top[1] < 3:
        return
    name, count = top
    if (excess := count / len(adoptions) - 1 / table) >= 0.12:
        yield candidate(
            0.25 + 0.55 * scaled(excess, 0.12, 0.55) * scaled(count, 0, 8),
            "lawgiver",
            *turns(record, (entry.turn for entry in adoptions if entry.by == name)),
            player=name,
            own=count,
            changes=len(adoptions),
            is_partial=course.is_partial,
            others=len(course.adoptions) - len(adoptions),
        )


def _busiest_judge(course: Course) -> Candidates:
    record = course.record
    judged = cases_judged(course.case_law.verdicts)
    if len(judged) > 1 and (top := sole_most(judged)) and top[1] >= 5 and top[0] in record.players:
        salience = 0.3 + 0.3 * scaled(top[1], 5, 100)
        yield candidate(
            salience, "busiest-judge", STANDINGS, player=top[0], own=top[1], cases=len(record.cases)
        )


def _never_proposed(record: Record) -> Candidates:
    """Says nothing where a motion has no known mover, or where there were too few to go round."""
    if record.unrecorded & {"defeats", "roster"}:
        return
    if len(record.motions) < max(len(record.players), 2) or not all(motion.by for motion in record.motions):
        return
    movers = {motion.by for motion in record.motions} | {entry.by for entry in record.entries}
    movers.update(record.name(name) for motion in record.motions for name in motion.event.coauthors)
    if not (silent := [name for name in record.players if name not in movers]):
        return
    called = {turn.player for turn in record.turns if turn.number}
    yield candidate(
        0.3 + 0.35 * scaled(len(record.motions) / len(record.players), 1, 10),
        "never-proposed",
        FLOOR,
        players=silent,
        motions=len(record.motions),
        never_called=bool(called) and None not in called and called.isdisjoint(silent),
        period=record.period,
    )


def _never_carried(record: Record) -> Candidates:
    winners = {each.by for each in record.motions if each.outcome in ("carried", "overturned", "vetoed")}
    failures = Counter(
        each.by
        for each in record.motions
        if each.by and each.by not in winners and each.outcome == "defeated"
    )
    if len(failures) != 1 or not winners:
        return
    ((name, count),) = failures.items()
    if count >= 3:
        evidence = motions_of(
            record, (each.placed for each in record.motions if each.by == name and each.division)
        )
        yield candidate(0.3 + 0.4 * scaled(count, 3, 15), "outvoted", *evidence, player=name, motions=count)


def _richest(record: Record) -> Candidates:
    for currency, ledger in record.ledgers.items():
        held = {name: ledger.balances.get(name, 0) for name in record.players}
        if currency == ev.POINTS or len(held) < 3 or min(held.values()) < 0:
            continue
        name, total = max(held, key=lambda name: held[name]), sum(held.values())
        if 2 * held[name] > total:
            salience = 0.3 + 0.25 * scaled(len(ledger.movements), 1, 15)
            yield candidate(
                salience, "fortune", STANDINGS, player=name, currency=currency, held=held[name], total=total
            )


def _absentee(record: Record) -> Candidates:
    absences = [
        (record.name(placed.event.player), placed.turn)
        for placed in record.placed_events
        if isinstance(placed.event, ev.Absence)
    ]
    if len(absences) < 3:
        return
    ((name, count),) = Counter(name for name, _ in absences).most_common(1)
    facts: dict[str, object] = {"absences": len(absences)}
    if 2 * count > len(absences):
        code, facts = "empty-chair", facts | {"player": name, "own": count}
        absences = [absence for absence in absences if absence[0] == name]
    else:
        code, facts = "empty-chairs", facts | {"length": len(record.turns), "period": record.period}
    salience = 0.15 + 0.7 * scaled(len(absences) / len(record.turns), 0.2, 2) * scaled(len(absences), 0, 20)
    yield candidate(salience, code, *turns(record, (turn for _, turn in absences)), **facts)
