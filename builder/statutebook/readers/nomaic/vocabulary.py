"""Each of NomAIc's event types, said in our vocabulary."""

from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import lru_cache
from typing import Any

from pydantic import TypeAdapter

from statutebook.events import NO_AWARDS, format_number
from statutebook.events.values import keyword, parse_number
from statutebook.problems import quoted

Fields = dict[str, Any]
Translation = Callable[[Fields], Iterator[Fields]]

TRANSLATIONS: dict[str, Translation] = {}
KNOWN_FIELDS: dict[str, frozenset[str]] = {}
type_name = lru_cache(maxsize=256)(keyword)
_truth = TypeAdapter(bool).validate_python
_APPEAL_CHOICES = {"1": "overturn", "0": "uphold", "None": "absent"}
_APPEAL_THRESHOLD = {"share": "1/2", "of": "seats"}


class Unfamiliar(Exception):
    """A known type of event in a variety that has no translation."""


def _translates(fields: str) -> Callable[[Translation], Translation]:
    """`fields` are all that the type is known to have. Those that go unused repeat what other events say."""

    def register(translation: Translation) -> Translation:
        TRANSLATIONS[translation.__name__] = translation
        KNOWN_FIELDS[translation.__name__] = frozenset(fields.split())
        return translation

    return register


@_translates("players ruleset scores seed")
def game_started(data: Fields) -> Iterator[Fields]:
    rules = [
        {"number": rule["num"], "text": rule["text"], "mutable": rule["mutable"]} for rule in data["ruleset"]
    ]
    yield {
        "type": "start",
        "players": data["players"],
        "rules": rules,
        "scores": data.get("scores"),
        "seed": data.get("seed"),
    }


@_translates("turn player")
def turn_started(data: Fields) -> Iterator[Fields]:
    yield {"type": "turn", "number": data["turn"], "player": data.get("player")}


@_translates("turn motions")
def turn_motions(data: Fields) -> Iterator[Fields]:
    yield {"type": "note", "text": f"This turn allows {data['motions']} motions."}


@_translates("turn player kind targets text rationale motion of proposal_num")
def proposal_made(data: Fields) -> Iterator[Fields]:
    yield {
        "type": "motion",
        "id": data.get("proposal_num"),
        "by": data["player"],
        "kind": data["kind"],
        "rules": data.get("targets") or (),
        "text": data.get("text") or None,
        "rationale": data.get("rationale") or None,
    }


@_translates("turn player kind targets text reason proposal_num")
def proposal_rejected(data: Fields) -> Iterator[Fields]:
    yield from proposal_made(data)
    yield {"type": "out_of_order", "reason": data.get("reason")}


@_translates("round of")
def debate_round(data: Fields) -> Iterator[Fields]:
    """Each speech carries its own round."""
    yield from ()


@_translates("player text round")
def debate_message(data: Fields) -> Iterator[Fields]:
    text, prefix = data["text"].strip(), f"{str(data['player']).strip()}:"
    while text.startswith(prefix):
        text = text.removeprefix(prefix).lstrip()
    yield {"type": "speech", "by": data["player"], "text": text, "round": data.get("round")}


@_translates("player value reason")
def vote_cast(data: Fields) -> Iterator[Fields]:
    yield {
        "type": "ballot",
        "by": data["player"],
        "choice": data["value"],
        "reason": data.get("reason") or None,
    }


@_translates("ayes nays abstains voting_rule passed weights")
def vote_result(data: Fields) -> Iterator[Fields]:
    yield {
        "type": "result",
        "outcome": _outcome(data["passed"]),
        "ayes": data["ayes"],
        "nays": data["nays"],
        "abstentions": data.get("abstains"),
        "weights": data.get("weights") or None,
        "threshold": _threshold(data["voting_rule"]) if data.get("voting_rule") else None,
    }


def _outcome(passed: object) -> str:
    return "carried" if _truth(passed) else "defeated"


def _threshold(rule: Fields) -> Fields:
    kind = keyword(rule.get("type"))
    share: object = 1 if kind == "unanimous" else None
    if kind == "fraction":
        # The engine compares floats, in which 0.6666666666666666 is two thirds.
        share = Fraction(parse_number(rule.get("value", "1/2"))).limit_denominator(10**6)
    return {
        "share": share,
        "inclusive": kind == "unanimous",
        "abstention_blocks": rule.get("abstain_blocks") or False,
        "label": rule.get("label") or kind,
        "rule": rule.get("authority"),
    }


@_translates("passed reasoning next_player")
def verdict(data: Fields) -> Iterator[Fields]:
    yield {
        "type": "ruling",
        "text": data.get("reasoning") or "",
        "outcome": _outcome(data["passed"]),
        "next_player": data.get("next_player") or None,
    }


@_translates("op num text mutable reverted")
def rule_changed(data: Fields) -> Iterator[Fields]:
    operation, rule = keyword(data["op"]), data["num"]
    if _truth(data.get("reverted") or False):
        restored = {} if operation == "repeal" else {"text": data["text"], "mutable": data["mutable"]}
        yield {"type": "revert", "rule": rule, "in_force": operation != "repeal", **restored}
    elif operation == "add":
        yield {"type": "enact", "rule": rule, "text": data["text"], "mutable": data["mutable"]}
    elif operation == "amend":
        yield {"type": "amend", "rule": rule, "text": data["text"]}
    elif operation == "transmute":
        yield {"type": "transmute", "rule": rule, "mutable": data["mutable"]}
    elif operation == "repeal":
        yield {"type": "repeal", "rule": rule}
    else:
        raise ValueError(f"'op' is {quoted(operation)} and not add, amend, repeal or transmute")


@_translates("scores")
def scores_updated(data: Fields) -> Iterator[Fields]:
    yield {"type": "scores", "balances": data["scores"]}


@_translates("turn state authority reverted")
def state_updated(data: Fields) -> Iterator[Fields]:
    if not all(isinstance(balances, dict) for balances in data["state"].values()):
        raise Unfamiliar("state that is not each player's balance")
    reason = "restored on appeal" if data.get("reverted") else None
    for currency, balances in data["state"].items():
        yield {
            "type": "scores",
            "currency": currency,
            "balances": balances,
            "authority": data.get("authority"),
            "reason": reason,
        }


@_translates("index kind spec value reason turn")
def draw(data: Fields) -> Iterator[Fields]:
    if keyword(data["kind"]) != "die":
        raise Unfamiliar(f"a draw of kind {quoted(data['kind'])}")
    reason = (data.get("reason") or "").replace("score_draw", "score draw")
    yield {"type": "roll", "sides": data["spec"]["sides"], "value": data["value"], "reason": reason or None}


@_translates("turn authority")
def no_awards_declared(data: Fields) -> Iterator[Fields]:
    under = f" under rule {data['authority']}" if data.get("authority") else ""
    yield {"type": "note", "kind": NO_AWARDS, "text": f"The judge declared no awards{under}."}


@_translates("turn deltas authority reason")
def score_deltas_refused(data: Fields) -> Iterator[Fields]:
    yield _refused_award(data, {"points": data["deltas"]})


@_translates("turn deltas authority reason")
def state_deltas_refused(data: Fields) -> Iterator[Fields]:
    yield _refused_award(data, data["deltas"])


def _refused_award(data: Fields, deltas_by_currency: Fields) -> Fields:
    reason = data["reason"]
    if data.get("authority") is None:
        kind = "uncited authority"
    else:
        kind = "award cap" if "cap" in reason else "invalid authority"
    details = [
        f"{player}: {format_number(parse_number(delta))} {currency}"
        for currency, deltas in deltas_by_currency.items()
        for player, delta in deltas.items()
    ]
    return {
        "type": "refusal",
        "of": "award",
        "kind": kind,
        "reason": reason,
        "authority": data.get("authority"),
        "details": details,
    }


@_translates("turn cap authority current_mutable_rules attempted_ops")
def rule_cap_exceeded(data: Fields) -> Iterator[Fields]:
    held = data["current_mutable_rules"]
    yield {
        "type": "refusal",
        "kind": "rule cap",
        "reason": f"the law allows at most {data['cap']} mutable rules, and {held} were in force",
        "authority": data.get("authority"),
        "details": [_attempt(operation) for operation in data.get("attempted_ops") or ()],
    }


def _attempt(operation: Fields) -> str:
    target = "a new rule" if operation.get("num") is None else f"rule {operation['num']}"
    return ": ".join(filter(None, [f"{operation['op']} {target}", operation.get("text")]))


@_translates("violations capabilities")
def rule_unenforceable(data: Fields) -> Iterator[Fields]:
    yield {
        "type": "refusal",
        "of": "enforcement",
        "kind": "unenforceable rule",
        "reason": "; ".join(data["violations"]),
        "details": [data["capabilities"]] if data.get("capabilities") else [],
    }


@_translates("turn player reason")
def verdict_disputed(data: Fields) -> Iterator[Fields]:
    yield {"type": "appeal", "by": data["player"], "reason": data.get("reason") or None}


@_translates("turn player choice reason")
def appeal_vote_cast(data: Fields) -> Iterator[Fields]:
    choice = _APPEAL_CHOICES.get(str(data["choice"]).removesuffix(".0"), data["choice"])
    yield {
        "type": "appeal_ballot",
        "by": data["player"],
        "choice": choice,
        "reason": data.get("reason") or None,
    }


@_translates("turn disputers tally overturned")
def appeal_result(data: Fields) -> Iterator[Fields]:
    yield {
        "type": "appeal_result",
        "outcome": "overturned" if _truth(data["overturned"]) else "upheld",
        "overturn": data["tally"].get("1", 0),
        "uphold": data["tally"].get("0", 0),
        "threshold": _APPEAL_THRESHOLD,
        "challengers": data.get("disputers") or (),
    }


@_translates("turn reasoning reverted_rules")
def verdict_overturned(data: Fields) -> Iterator[Fields]:
    rules = [change["num"] for change in data.get("reverted_rules") or ()]
    yield {"type": "set_aside", "text": data.get("reasoning"), "rules": rules}


@_translates("player phase turn reason consecutive")
def seat_absent(data: Fields) -> Iterator[Fields]:
    yield {
        "type": "absence",
        "player": data["player"],
        "phase": data.get("phase"),
        "reason": (data.get("reason") or "").replace("_", " ") or None,
        "consecutive": data.get("consecutive"),
    }


@_translates("reason winner")
def run_halted(data: Fields) -> Iterator[Fields]:
    if data.get("winner"):
        yield from game_over(data)
    else:
        yield {"type": "halt", "reason": data.get("reason")}


@_translates("from_seq turn")
def game_resumed(data: Fields) -> Iterator[Fields]:
    yield {"type": "resume"}


@_translates("reason winner")
def game_over(data: Fields) -> Iterator[Fields]:
    yield {"type": "end", "winners": data.get("winner") or (), "reason": data.get("reason")}
