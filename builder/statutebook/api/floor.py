"""Motions and ballots, as plain values."""

from copy import deepcopy
from dataclasses import dataclass, field
from typing import Any

from statutebook.events import Number
from statutebook.record import Motion
from statutebook.record.model import MotionOutcome


@dataclass(frozen=True, slots=True)
class LoadedBallot:
    motion: int
    """The `index` of its motion."""
    turn: int
    by: str
    choice: str
    weight: Number
    reason: str | None
    meta: dict[str, Any] = field(hash=False)


@dataclass(frozen=True, slots=True)
class LoadedMotion:
    index: int
    """Counted from 1 over the game."""
    id: str | None
    turn: int
    by: str | None
    kind: str
    rules: tuple[str, ...]
    outcome: MotionOutcome
    ayes: Number | None
    nays: Number | None
    abstentions: Number | None
    title: str | None
    text: str | None
    rationale: str | None
    ballots: tuple[LoadedBallot, ...] = field(repr=False)
    meta: dict[str, Any] = field(hash=False)


def loaded_motion(motion: Motion) -> LoadedMotion:
    tally = motion.division.tally if motion.division else None
    share = motion.share
    return LoadedMotion(
        index=motion.index,
        id=motion.id,
        turn=motion.turn,
        by=motion.by,
        kind=motion.kind,
        rules=tuple(motion.targets),
        outcome=motion.outcome,
        ayes=share[0] if share else tally.ayes if tally else None,
        nays=tally.nays if tally else None,
        abstentions=tally.abstentions if tally else None,
        title=motion.event.title,
        text=motion.text,
        rationale=motion.event.rationale,
        ballots=tuple(
            LoadedBallot(
                motion.index,
                vote.placed.turn,
                vote.by,
                vote.choice,
                vote.weight,
                vote.reason,
                deepcopy(vote.meta),
            )
            for vote in motion.votes
        ),
        meta=deepcopy(motion.event.meta or {}),
    )
