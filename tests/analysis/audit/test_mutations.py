"""Falsify one entry of a real log, and see that the audit catches it and names the place."""

import json
import random

import pytest

from statutebook.analysis.audit import audit
from tests.support import REAL_GAMES, record_of

MUTATIONS_OF_EACH_KIND = 100
LONGEST_LOG = 2000
"""In entries. The few longer logs would double the time and add no kind of event."""
CLOSED_BY = {"vote_cast": "vote_result", "appeal_vote_cast": "appeal_result"}


def other(source, value, choices):
    return source.choice([choice for choice in choices if choice != value])


def falsify_ballot(source, data):
    if "value" in data:
        return {"value": other(source, data["value"].lower(), ["aye", "nay", "abstain"])}
    return {"choice": other(source, data["choice"], [0, 1, None])}


def falsify_tally(source, data):
    if "tally" in data:
        side = source.choice("01")
        return {"tally": data["tally"] | {side: other(source, data["tally"].get(side, 0), range(6))}}
    side = source.choice(["ayes", "nays", "abstains"])
    return {side: other(source, data.get(side, 0), range(6))}


def falsify_outcome(source, data):
    field = "passed" if "passed" in data else "overturned"
    return {field: not data[field]}


def falsify_die(source, data):
    return {"value": other(source, data["value"], range(1, data["spec"]["sides"] + 1))}


def falsify_reversal(source, data):
    if data["op"] == "repeal":
        return {"op": "amend"}
    words = data["text"].split()
    words.insert(source.randint(0, len(words)), "not")
    return source.choice([{"text": " ".join(words)}, {"mutable": not data["mutable"]}])


KINDS = {
    "ballot": (falsify_ballot, CLOSED_BY, {"tally-mismatch"}),
    "tally": (falsify_tally, CLOSED_BY.values(), {"tally-mismatch"}),
    "outcome": (falsify_outcome, [*CLOSED_BY.values(), "verdict"], {"outcome-mismatch", "ruling-mismatch"}),
    "die": (falsify_die, ["draw"], {"die-mismatch"}),
    "reversal": (falsify_reversal, ["reverted"], {"reversal-mismatch"}),
}


@pytest.fixture(scope="module")
def logs(shared):
    """Each log's entries, and the same as JSON, so that a mutant costs one entry's encoding."""
    every = (json.loads(path.read_bytes()) for path in sorted(REAL_GAMES.glob("*/events.json")))
    return [(log, list(map(json.dumps, log))) for log in every if len(log) <= LONGEST_LOG]


def sites(logs, types):
    """Each entry of those types, with where a lie in it must show: for a ballot, at its tally."""
    for log, encoded in logs:
        turn, open_ballots = None, []
        for index, entry in enumerate(log):
            name = entry["type"]
            if name == "turn_started":
                turn, open_ballots = entry["data"]["turn"], []
            elif name == "rule_changed" and entry["data"].get("reverted"):
                name = "reverted"
            shows_at = turn, f"event {entry['seq']}"
            if name in CLOSED_BY.values():
                yield from ((log, encoded, ballot, shows_at) for ballot in open_ballots)
                open_ballots = []
            if name in types and name in CLOSED_BY:
                open_ballots.append(index)
            elif name in types:
                yield log, encoded, index, shows_at


@pytest.mark.parametrize("kind", KINDS)
def test_every_falsified_entry_is_caught_in_its_place(logs, tmp_path, kind):
    falsify, types, codes = KINDS[kind]
    source = random.Random(kind)
    for log, encoded, index, shows_at in source.choices(list(sites(logs, types)), k=MUTATIONS_OF_EACH_KIND):
        entry = log[index]
        mutant = entry | {"data": entry["data"] | falsify(source, entry["data"])}
        entries = [*encoded[:index], json.dumps(mutant), *encoded[index + 1 :]]
        (tmp_path / "events.json").write_text(f"[{','.join(entries)}]")
        found = audit(record_of(tmp_path)).contradictions
        assert shows_at in [(each.turn, each.place) for each in found if each.code in codes], mutant
        assert found[0].turn == shows_at[0], mutant
