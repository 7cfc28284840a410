"""How readily the table made law."""

from collections import Counter

from statutebook import events as ev
from statutebook.analysis.course import Course
from statutebook.analysis.moments import span
from statutebook.analysis.observations.model import (
    FLOOR,
    Candidates,
    candidate,
    motions_of,
    scaled,
    sole_most,
    turns,
)
from statutebook.record import Motion, Record
from statutebook.text.sameness import wording_key


def notice(course: Course) -> Candidates:
    yield from _deadlock(course.record, course.deadlock)
    yield from _consensus(course.record)
    yield from _idle_victories(course.record)
    yield from _repetition(course.record)


def _deadlock(record: Record, run: list[Motion]) -> Candidates:
    if len(run) < 4:
        return
    first, last = run[0].turn, run[-1].turn
    since = run[0].placed.order
    unbroken = all(
        entry.change == "unchanged" or entry.is_editorial
        for entry in record.entries
        if entry.placed.order > since
    )
    yield candidate(
        0.2 + 0.4 * scaled(len(run) / len(record.motions), 0.15, 0.8) + 0.45 * scaled(len(run), 8, 80),
        "deadlock",
        *turns(record, [first, last]),
        FLOOR,
        motions=len(run),
        span=span(record, first, last),
        carried=sum(motion.outcome == "carried" for motion in run),
        for_good=unbroken and record.ending is not None,
    )


def _consensus(record: Record) -> Candidates:
    divisions = [motion.division for motion in record.motions if motion.division]
    if len(divisions) < 5 or "defeats" in record.unrecorded:
        return
    carried = [division for division in divisions if division.carried]
    rate, confidence = len(carried) / len(divisions), scaled(len(divisions), 0, 30)
    votes = {"carried": len(carried), "votes": len(divisions)}
    if rate >= 0.8:
        unopposed = sum(division.tally is not None and not division.tally.nays for division in carried)
        salience = 0.25 + 0.5 * scaled(rate, 0.8, 1) * confidence
        yield candidate(salience, "agreeable", FLOOR, unopposed=unopposed, **votes)
    elif rate <= 0.2:
        evidence = turns(record, (division.placed.turn for division in carried))
        yield candidate(0.35 + 0.5 * scaled(rate, 0.2, 0) * confidence, "hostile", *evidence, FLOOR, **votes)


def _idle_victories(record: Record) -> Candidates:
    carried = [motion for motion in record.motions if motion.outcome == "carried"]
    idle = [motion for motion in carried if motion.had_no_effect]
    if len(idle) < 3 or "links" in record.unrecorded:
        return
    top = sole_most(Counter(reason for motion in idle if (reason := _why_idle(motion))))
    yield candidate(
        0.2 + 0.45 * scaled(len(idle) / len(carried), 0.15, 0.8) + 0.25 * scaled(len(idle), 5, 40),
        "carried-in-vain",
        *turns(record, (motion.turn for motion in idle)),
        idle=len(idle),
        carried=len(carried),
        commonest=top if top and 2 * top[1] > len(idle) else None,
    )


def _why_idle(motion: Motion) -> tuple[str, str | None] | None:
    """A code, and for a refusal its kind."""
    for placed in motion.placed_events:
        if isinstance(placed.event, ev.Refusal) and placed.event.of == "change":
            return "refused", placed.event.kind
    if motion.targets and not any(entry and entry.state.in_force for entry in motion.targets.values()):
        return "not-in-force", None
    repeats = motion.changes and all(isinstance(entry.placed.event, ev.Amend) for entry in motion.changes)
    return ("same-wording", None) if repeats else None


def _repetition(record: Record) -> Candidates:
    by_text: dict[str, list[Motion]] = {}
    for motion in record.motions:
        if motion.text and motion.text.strip():
            by_text.setdefault(wording_key(motion.text), []).append(motion)
    motions = max(by_text.values(), key=len, default=[])
    if len(motions) < 3:
        return
    movers = {motion.by for motion in motions}
    aim, *other_aims = {tuple(motion.targets) if motion.kind == "amend" else () for motion in motions}
    yield candidate(
        0.2 + 0.6 * scaled(len(motions), 3, 20),
        "repetition",
        *motions_of(record, (motion.placed for motion in motions)),
        text=motions[0].text,
        rule=aim[0] if len(aim) == 1 and not other_aims else None,
        motions=len(motions),
        movers=[] if None in movers else list(movers),
        span=span(record, motions[0].turn, motions[-1].turn),
        carried=sum(motion.outcome in ("carried", "overturned") for motion in motions),
    )
