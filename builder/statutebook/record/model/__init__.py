"""The record: a game's rules, turns, motions, ledgers and offices, linked to one another.

Outside the events themselves, a player goes by the last name that they took.
"""

from statutebook.record.model.arrangement import Arrangement, IntroductionChange, Position, Provision
from statutebook.record.model.game import Record
from statutebook.record.model.motions import (
    LAWMAKING,
    Appeal,
    Case,
    ChoiceCount,
    Division,
    Motion,
    MotionOutcome,
    Tally,
    Vote,
)
from statutebook.record.model.offices import ElectionCount, Round, Term, TermEnding
from statutebook.record.model.players import DealHistory, Ledger, Movement, Player
from statutebook.record.model.rules import Change, Entry, Rule, RuleState, undo
from statutebook.record.model.turns import PlacedEvent, Turn

__all__ = [
    "LAWMAKING",
    "Appeal",
    "Arrangement",
    "Case",
    "Change",
    "ChoiceCount",
    "DealHistory",
    "Division",
    "ElectionCount",
    "Entry",
    "IntroductionChange",
    "Ledger",
    "Motion",
    "MotionOutcome",
    "Movement",
    "PlacedEvent",
    "Player",
    "Position",
    "Provision",
    "Record",
    "Round",
    "Rule",
    "RuleState",
    "Tally",
    "Term",
    "TermEnding",
    "Turn",
    "Vote",
    "undo",
]
