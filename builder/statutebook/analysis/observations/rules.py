"""What became of the rules."""

from collections import Counter

from statutebook.analysis.course import Course
from statutebook.analysis.moments import moment
from statutebook.analysis.observations.model import (
    Candidates,
    candidate,
    rule_name,
    rule_page,
    scaled,
    sole_most,
    turns,
)
from statutebook.analysis.statuses import rewordings
from statutebook.record import Entry, Record
from statutebook.text.sameness import same_wording


def notice(course: Course) -> Candidates:
    record = course.record
    yield from list(_most_fought_over(record)) or _most_rewritten(record)
    yield from _size(record, course.adoptions)
    yield from _founding_rules(record)
    yield from _unlocked(record, course.unlockings)
    yield from _busiest_turn(course)


def _most_fought_over(record: Record) -> Candidates:
    aims = [
        (rule, motion)
        for motion in record.motions
        if motion.kind != "enact"
        for rule in dict.fromkeys(entry.rule for entry in motion.targets.values() if entry)
    ]
    top = sole_most(Counter(rule for rule, _ in aims))
    if top is None or top[1] < 3:
        return
    rule, count = top
    motions = [motion for target, motion in aims if target is rule]
    changed = {entry.motion for entry in rule.history if entry.is_adoption}
    successes = [motion for motion in motions if motion in changed]
    was_reworded = bool(rewordings(rule).count)
    if successes:
        code = "restless-rule" if len(successes) >= 0.75 * count else "contested-rule"
    else:
        code = "immovable-rule" if rule.state.in_force and not was_reworded else "futile-campaign"
    states = (entry.state for motion in motions if (entry := rule.after_event(motion.placed.order)))
    yield candidate(
        0.3 + 0.4 * scaled(count / len(record.motions), 0.15, 0.7) + 0.25 * scaled(count, 5, 50),
        code,
        rule_page(record, rule),
        *turns(record, (motion.turn for motion in successes or motions)),
        rule=rule_name(record, rule),
        attempts=count,
        motions=len(record.motions),
        successes=len(successes),
        survives=rule.state.in_force,
        too_late=sum(not state.in_force for state in states),
        came_back=was_reworded and same_wording(rule.state.text, rule.history[0].state.text),
    )


def _most_rewritten(record: Record) -> Candidates:
    top = sole_most(Counter({rule: rule.amendments for rule in record.rules}))
    if top and top[1] >= 2:
        rule, count = top
        salience = 0.3 + 0.4 * scaled(count, 2, 12)
        yield candidate(
            salience, "rewritten-rule", rule_page(record, rule), rule=rule_name(record, rule), count=count
        )


def _size(record: Record, adoptions: list[Entry]) -> Candidates:
    before = sum(rule.is_starting for rule in record.rules)
    after = sum(rule.state.in_force for rule in record.rules)
    # Where the record is incomplete, the starting rules that it holds may not be all of them.
    if abs(after - before) < 3 or record.game.info.coverage:
        return
    grew = after > before
    crossings = [
        each.turn for each in adoptions if (each.change == "enacted" if grew else not each.state.in_force)
    ]
    if crossings:
        yield candidate(
            0.15 + 0.5 * scaled(abs(after - before) / max(before, 10), 0.2, 1.5) + 0.4 * (not grew),
            "growth" if grew else "shrinking",
            *turns(record, [crossings[0], crossings[-1]]),
            before=before,
            after=after,
        )


def _founding_rules(record: Record) -> Candidates:
    founding = [rule for rule in record.rules if rule.is_starting and not record.game.info.coverage]
    altered = [rule for rule in founding if not rule.state.in_force or rule.amendments]
    if len(altered) >= 3 and 2 * len(altered) > len(founding):
        yield candidate(
            0.35 + 0.35 * scaled(len(altered) / len(founding), 0.5, 1) * scaled(len(founding), 0, 20),
            "rewritten-constitution",
            *(rule_page(record, rule) for rule in altered[:3]),
            altered=len(altered),
            founding=len(founding),
        )


def _unlocked(record: Record, unlockings: list[Entry]) -> Candidates:
    if rules := {entry.rule: entry.state for entry in unlockings}:
        yield candidate(
            0.3 + 0.45 * scaled(len(rules), 1, 6),
            "unlocked",
            rule_page(record, unlockings[0].rule),
            *turns(record, (entry.turn for entry in unlockings)),
            rules=list(rules.values()),
            at=moment(record, unlockings[0].turn),
        )


def _busiest_turn(course: Course) -> Candidates:
    record, adoptions = course.record, course.lawmaking
    counts = Counter(entry.turn for entry in adoptions)
    if len(counts) > 1 and (top := sole_most(counts)) and top[1] >= 4:
        turn, count = top
        yield candidate(
            0.25 + 0.3 * scaled(count, 4, 30),
            "burst",
            *turns(record, [turn]),
            at=moment(record, turn),
            count=count,
            changes=len(adoptions),
            is_partial=course.is_partial,
            others=len(course.adoptions) - len(adoptions),
        )
