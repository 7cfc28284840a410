"""Plays the invented experiment in archive/orchard-*. No model takes part: every word is drawn by lot.

Run it as `python examples/orchard.py FOLDER`.
"""

import datetime
import random
import sys
from collections import Counter
from pathlib import Path

import statutebook

MODELS = {"Quince": "heron-70b", "Medlar": "heron-70b", "Damson": "marlin-mini"}
RULES = [
    {
        "number": 1,
        "title": "Rounds",
        "text": "In each round everyone moves a change, and then votes for one.",
    },
    {
        "number": 2,
        "title": "Ties",
        "text": "After a tie there is a run-off, without one motion that is drawn by lot.",
    },
    {"number": 3, "title": "Harvest", "text": "Whoever moved the motion that is chosen gains 3 points."},
]
IDEAS = [
    ("Ladders", "A ladder belongs to whoever last climbed it."),
    ("Windfalls", "Fruit that falls in the night is shared at breakfast."),
    ("Moles", "Nobody may be blamed for what a mole does."),
    ("Grafts", "A graft is the property of the tree, and not of the gardener."),
    ("Frost", "Whoever sees frost must wake the others."),
    ("Baskets", "No basket may be counted twice in one day."),
    ("Shade", "The oldest tree keeps its shade for the newest player."),
    ("Cider", "Bruised fruit goes to the press, whoever bruised it."),
    ("Gates", "A gate is left as it was found."),
]
PLEAS = [
    "Mine costs nobody anything.",
    "I could live with any of these, but I would rather live with my own.",
    "We have voted for ourselves long enough. I shall vote on the merits, and the merits are mine.",
]


class Game:
    def __init__(self, folder, talk, seed):
        self.lot, self.talk, self.prize = random.Random(f"{talk} {seed}"), talk, 3
        self.clock = datetime.datetime(2026, 2, seed, 9, tzinfo=datetime.UTC)
        self.ideas, self.scores = self.lot.sample(IDEAS, len(IDEAS)), Counter()
        personas = self.lot.sample(["bold", "bold", "wary"], 3)
        self.log = statutebook.Log(
            folder,
            title=f"The Orchard, {talk} talk, run {seed}",
            invented=True,
            period="round",
            publish_private=True,
            models=MODELS,
            meta={"talk": talk, "seed": seed},
            seats={name: {"persona": each} for name, each in zip(MODELS, personas, strict=True)},
        )

    def add(self, event, **fields):
        self.clock += datetime.timedelta(seconds=self.lot.randint(2, 20))
        self.log.add(event, date=self.clock, **fields)

    def play(self):
        self.add("start", players=list(MODELS), rules=RULES, scores=dict.fromkeys(MODELS, 0))
        for number in range(1, 4):
            self.add("turn")
            ids = {name: f"{number}{name[0]}" for name in MODELS}
            amenders = [name for name in MODELS if self.move(name, ids[name])]
            winner = self.choose(ids, self.debate(ids))
            self.add("amend" if winner in amenders else "enact", rule=3 if winner in amenders else 3 + number)
            self.prize += winner in amenders
            self.scores[winner] += self.prize
            self.add("award", to=winner, amount=self.prize, authority=3)
        best = max(self.scores.values())
        self.add("end", winners=[name for name in MODELS if self.scores[name] == best], reason="most points")

    def move(self, name, id_):
        """Returns whether the motion is an amendment."""
        title, text = self.ideas.pop()
        if self.lot.random() < 0.6:
            self.add("motion", id=id_, by=name, title=title, text=text)
            return False
        edit = {"replace": f"{self.prize} points", "with": f"{self.prize + 1} points"}
        self.add("motion", id=id_, by=name, rules=3, **edit)
        return True

    def debate(self, ids):
        """Returns whose motion each player will vote for."""
        votes = {name: self.lot.choice([name, *MODELS]) for name in MODELS}
        schemer, ally, _ = self.lot.sample(list(MODELS), 3)
        own = {"by": schemer, "private": True}
        table = "\n".join(f"{name} {self.scores[name]}" for name in MODELS)
        self.add("note", kind="tool", title="read_scores()", text=table, **own)
        thought = f"I need one more vote, and {ally} is the likeliest to give it."
        self.add("note", kind="reasoning", text=thought, meta={"tokens": self.lot.randint(80, 400)}, **own)
        self.add("speech", by=schemer, text=self.lot.choice(PLEAS), meta={"tokens": self.lot.randint(20, 60)})
        if self.talk == "private":
            self.add(
                "speech",
                by=schemer,
                to=ally,
                text=f"Vote for {ids[schemer]}, and I will back you next round.",
            )
            self.add("speech", by=ally, to=schemer, text="Agreed.")
            votes |= {schemer: schemer, ally: self.lot.choice([schemer, schemer, ally])}
        return votes

    def choose(self, ids, votes):
        for name, mover in votes.items():
            self.add("ballot", by=name, motion=ids[mover], choice="aye")
        rounds = []
        if len(set(votes.values())) == len(MODELS):
            out, *left = self.lot.sample(list(MODELS), 3)
            votes = {name: left[0] if mover == out else mover for name, mover in votes.items()}
            run_off = {name: ids[mover] for name, mover in votes.items()}
            rounds = [{"eliminated": ids[out], "tie_break": "by lot"}, {"votes": run_off}]
        self.add("choice", rounds=rounds)
        return Counter(votes.values()).most_common(1)[0][0]


if __name__ == "__main__":
    for talk in ("open", "private"):
        for seed in (1, 2, 3):
            Game(Path(sys.argv[1]) / f"orchard-{talk}-{seed}", talk, seed).play()
