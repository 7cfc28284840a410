"""A reader for the games that Butanium/nomic-viewer keeps as game-N.json, one to a folder."""

import json

import statutebook

NOT_SHOWN = ("timestamp", "source", "type", "tool", "tool_name", "tool_use_id", "description", "file_path")


class ViewerReader(statutebook.Reader):
    patterns = ("game-*.json",)

    def describe(self):
        game = json.loads(self.files[0].read_bytes())
        models = {each["name"].title(): each["model"] for each in (*game["players"], game["clerk"])}
        return {"title": game["meta"]["game_id"], "judge": "Clerk", "models": models, "period": "round"}

    def events(self):
        game = json.loads(self.files[0].read_bytes())
        players = [each["name"].title() for each in game["players"]]
        rules, rounds = game["initial_files"]["game_rules.md"], list(game["rounds"])
        yield {"type": "start", "players": players, "officials": ["Clerk", "Human"]}
        yield {"type": "ruleset", "text": rules}
        yield {"type": "turn", "date": game["meta"]["start_time"]}
        for event in game["events"]:
            when = {"date": event["timestamp"]}
            while rounds and rounds[0]["timestamp"] < event["timestamp"]:
                yield from close_round(rounds.pop(0), is_last=not rounds)
            if told := translated(event):
                yield told | when | {"by": name(event["source"])}
            is_an_edit = event["type"] == "file_edit" and not event.get("is_error")
            if is_an_edit and event["filename"] == "game_rules.md":
                rules = event.get("content") or rules.replace(event["old_string"], event["new_string"], 1)
                yield {"type": "ruleset", "text": rules} | when
        while rounds:
            yield from close_round(rounds.pop(0), is_last=not rounds)
        yield {"type": "end", "winners": game["meta"]["winner"], "date": game["meta"]["end_time"]}


def name(written):
    return "Clerk" if written in ("team-lead", "") else written.title()


def translated(event):
    """A message that was received repeats one that was sent, and is left out."""
    own = {"type": "note", "private": True}
    if event["type"] == "message":
        to = None if event["is_broadcast"] else name(event["to"])
        return {"type": "speech", "to": to, "text": event["content"]}
    if event["type"] in ("text", "thinking"):
        return own | {"kind": "reasoning", "text": event["content"]}
    if event["type"] in ("tool_call", "file_edit", "file_read"):
        about = event.get("description") or event.get("filename") or ""
        lines = [f"{key}: {value}" for key, value in event.items() if value and key not in NOT_SHOWN]
        title = f"{event.get('tool', 'Read')} {about}"[:120]
        return own | {"kind": "tool", "title": title, "text": "\n".join(lines)}
    return None


def close_round(entry, is_last):
    if entry["scores"]:
        yield {"type": "scores", "balances": entry["scores"], "date": entry["timestamp"]}
    if not is_last:
        yield {"type": "turn", "date": entry["timestamp"]}
