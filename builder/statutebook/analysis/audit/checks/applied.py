"""The change made is the change voted on."""

from collections.abc import Iterator

from statutebook import events as ev
from statutebook.analysis.audit.findings import Finding, Results
from statutebook.record import Entry, Motion, Record
from statutebook.record.model import LAWMAKING
from statutebook.text.sameness import same_wording, wording_key


def check(record: Record) -> Results:
    for motion in record.motions:
        if motion.kind not in LAWMAKING:
            continue
        if changes := [entry for entry in motion.changes if entry.cause == "motion"]:
            yield from _other_changes(motion, changes)
            yield from _other_texts(motion, changes)
        elif motion.outcome == "carried" and motion.decision and not _is_explained(record, motion):
            yield Finding.at(motion.decision, "not-applied", motion=motion)


def _is_explained(record: Record, motion: Motion) -> bool:
    return (
        bool(motion.changes)
        or "links" in record.unrecorded
        or any(
            isinstance(placed.event, ev.Refusal) and placed.event.of != "award"
            for placed in motion.placed_events
        )
    )


def _other_changes(motion: Motion, changes: list[Entry]) -> Iterator[Finding]:
    aimed_at = {entry.rule for entry in motion.targets.values() if entry}
    strays = [entry for entry in changes if aimed_at and entry.previous and entry.rule not in aimed_at]
    # A kind that the log does not state is the replay's guess, and nobody voted on that.
    is_other_kind = bool(motion.event.kind) and all(each.placed.event.type != motion.kind for each in changes)
    for entry in changes[:1] if is_other_kind else strays:
        yield Finding.at(entry.placed, "change-differs", motion=motion, entry=entry, other_kind=is_other_kind)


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
        if len(worded) == 1 or wording_key(entry.state.text or "") not in wording_key(motion.text):
            yield Finding.at(entry.placed, "text-differs", motion=motion, rule=entry.state.number)
