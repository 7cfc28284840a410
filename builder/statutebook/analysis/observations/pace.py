"""How readily the table made law."""

from collections import Counter
from itertools import groupby

from statutebook import events as ev
from statutebook.analysis.observations.model import FLOOR, Candidates, candidate, scaled, turns
from statutebook.analysis.observations.phrases import share, sole_most, span, times
from statutebook.analysis.words import plural
from statutebook.record import Motion, Record
from statutebook.record.model import LAWMAKING
from statutebook.text.sameness import plain


def notice(record: Record) -> Candidates:
    yield from _deadlock(record)
    yield from _consensus(record)
    yield from _idle_victories(record)
    yield from _repetition(record)


def longest_deadlock(record: Record) -> list[Motion]:
    """The longest run of decided motions to change the law, of which none did."""
    attempts = (each for each in record.motions if each.kind in LAWMAKING and each.outcome != "undecided")
    runs = groupby(attempts, key=lambda motion: any(entry.is_adoption for entry in motion.changes))
    return max((list(run) for changed, run in runs if not changed), key=len, default=[])


def _deadlock(record: Record) -> Candidates:
    run = longest_deadlock(record)
    if len(run) < 4:
        return
    first, last = run[0].turn, run[-1].turn
    sentence = f"{plural(len(run), 'motion')} in a row, {span(record, first, last)}, failed to change the law"
    if carried := sum(motion.outcome == "carried" for motion in run):
        sentence += f", although {'all' if carried == len(run) else carried} of them carried"
    since = run[0].placed.order
    unbroken = all(entry.change == "unchanged" for entry in record.entries if entry.placed.order > since)
    yield candidate(
        0.2 + 0.4 * scaled(len(run) / len(record.motions), 0.15, 0.8) + 0.45 * scaled(len(run), 8, 80),
        "A long deadlock",
        f"{sentence}. It never changed again." if unbroken and record.ending else f"{sentence}.",
        *turns(record, [first, last]),
        FLOOR,
    )


def _consensus(record: Record) -> Candidates:
    divisions = [motion.division for motion in record.motions if motion.division]
    if len(divisions) < 5:
        return
    carried = [division for division in divisions if division.carried]
    rate = len(carried) / len(divisions)
    votes = f"{share(len(carried), len(divisions), 'motion')} put to a vote"
    confidence = scaled(len(divisions), 0, 30)
    if rate >= 0.8:
        unopposed = sum(division.tally is not None and not division.tally.nays for division in carried)
        tail = f", {'all' if unopposed == len(carried) else unopposed} of them unopposed" if unopposed else ""
        salience = 0.25 + 0.5 * scaled(rate, 0.8, 1) * confidence
        yield candidate(salience, "An agreeable table", f"The players carried {votes}{tail}.", FLOOR)
    elif rate <= 0.2:
        sentence = f"The players carried only {votes}."
        if not carried:
            sentence = f"The players defeated all {plural(len(divisions), 'motion')} put to a vote."
        salience = 0.35 + 0.5 * scaled(rate, 0.2, 0) * confidence
        evidence = turns(record, (division.placed.turn for division in carried))
        yield candidate(salience, "A hostile floor", sentence, *evidence, FLOOR)


def _idle_victories(record: Record) -> Candidates:
    carried = [motion for motion in record.motions if motion.outcome == "carried"]
    idle = [motion for motion in carried if motion.had_no_effect]
    if len(idle) < 3:
        return
    sentence = f"The law was left as it stood by {share(len(idle), len(carried), 'carried motion')}"
    reasons = Counter(reason for motion in idle if (reason := _why_idle(motion)))
    if (top := sole_most(reasons)) and 2 * top[1] > len(idle):
        sentence += f"; {'all' if top[1] == len(idle) else top[1]} of those {top[0]}"
    yield candidate(
        0.2 + 0.45 * scaled(len(idle) / len(carried), 0.15, 0.8) + 0.25 * scaled(len(idle), 5, 40),
        "Carried in vain",
        f"{sentence}.",
        *turns(record, (motion.turn for motion in idle)),
    )


def _why_idle(motion: Motion) -> str | None:
    for placed in motion.placed_events:
        if isinstance(placed.event, ev.Refusal) and placed.event.of == "change":
            return f"were refused ({placed.event.kind})"
    if motion.targets and not any(entry and entry.state.in_force for entry in motion.targets.values()):
        return "named a rule that was not in force"
    repeats = motion.changes and all(isinstance(entry.placed.event, ev.Amend) for entry in motion.changes)
    return "only repeated the wording in force" if repeats else None


def _repetition(record: Record) -> Candidates:
    by_text: dict[str, list[Motion]] = {}
    for motion in record.motions:
        if motion.text and motion.text.strip():
            by_text.setdefault(plain(motion.text), []).append(motion)
    motions = max(by_text.values(), key=len, default=[])
    if len(motions) < 3:
        return
    movers = {motion.by for motion in motions}
    by = (
        ""
        if None in movers
        else f" by {motions[0].by if len(movers) == 1 else plural(len(movers), 'player')}"
    )
    carried = sum(motion.outcome in ("carried", "overturned") for motion in motions)
    fate = (
        "never carried"
        if not carried
        else f"carried {'every time' if carried == len(motions) else times(carried)}"
    )
    yield candidate(
        0.2 + 0.6 * scaled(len(motions), 3, 20),
        "The same words again",
        f"One wording{_aim(motions)} was moved {times(len(motions))}{by}, "
        f"{span(record, motions[0].turn, motions[-1].turn)}, and {fate}.",
        *turns(record, (motion.turn for motion in motions)),
    )


def _aim(motions: list[Motion]) -> str:
    first, *others = {tuple(motion.targets) if motion.kind == "amend" else () for motion in motions}
    return f" for rule {first[0]}" if len(first) == 1 and not others else ""
