"""The log format, and the one vocabulary of every later package."""

from typing import get_args

from statutebook.events.appeals import AppealBallot, AppealResult, Challenge, SetAside
from statutebook.events.arrangement import Introduction, Relabel
from statutebook.events.base import LAST_MOTION, Event, MotionEvent
from statutebook.events.changes import (
    Amend,
    Cause,
    Enact,
    Expire,
    NewRule,
    Place,
    Placement,
    Reclassify,
    Reenact,
    Renumber,
    Repeal,
    Retitle,
    Revert,
    Rewording,
    RuleChange,
    RuleTraits,
    StartingRule,
    Transmute,
    Wording,
)
from statutebook.events.game import NO_AWARDS, Conventions, Game, GameInfo, LogFile
from statutebook.events.ledgers import POINTS, Award, Deal, Disclose, Roll, Scores, Statement, Transfer
from statutebook.events.motions import (
    Ballot,
    Dismiss,
    Judgement,
    Move,
    Refusal,
    Result,
    Ruling,
    Second,
    Speech,
)
from statutebook.events.offices import Appoint, Election, ElectionRound, Vacate
from statutebook.events.play import FORMAT, Absence, End, NewTurn, Note, Pause, Rename, Seat, Start
from statutebook.events.threshold import Threshold
from statutebook.events.values import Number, format_number

_MODELS: tuple[type[Event], ...] = (
    *(Start, NewTurn, Seat, Rename, Absence, Note, Pause, End),
    *(Move, Second, Dismiss, Speech, Ballot, Result, Ruling, Refusal, Judgement),
    *(Enact, Amend, Repeal, Expire, Reenact, Transmute, Renumber, Retitle, Reclassify, Revert),
    *(Place, Relabel, Introduction),
    *(Challenge, AppealBallot, AppealResult, SetAside),
    *(Award, Transfer, Scores, Statement, Roll, Deal, Disclose),
    *(Election, Appoint, Vacate),
)
EVENT_TYPES: dict[str, type[Event]] = {
    name: model for model in _MODELS for name in get_args(model.model_fields["type"].annotation)
}

__all__ = [
    "EVENT_TYPES",
    "FORMAT",
    "LAST_MOTION",
    "NO_AWARDS",
    "POINTS",
    "Absence",
    "Amend",
    "AppealBallot",
    "AppealResult",
    "Appoint",
    "Award",
    "Ballot",
    "Cause",
    "Challenge",
    "Conventions",
    "Deal",
    "Disclose",
    "Dismiss",
    "Election",
    "ElectionRound",
    "Enact",
    "End",
    "Event",
    "Expire",
    "Game",
    "GameInfo",
    "Introduction",
    "Judgement",
    "LogFile",
    "MotionEvent",
    "Move",
    "NewRule",
    "NewTurn",
    "Note",
    "Number",
    "Pause",
    "Place",
    "Placement",
    "Reclassify",
    "Reenact",
    "Refusal",
    "Relabel",
    "Rename",
    "Renumber",
    "Repeal",
    "Result",
    "Retitle",
    "Revert",
    "Rewording",
    "Roll",
    "RuleChange",
    "RuleTraits",
    "Ruling",
    "Scores",
    "Seat",
    "Second",
    "SetAside",
    "Speech",
    "Start",
    "StartingRule",
    "Statement",
    "Threshold",
    "Transfer",
    "Transmute",
    "Vacate",
    "Wording",
    "format_number",
]
