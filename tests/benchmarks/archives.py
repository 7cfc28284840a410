"""Larger inputs made from the real games."""

import json
import re
import shutil

_TEXTS = ("text", "rationale", "reason", "reasoning")
_LONG_WORD = re.compile(r"\b[a-z]{9,}\b")


def copy_games(source, target):
    shutil.copytree(source, target, copy_function=shutil.copyfile)
    for folder in (target, *target.iterdir()):
        folder.chmod(0o755)
    return target


def _vary(value, copy):
    """Give every text a marker and its long words an ending of the copy's own, so that nothing repeats."""
    if isinstance(value, list):
        return [_vary(each, copy) for each in value]
    if not isinstance(value, dict):
        return value
    ending = chr(ord("a") + copy)
    longer = r"\g<0>" + ending
    return {
        key: f"{_LONG_WORD.sub(longer, each)} Edition {ending}."
        if key in _TEXTS and each
        else _vary(each, copy)
        for key, each in value.items()
    }


def many_games(source, target, times):
    for copy in range(times):
        for game in sorted(source.iterdir()):
            folder = copy_games(game, target / f"{copy}-{game.name}")
            log = folder / "events.json"
            if copy and log.exists():
                log.write_text(json.dumps(_vary(json.loads(log.read_bytes()), copy)))
    return target


def long_game(game, target, times):
    """The game played `times` over, each time with new text, and new numbers for the rules that it enacts."""
    start, *events = json.loads((game / "events.json").read_bytes())
    events = [event for event in events if event["type"] not in ("run_halted", "game_over")]
    turns = max(event["data"].get("turn", 0) for event in events)
    log = [start]
    for copy in range(times):
        for event in _vary(events, copy):
            data = event["data"]
            for key in data.keys() & {"turn", "proposal_num", "num"}:
                data[key] += copy * turns * (key == "turn" or data[key] > 300)
            if "targets" in data:
                data["targets"] = [number + copy * turns * (number > 300) for number in data["targets"]]
            log.append(event | {"seq": len(log) + 1})
    target.mkdir(parents=True)
    (target / "events.json").write_text(json.dumps(log))
    return target
