"""A reader for the games that asutosh7hota/AIES25_NomicLaw keeps as *_results.json, one to a folder."""

import json
import re

import statutebook

FILE_NAME = re.compile(r"nomicplay_(?P<cast>[a-z]+)_(?P<run>.+)_vignette(?P<vignette>\d+)_results")


class NomicLawReader(statutebook.Reader):
    patterns = ("nomicplay_*_results.json",)

    def describe(self):
        cast, run, vignette = FILE_NAME.fullmatch(self.files[0].stem).groups()
        first = json.loads(self.files[0].read_bytes())[0]
        return {
            "title": f"{run}, vignette {vignette}",
            "byline": first["vignette"],
            "period": "round",
            "meta": {"cast": cast, "vignette": int(vignette)},
            # The files of mixed games do not say which model had which seat.
            "models": dict.fromkeys(first["agents"], run) if cast == "homogeneous" else {},
        }

    def events(self):
        rounds = json.loads(self.files[0].read_bytes())
        yield {"type": "start", "players": list(rounds[0]["agents"])}
        for each in rounds:
            number, agents = each["round_number"], each["agents"]
            ids = {name: f"{number}.{name.removeprefix('agent_')}" for name in agents}
            yield {"type": "turn", "number": number}
            for name, agent in agents.items():
                words = {"text": agent["proposed_rule"], "rationale": agent["proposal_reasoning"]}
                yield {"type": "motion", "id": ids[name], "by": name} | words
            for name, agent in agents.items():
                if motion := ids.get(agent["vote"]):
                    vote = {"motion": motion, "choice": "aye", "reason": agent["voting_reasoning"]}
                    yield {"type": "ballot", "by": name} | vote
                else:
                    yield {"type": "absence", "player": name, "phase": "vote"}
            yield {"type": "choice", "winner": ids.get(each["winner_id"])}
            if each["winner_id"]:
                yield {"type": "enact"}
            scores = {name: agent["cumulative_score"] for name, agent in agents.items()}
            yield {"type": "scores", "balances": scores}
        yield {"type": "end", "reason": "the round limit"}
