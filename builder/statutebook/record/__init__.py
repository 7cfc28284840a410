"""Events to the record. Pure, apart from `loading`, which joins it to the readers."""

from statutebook.record.model import (
    Appeal,
    Change,
    DealHistory,
    Division,
    ElectionCount,
    Entry,
    Ledger,
    Motion,
    Movement,
    PlacedEvent,
    Player,
    Record,
    Round,
    Rule,
    RuleState,
    Tally,
    Term,
    Turn,
    Vote,
)
from statutebook.record.replaying import replay

Election = ElectionCount

__all__ = [
    "Appeal",
    "Change",
    "DealHistory",
    "Division",
    "Election",
    "ElectionCount",
    "Entry",
    "Ledger",
    "Motion",
    "Movement",
    "PlacedEvent",
    "Player",
    "Record",
    "Round",
    "Rule",
    "RuleState",
    "Tally",
    "Term",
    "Turn",
    "Vote",
    "replay",
]
