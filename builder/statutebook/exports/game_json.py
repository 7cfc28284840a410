"""game.json: one game's replayed record, for programs."""

import json
from dataclasses import asdict
from typing import Any

from statutebook.analysis.game_analysis import GameAnalysis
from statutebook.analysis.statuses import game_outcome
from statutebook.analysis.verdicts import Verdict
from statutebook.pages.reports.words import stored_outcome
from statutebook.record import Appeal, Case, Division, Entry, Motion, Record, Rule

FORMAT = 1


def game_json(analysis: GameAnalysis) -> str:
    record = analysis.record
    info = record.game.info
    data = {
        "format": FORMAT,
        "id": record.game.id,
        "title": record.game.title,
        **info.model_dump(include={"byline", "judge", "era", "credit", "licence", "invented"}),
        **_meta(info.meta),
        "period": record.period,
        "turns": record.last_turn,
        "outcome": stored_outcome(game_outcome(record)),
        "winners": record.winners,
        "scores": record.scores,
        "ledgers": {currency: ledger.balances for currency, ledger in record.ledgers.items()},
        "players": [asdict(seat) | _meta(record.players[seat.name].meta) for seat in analysis.standings],
        "rules": [_rule(rule, record) for rule in record.rules],
        "motions": [_motion(motion) for motion in record.motions],
        "appeals": [_appeal(appeal) for appeal in record.appeals],
    }
    if record.cases:
        data["judgements"] = [_judgement(*each) for each in analysis.case_law.verdicts.items()]
    return json.dumps(data, ensure_ascii=False, default=float) + "\n"


def _rule(rule: Rule, record: Record) -> dict[str, Any]:
    provision = record.arrangement.statute().get(rule)
    parent = record.parent_of(rule)
    return asdict(rule.state) | {
        "parent": parent.number if parent else None,
        **({"label": provision.label} if provision and provision.label else {}),
        "former_numbers": rule.former_numbers,
        "history": [_entry(entry) for entry in rule.history],
    }


def _entry(entry: Entry) -> dict[str, Any]:
    state = entry.state
    return {
        "turn": entry.turn,
        "change": entry.change,
        "overturned": entry.overturned,
        **({"editorial": True} if entry.is_editorial else {}),
        **({"link_inferred": True} if entry.link_inferred else {}),
        **({"succession_inferred": True} if entry.succession_inferred else {}),
        "cause": entry.cause,
        "proposal": entry.proposal,
        "by": entry.by,
        "number": state.number,
        "in_force": state.in_force,
        "mutable": state.mutable,
        "text": state.text,
    }


def _motion(motion: Motion) -> dict[str, Any]:
    share = motion.share
    return {
        "turn": motion.turn,
        "proposal": motion.id,
        "by": motion.by,
        "kind": motion.kind,
        "rules": list(motion.targets),
        "outcome": motion.outcome,
        "no_effect": motion.had_no_effect,
        "tally": {"ayes": share[0], "nays": None, "abstentions": None} if share else _tally(motion.division),
        **_meta(motion.event.meta),
    }


def _appeal(appeal: Appeal) -> dict[str, Any]:
    return {
        "turn": appeal.turn,
        "proposal": appeal.motion.id if appeal.motion else None,
        "challengers": appeal.challengers,
        "outcome": appeal.outcome,
        "tally": _tally(appeal.division),
    }


def _judgement(case: Case, verdict: Verdict) -> dict[str, Any]:
    return {
        "turn": case.turn,
        "id": case.id,
        "judge": case.judge,
        "verdict": verdict.word,
        "first_verdict": verdict.first,
        "status": verdict.code,
        "verdict_inferred": verdict.is_inferred,
    }


def _meta(meta: dict[str, Any] | None) -> dict[str, Any]:
    return {"meta": meta} if meta else {}


def _tally(division: Division | None) -> dict[str, Any] | None:
    return asdict(division.tally) if division and division.tally else None
