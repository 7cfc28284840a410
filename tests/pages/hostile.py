"""An archive in which every text and name of every event is hostile."""

import csv
import json

from statutebook.events.parsing import dump_event
from tests.pages.support import HARBOUR
from tests.support import ROOT, record_of, write_game

ATTACKS = {
    "html": """"'></title></script><img src=/lure onerror=alert(1)><script>alert(1)</script>""",
    "markdown": '\n\n![x](/lure) [y](javascript:alert(1)) {: onclick=alert(1) } | {{ 7*191 }} {% raw %} {{< x >}}\n\n--8<-- "mkdocs.yml"\n\n!!! note\x01\x02\x03',
}
_FIXED = {
    *("type", "date", "called", "choice", "outcome", "cause", "of", "share", "lapses", "amount"),
    *("replace", "through", "url", "link", "unrecorded", "adoption_index", "weight"),
}
_KEPT = {"last", "aye", "nay", "overturn", "amend", "proposal", "points", "majority of seats"}
_NAMED_KEYS = {
    "scores",
    "weights",
    "votes",
    "balances",
    "tally",
    "models",
    "sections",
    "annotations",
    "panel",
}
_RULE_NUMBERS = {"rule", "rules", "authority"}


def poisoned(value, attack, key=""):
    if isinstance(value, list | tuple):
        return [poisoned(each, attack, key) for each in value]
    if isinstance(value, dict):
        is_rule = key == "rules" or value.get("type") == "renumber"
        return {
            name + attack * (key in _NAMED_KEYS): poisoned(
                each, attack, "rule" if is_rule and name in ("number", "to") else name
            )
            for name, each in value.items()
        }
    is_text = isinstance(value, str) and key not in _FIXED and value not in _KEPT
    return f"{value}{attack}" if is_text or key in _RULE_NUMBERS else value


def write_hostile_archive(folder, attack):
    """The games "b" and "harbour", and a twin of the first with a hostile name."""
    events = map(json.loads, (ROOT / "tests/fixtures/format-1/events.jsonl").read_text().splitlines())
    texts = dict.fromkeys(("title", "byline", "credit", "licence", "judge", "era", "period", "coverage"), "x")
    settings = poisoned(texts | {"models": {"Bo": "m"}, "sections": {"Basics": "x"}}, attack)
    log = poisoned(list(events), attack)
    log[0]["rules"][0]["text"] = f"{attack} Play fair."
    for name in ("<b>'a\"", "b"):
        game = write_game(folder / name, log, json.dumps(settings))
        (game / "observations.md").write_text(attack.replace("![x](/lure)", "![x](index.html)"))
    imported = poisoned([dump_event(event) for event in record_of(HARBOUR).game.events], attack)
    write_game(folder / "harbour", imported, "publish_private: true")
    _write_hostile_experiment(folder / "orchard", attack)


def _write_hostile_experiment(folder, attack):
    events = [dump_event(event) for event in record_of(ROOT / "archive/orchard-private-1").game.events]
    log = [each | {"meta": {f"k{attack}"[:200]: attack}} for each in poisoned(events[:17], attack)]
    for event in (each for each in log if "kind" in each):
        event["kind"] = event["kind"].removesuffix(attack)
    seats = {name: {attack: attack + name[0]} for name in log[0]["players"]}
    settings = {"title": f"x{attack}", "publish_private": True, "meta": {attack: attack}, "seats": seats}
    game = write_game(folder, [each for each in log if "replace" not in each], json.dumps(settings))
    with (game / "labels.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows(
            [
                ("event", "label", "by", "comment"),
                *((each, attack, attack, attack) for each in ("p1", "e3", "e4")),
            ]
        )
