"""The change made is the change voted on."""

from collections.abc import Iterator

from statutebook import events as ev
from statutebook.analysis.audit.findings import Finding, Results
from statutebook.analysis.audit.phrases import named, opening
from statutebook.analysis.words import listed
from statutebook.record import Entry, Motion, Record
from statutebook.record.model import LAWMAKING
from statutebook.text.sameness import plain, same_wording


def check(record: Record) -> Results:
    for motion in record.motions:
        if motion.kind not in LAWMAKING:
            continue
        if changes := [entry for entry in motion.changes if entry.cause == "motion"]:
            yield from _other_changes(motion, changes)
            yield from _other_texts(motion, changes)
        elif motion.outcome == "carried" and motion.division and not _is_explained(motion):
            sentence = f"{opening(named(motion))} is carried, but no rule changes and no refusal says why."
            yield Finding.at(motion.division.placed, "not-applied", sentence)


def _is_explained(motion: Motion) -> bool:
    return bool(motion.changes) or any(
        isinstance(placed.event, ev.Refusal) and placed.event.of != "award" for placed in motion.placed_events
    )


def _other_changes(motion: Motion, changes: list[Entry]) -> Iterator[Finding]:
    aimed_at = {entry.rule for entry in motion.targets.values() if entry}
    strays = [entry for entry in changes if aimed_at and entry.previous and entry.rule not in aimed_at]
    # A kind that the log does not state is the replay's guess, and nobody voted on that.
    if motion.event.kind and all(entry.placed.event.type != motion.kind for entry in changes):
        aim = f"is to {motion.kind} a rule"
        strays = changes[:1]
    else:
        aim = f"names {'rules' if len(motion.targets) > 1 else 'rule'} {listed(motion.targets)}"
    for entry in strays:
        yield Finding.at(
            entry.placed,
            "change-differs",
            f"{opening(named(motion))} {aim}, but is applied so as to "
            f"{entry.placed.event.type} rule {entry.state.number}.",
        )


def _other_texts(motion: Motion, changes: list[Entry]) -> Iterator[Finding]:
    if motion.text is None:
        return
    worded = [
        entry
        for entry in changes
        if isinstance(event := entry.placed.event, ev.Rewording) and event.has_wording
    ]
    for entry in worded:
        if same_wording(entry.state.text, motion.text):
            continue
        # A motion that words several rules at once can only contain each of them.
        if len(worded) == 1 or plain(entry.state.text or "") not in plain(motion.text):
            sentence = f"The text given to rule {entry.state.number} is not the text of {named(motion)}."
            yield Finding.at(entry.placed, "text-differs", sentence)
