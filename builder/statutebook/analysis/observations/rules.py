"""What became of the rules."""

from collections import Counter

from statutebook.analysis.audit.phrases import when
from statutebook.analysis.observations.model import Candidates, candidate, rule_page, scaled, turns
from statutebook.analysis.observations.phrases import rule_name, share, sole_most, some, times
from statutebook.analysis.words import plural
from statutebook.record import Motion, Record, Rule
from statutebook.text.sameness import same_wording


def notice(record: Record) -> Candidates:
    yield from list(_most_fought_over(record)) or _most_rewritten(record)
    yield from _size(record)
    yield from _founding_rules(record)
    yield from _unlocked(record)
    yield from _busiest_turn(record)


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
    sentence = f"Rule {rule_name(rule)} was the target of {share(count, len(record.motions), 'motion')}, "
    if successes:
        title = "The restless rule" if len(successes) >= 0.75 * count else "The contested rule"
        sentence += f"{'all' if len(successes) == count else len(successes)} of which changed it."
    else:
        title = "The immovable rule" if rule.state.in_force and not rule.amendments else "A futile campaign"
        sentence += "and none of them left a mark on it."
    yield candidate(
        0.3 + 0.4 * scaled(count / len(record.motions), 0.15, 0.7) + 0.25 * scaled(count, 5, 50),
        title,
        sentence + _fate(rule, motions),
        rule_page(record, rule),
        *turns(record, (motion.turn for motion in successes or motions)),
    )


def _fate(rule: Rule, motions: list[Motion]) -> str:
    if not rule.state.in_force:
        states = (entry.state for motion in motions if (entry := rule.after_event(motion.placed.order)))
        late = sum(not state.in_force for state in states)
        return (
            f" It was already out of force for {share(late, len(motions), 'attempt')}."
            if late
            else " It did not survive."
        )
    is_restored = rule.amendments and same_wording(rule.state.text, rule.history[0].state.text)
    return " It came back to the words that it began with." if is_restored else ""


def _most_rewritten(record: Record) -> Candidates:
    top = sole_most(Counter({rule: rule.amendments for rule in record.rules}))
    if top and top[1] >= 2:
        rule, count = top
        sentence = f"Rule {rule_name(rule)} was amended {times(count)}, more often than any other."
        yield candidate(
            0.3 + 0.4 * scaled(count, 2, 12), "The restless rule", sentence, rule_page(record, rule)
        )


def _size(record: Record) -> Candidates:
    before = sum(rule.is_starting for rule in record.rules)
    after = sum(rule.state.in_force for rule in record.rules)
    # Where the record is incomplete, the starting rules that it holds may not be all of them.
    if abs(after - before) < 3 or record.game.info.coverage:
        return
    crossings = [
        entry.turn
        for entry in record.entries
        if entry.is_adoption and (entry.change == "enacted" if after > before else not entry.state.in_force)
    ]
    if not crossings:
        return
    title, verb = ("A growing statute", "grew") if after > before else ("A shrinking statute", "shrank")
    sentence = f"The law {verb} from {plural(before, 'rule') if before else 'nothing'} to "
    sentence += f"{after:,}." if before else f"{plural(after, 'rule')}."
    salience = 0.15 + 0.5 * scaled(abs(after - before) / max(before, 10), 0.2, 1.5) + 0.4 * (after < before)
    yield candidate(salience, title, sentence, *turns(record, [crossings[0], crossings[-1]]))


def _founding_rules(record: Record) -> Candidates:
    founding = [rule for rule in record.rules if rule.is_starting and not record.game.info.coverage]
    altered = [rule for rule in founding if not rule.state.in_force or rule.amendments]
    if len(altered) >= 3 and 2 * len(altered) > len(founding):
        yield candidate(
            0.35 + 0.35 * scaled(len(altered) / len(founding), 0.5, 1) * scaled(len(founding), 0, 20),
            "A rewritten constitution",
            f"Play amended or struck {share(len(altered), len(founding), 'starting rule')}.",
            *(rule_page(record, rule) for rule in altered[:3]),
        )


def _unlocked(record: Record) -> Candidates:
    entries = [
        entry
        for entry in record.entries
        if entry.change == "transmuted"
        and entry.is_adoption
        and entry.previous
        and entry.previous.state.mutable is False
    ]
    if not (rules := list(dict.fromkeys(entry.rule for entry in entries))):
        return
    if len(rules) == 1:
        sentence = f"Rule {rule_name(rules[0])} lost its immutability {when(record, entries[0].turn)}."
    else:
        sentence = f"Rules {some([rule.number for rule in rules])} lost their immutability."
    yield candidate(
        0.3 + 0.45 * scaled(len(rules), 1, 6),
        "Foundations unlocked",
        sentence,
        rule_page(record, rules[0]),
        *turns(record, (entry.turn for entry in entries)),
    )


def _busiest_turn(record: Record) -> Candidates:
    counts = Counter(entry.turn for entry in record.entries if entry.is_adoption)
    if len(counts) > 1 and (top := sole_most(counts)) and top[1] >= 4:
        turn, count = top
        sentence = f"The law never moved faster than {when(record, turn)}, which saw "
        sentence += f"{share(count, counts.total(), 'rule change')}."
        yield candidate(
            0.25 + 0.3 * scaled(count, 4, 30), "A burst of lawmaking", sentence, *turns(record, [turn])
        )
