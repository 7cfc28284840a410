"""Invented games with something for every script to do."""

import datetime

from tests.support import write_game

PLAYERS = ["Sen", "Seneca", "Émile", "Zoe"]
ALL_AYE = {"type": "result", "threshold": "majority", "votes": dict.fromkeys(PLAYERS, "aye")}
FILLER = "Every picker keeps to the row that the foreman gave them, and leaves the ladder as it was found."

HARVEST = f"""The harvest is run as follows.

(a) Picking begins at dawn. {FILLER} {FILLER} It ends at **noon**.
(b) Fruit is graded:
    (1) windfalls go to the press;
    (2) the rest go to market.
(c) {FILLER} {FILLER} {FILLER} {FILLER}

| Fruit | Points |
| --- | --- |
| Apple | 1 |
| Pear | 2 |

Wasps are to be left in peace at all times."""

CHANGES = {
    2: {"rules": 2, "replace": "20 points", "with": "30 points"},
    3: {"rules": 3, "replace": "**noon**", "with": "**dusk**"},
    4: {"rules": 3, "replace": "| Pear | 2 |", "with": "| Pear | 3 |\n| Plum | 5 |"},
    5: {"rules": 4, "replace": "נקודה אחת", "with": "שתי נקודות"},
    6: {"rules": 2, "replace": "30 points", "with": "99 points"},
    22: {"rules": 5, "text": f"{FILLER} " * 8 + "A score never falls below -100."},
}


def orchard():
    """Thirty turns, one every other day from 2 March 2020. Turn 6's amendment is overturned in turn 7."""
    texts = [
        "Points are won under rule 2 and rule 3(b), and lost under rule 41.",
        "The first player with 20 points wins.",
        HARVEST,
        "כל שחקן מקבל נקודה אחת בכל תור.",
        *(f"Tree {number}. {FILLER} See rule 2." for number in range(5, 41)),
    ]
    rules = [{"number": number, "text": text} for number, text in enumerate(texts, 1)]
    events = [{"type": "start", "date": "2020-03-01", "players": PLAYERS, "rules": rules}]
    for turn in range(1, 31):
        date = datetime.date(2020, 3, 2) + datetime.timedelta(2 * (turn - 1))
        events.append({"type": "turn", "date": str(date)})
        motion = {"type": "motion", "id": 300 + turn, "by": PLAYERS[turn % 4]}
        if turn in CHANGES:
            events += [motion | CHANGES[turn], ALL_AYE, {"type": "amend"}]
        elif turn == 7:
            events += [
                {"type": "appeal", "motion": 306, "by": "Zoe"},
                {"type": "appeal_result", "outcome": "overturned"},
                {"type": "revert", "rule": 2},
            ]
        elif turn == 10:
            late = str(date + datetime.timedelta(1))
            events += [motion | {"text": "Bruising costs 1 point."}, ALL_AYE]
            events.append({"type": "enact", "rule": 41, "date": late})
        else:
            text = f"Let there be a holiday. {FILLER} {FILLER} Whoever works is eliminated{'!' * turn}"
            events += [motion | {"text": text if turn == 29 else f"Plant {turn} quinces."}]
            events.append(ALL_AYE | {"votes": dict.fromkeys(PLAYERS, "nay")})
    return events


GROVE = """
- type: start
  cited_by_position: true
  date: 2015-01-01
  survivors_before: 2017-01-01
  rules:
  - {number: trees, title: Trees, section: Growing, text: ""}
  - {number: oaks, title: Oaks, parent: trees, text: Oaks are never felled.}
  - {number: elms, title: Elms, parent: trees, text: Elms are treated as in rule 1.1.}
  - {number: paths, title: Paths, section: Walking, text: Keep to them.}
- {type: turn, date: 2016-01-01}
- {type: enact, rule: ashes, title: Ashes, before: oaks, text: Ashes are coppiced.}
- {type: turn, date: 2018-01-01}
- {type: place, rule: elms, parent: paths}
- {type: relabel, labels: {paths: IV}}
- {type: turn, date: 2019-01-01}
- {type: repeal, rule: trees}
"""


def write_games(archive):
    write_game(archive / "orchard", orchard(), "{title: Game 30, invented: true}")
    write_game(archive / "grove", GROVE, "{title: Game 130, invented: true}")
    return archive
