"""Cutting from NomAIc's entries whatever no page would show, such as a prompt logged beside an event."""

from typing import Any

from statutebook.events.values import keyword
from statutebook.readers.nomaic.vocabulary import type_name

_ENVELOPE = frozenset(("seq", "type", "data", "ts"))
_RULE = frozenset(("op", "num", "text", "mutable"))
_WITHIN = {
    "game_started": ("ruleset", _RULE),
    "vote_result": ("voting_rule", frozenset(("type", "value", "abstain_blocks", "label", "authority"))),
    "draw": ("spec", frozenset(("kind", "sides"))),
    "verdict_overturned": ("reverted_rules", _RULE),
    "rule_cap_exceeded": ("attempted_ops", _RULE),
}
"""For each type, the field of its data that has fields of its own, and all that those are known to be."""


def trim(entry: dict[str, Any]) -> list[str]:
    """Remove those fields, and return their names. An unknown field of the data itself is shown, and stays."""
    if "data" not in entry:
        return []
    cut = [] if _ENVELOPE.issuperset(entry) else _keep_only(entry, _ENVELOPE)
    name, data = type_name(entry["type"]), entry["data"]
    if name in _WITHIN and (name != "draw" or keyword(data.get("kind")) == "die"):
        field, known = _WITHIN[name]
        for each in data[field] if isinstance(data.get(field), list) else [data.get(field)]:
            cut += _keep_only(each, known)
    return cut


def _keep_only(fields: Any, known: frozenset[str]) -> list[str]:
    if not isinstance(fields, dict) or fields.keys() <= known:
        return []
    unknown = [name for name in fields if name not in known]
    for name in unknown:
        del fields[name]
    return unknown
