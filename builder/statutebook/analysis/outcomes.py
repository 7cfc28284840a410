"""What came of a game, a motion or a change, in plain words."""

from collections import Counter

from statutebook import events as ev
from statutebook.analysis.words import listed
from statutebook.record import Entry, Motion, Record

_VERBS = {"enact": "enact a new rule", "reenact": "re-enact"}


def game_outcome(record: Record) -> str:
    ending = record.ending
    if record.game.log is None:
        return "No log survives"
    if ending is None:
        return "No end is recorded"
    reason = f" ({ending.reason})" if ending.reason else ""
    if record.winners:
        return f"Won by {listed(record.winners)}{reason}"
    return f"{'Ended with no winner' if isinstance(ending, ev.End) else 'Halted'}{reason}"


def purpose(motion: Motion) -> str:
    """What the motion is to do, as in "moves to …"; the rules that it names are left to follow."""
    return _VERBS.get(motion.kind, motion.kind)


def why_no_effect(motion: Motion) -> str | None:
    if not motion.had_no_effect:
        return None
    for placed in motion.placed_events:
        if isinstance(refusal := placed.event, ev.Refusal) and refusal.of == "change":
            under = f" (rule {refusal.authority})" if refusal.authority else ""
            return refusal.reason.rstrip(".") + under
    if motion.changes:
        return why_unchanged(motion.changes[0])
    for number, target in motion.targets.items():
        if motion.kind != "enact" and (target is None or not target.state.in_force):
            return (
                f"there was no rule {number}" if target is None else f"rule {number} was no longer in force"
            )
    return "the log records no change to the law and gives no reason"


def why_unchanged(entry: Entry) -> str:
    event, previous = entry.placed.event, entry.previous
    if isinstance(event, ev.Amend):
        is_repeat = previous is not None and entry.motion is not None and previous.motion is entry.motion
        return "the same amendment is recorded twice" if is_repeat else "it repeats the wording in force"
    if isinstance(event, ev.Repeal | ev.Expire):
        return "the rule was already out of force"
    if isinstance(event, ev.Transmute):
        return f"the rule was already {'mutable' if entry.state.mutable else 'immutable'}"
    return "the rule already stood so"


def change_label(entry: Entry) -> str:
    if entry.change == "reverted":
        on_appeal = " on appeal" if entry.cause == "appeal" else ""
        return f"{'restored' if entry.state.in_force else 'struck out'}{on_appeal}"
    if entry.cause is None:
        return "starting rule"
    return {"unchanged": "no change", "reenacted": "re-enacted"}.get(entry.change, entry.change)


def adoptions(record: Record) -> Counter[str]:
    """The changes made in play that had an effect and stood, by kind."""
    return Counter(entry.change for entry in record.entries if entry.is_adoption)


def refusals(record: Record) -> Counter[str]:
    return Counter(
        placed.event.kind for placed in record.placed_events if isinstance(placed.event, ev.Refusal)
    )
