"""Motions of one kind face the same threshold until the law changes."""

from collections.abc import Hashable

from statutebook.analysis.audit.findings import Finding, Results
from statutebook.analysis.moments import moment
from statutebook.events import Threshold
from statutebook.record import Motion, PlacedEvent, Record


def check(record: Record) -> Results:
    thresholds = {each.placed: each.threshold for motion in record.motions for each in motion.divisions}
    precedents: dict[Hashable, tuple[PlacedEvent, Threshold]] = {}
    last_change = -1
    for placed in record.placed_events:
        if placed.entry:
            last_change = placed.order
        if not (placed.motion and (threshold := thresholds.get(placed))):
            continue
        purpose = _purpose(record, placed.motion)
        if purpose in precedents:
            earlier, was = precedents[purpose]
            if earlier.order > last_change and _terms(was) != _terms(threshold):
                yield Finding.at(
                    placed,
                    "threshold-changed",
                    motion=placed.motion,
                    threshold=threshold,
                    was=was,
                    then=moment(record, earlier.turn),
                )
        precedents[purpose] = placed, threshold


def _purpose(record: Record, motion: Motion) -> Hashable:
    """Motions that the law may well treat differently are never compared."""
    if record.game.conventions.cites_thresholds:
        return motion.kind == "transmute"
    if motion.kind == "motion" or motion.event.prose:
        return motion  # Of no stated kind, so like no other.
    laws = (entry.state.law for entry in motion.targets.values() if entry)
    return motion.kind, motion.event.law or next(laws, None)


def _terms(threshold: Threshold) -> Hashable:
    """What a threshold asks and cites, however it is labelled."""
    if threshold.share is None:
        return threshold.label, threshold.rule
    return threshold.share, threshold.is_inclusive, threshold.of, threshold.abstention_blocks, threshold.rule
