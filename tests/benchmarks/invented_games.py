"""Seeded games of great size. Their sentences are strung from the real games' words, pair by pair."""

import datetime
import json
import random
import re
import subprocess
import textwrap
from collections import defaultdict
from functools import cache
from itertools import pairwise

from tests.support import REAL_GAMES

FIRST_DAY = datetime.date(1995, 1, 1)
MONTHS = 360
_BY_ITSELF = {"cause": "correction"}


@cache
def _followers():
    followers = defaultdict(list)
    for log in sorted(REAL_GAMES.glob("*/events.json"))[::4]:
        texts = (event["data"].get("text") or "" for event in json.loads(log.read_bytes()))
        for word, following in pairwise(re.findall(r"\b[a-z]+\b", " ".join(texts))):
            followers[word].append(following)
    return followers


class Prose:
    def __init__(self):
        self.chance = random.Random(1)

    def words(self, count):
        word, words = "the", []
        for _ in range(count):
            words.append(word := self.chance.choice(_followers().get(word) or ["the"]))
        return " ".join(words)

    def sentence(self):
        return self.words(self.chance.randint(8, 28)).capitalize() + "."

    def text(self, paragraphs):
        sentences = ([self.sentence() for _ in range(self.chance.randint(1, 4))] for _ in range(paragraphs))
        return "\n\n".join(map(" ".join, sentences))

    def amended(self, text):
        """One paragraph gains a sentence, or has a few of its words replaced."""
        paragraphs = text.split("\n\n")
        index = self.chance.randrange(len(paragraphs))
        words = paragraphs[index].split()
        if self.chance.random() < 0.3:
            words.append(self.sentence())
        else:
            start = self.chance.randrange(len(words))
            words[start : start + 3] = [self.words(4)]
        paragraphs[index] = " ".join(words)
        return "\n\n".join(paragraphs)


class GreatGame:
    """Thirty years of play by the month. By default it is of Agora's size, its cases' arguments included."""

    def __init__(self, rules=400, changes=4000, proposals=1000, judgements=3000, players=100):
        self.prose = Prose()
        self.chance = self.prose.chance
        self.names = [f"Player {number}" for number in range(1, players + 1)]
        self.law = {str(101 + index): self._rule_text(index) for index in range(rules)}
        listed = [
            {"number": number, "title": self.prose.words(3), "text": text}
            for number, text in self.law.items()
        ]
        self.events = [{"type": "start", "players": self.names, "rules": listed}]
        self.numbers = list(self.law)
        self.proposals = self.cases = 0
        for month in range(1, MONTHS + 1):
            self._play_month(
                month,
                *(
                    total * month // MONTHS - total * (month - 1) // MONTHS
                    for total in (changes, proposals, judgements)
                ),
            )

    def write(self, folder):
        write_log(folder, self.events, "period: month\n")
        return folder

    def add_amendment(self):
        self.events.append(self._amendment() | _BY_ITSELF)

    def _rule_text(self, index):
        citation = f" See rule {101 + self.chance.randrange(index)}." if index else ""
        return self.prose.text(self.chance.randint(1, 7)) + citation

    def _play_month(self, month, changes, proposals, judgements):
        date = FIRST_DAY.replace(year=FIRST_DAY.year + (month - 1) // 12, month=(month - 1) % 12 + 1)
        self.events.append({"type": "turn", "date": str(date)})
        carried = [motion for motion in (self._proposal() for _ in range(proposals)) if motion]
        for _ in range(changes):
            self.events.append(
                self._amendment() | ({"motion": self.chance.choice(carried)} if carried else _BY_ITSELF)
            )
        self.events += (self._judgement(date) for _ in range(judgements))

    def _proposal(self):
        """Its id, if it carries."""
        self.proposals += 1
        motion, voters = str(5000 + self.proposals), self.chance.sample(self.names, 10)
        choices = self.chance.choices(["aye", "aye", "nay"], k=len(voters))
        text = self.prose.text(self.chance.randint(1, 6))
        self.events += [
            {
                "type": "motion",
                "id": motion,
                "by": voters[0],
                "title": self.prose.words(4),
                "text": text,
                "prose": True,
            },
            *(
                {"type": "ballot", "by": by, "choice": choice}
                for by, choice in zip(voters, choices, strict=True)
            ),
            {"type": "result", "threshold": "majority"},
            {"type": "award", "to": voters[0], "amount": 1},
        ]
        return motion if choices.count("aye") > choices.count("nay") else None

    def _amendment(self):
        number = self.chance.choice(self.numbers)
        self.law[number] = self.prose.amended(self.law[number])
        return {"type": "amend", "rule": number, "text": self.law[number]}

    def _judgement(self, date):
        self.cases += 1
        caller, judge = self.chance.sample(self.names, 2)

        def argument(title, by):
            paragraphs = self.prose.text(self.chance.randint(2, 26)).split("\n\n")
            return {"title": title, "by": by, "text": "\n\n".join(map(textwrap.fill, paragraphs))}

        return {
            "type": "judgement",
            "id": f"CFJ {self.cases}",
            "date": str(date),
            "caller": caller,
            "by": judge,
            "question": self.prose.sentence(),
            "verdict": self.chance.choice(["TRUE", "FALSE"]),
            "rules": self.chance.sample(self.numbers, self.chance.randint(0, 2)),
            "arguments": [argument("Caller's arguments", caller), argument("Judge's arguments", judge)],
        }


def growing_rule(folder, times):
    prose = Prose()
    text = prose.sentence()
    events = [{"type": "start", "players": ["Ada"], "rules": [{"number": 1, "text": text}]}]
    for count in range(times):
        text += (" " if count % 5 else "\n\n") + prose.sentence()
        events += [{"type": "turn"}, {"type": "amend", "rule": 1, "by": "Ada", "text": text}]
    return write_log(folder, events)


def write_log(folder, events, settings=""):
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "game.yml").write_text(f"invented: true\n{settings}")
    (folder / "events.jsonl").write_text("".join(json.dumps(event) + "\n" for event in events))
    return folder


class GrowingRulebook:
    """A repository whose rules.md gains a rule in about one commit of three, and has one amended in the rest."""

    def __init__(self, folder):
        self.folder, self.prose, self.rules, self.commits, self.bytes = folder, Prose(), [], 0, 0
        subprocess.run(["git", "init", "--quiet", "--bare", "--initial-branch=main", folder], check=True)

    def commit(self, count):
        with subprocess.Popen(
            ["git", "fast-import", "--quiet"], cwd=self.folder, stdin=subprocess.PIPE
        ) as git:
            for index in range(count):
                parent = "from refs/heads/main^0\n" if self.commits and not index else ""
                git.stdin.write(self._next_commit(parent).encode())
        return self

    def _next_commit(self, parent):
        if len(self.rules) < max(5, 0.35 * self.commits):
            self.rules += (self.prose.text(1) for _ in range(1 if self.rules else 5))
        else:
            index = self.prose.chance.randrange(len(self.rules))
            self.rules[index] = self.prose.amended(self.rules[index])
        document = "# Rules\n" + "".join(f"\n## {101 + n}\n\n{text}\n" for n, text in enumerate(self.rules))
        self.commits, self.bytes = self.commits + 1, self.bytes + len(document)
        message = f"Proposal {5000 + self.commits}"
        return (
            f"commit refs/heads/main\ncommitter Clerk <clerk@example.org> {10**9 + 86400 * self.commits} +0000\n"
            f"data {len(message)}\n{message}\n{parent}M 644 inline rules.md\ndata {len(document)}\n{document}\n"
        )
