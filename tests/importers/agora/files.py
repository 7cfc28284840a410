"""Small invented copies of Agora's files."""

import yaml

from tests.support import rule_of

RULES = "rules_data/rules/"


def entry(kind, date, agent=None, **change):
    agent = {"proposal": agent} if isinstance(agent, str) else agent
    details = {key.replace("_", "-"): value for key, value in change.items()}
    return {"change": {"type": kind} | details, "date": date} | ({"agent": agent} if agent else {})


def rule(text, *history, **fields):
    return yaml.safe_dump(
        {"id": 5, "name": "Tea", "power": 1, "text": text, "history": list(history)} | fields
    )


def index(*numbers):
    category = {"name": "Kitchen", "note": "All about\ntea.", "rules": [1, *numbers]}
    return {"rules_data/config/index": yaml.safe_dump([category])}


def story(record, number="5"):
    return [(each.change, each.proposal, each.state.text) for each in rule_of(record, number).history]


ENACTED = entry("enactment", "1995-03-01", "900")
AMENDED = entry("amendment", "2001-05-06", "4000")
RECENT = entry("amendment", "2020-01-02", "8000")
