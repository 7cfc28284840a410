"""The real histories, with the options that each needs and the number of its rules."""

from tests.support import need_pandoc

UNDATED = {"rules.2007-XX-XX.md": "2007-11-15"}
GAMES = {
    "quonauts-7": ("quonauts-7", {}, 54),
    "quonauts-7 data": ("quonauts-7", {"rules": "data/rules.json"}, 54),
    "quonauts-8": ("quonauts-8", {}, 46),
    "hactar": ("hactar", {}, 50),
    "bs-nomic": ("bs-nomic", {"rules": "Rules/rules.json"}, 52),
    "bs-nomic 3": ("bs-nomic", {"rules": "Season 3/Rules/rules.json"}, 233),
    "stolksdorf": ("stolksdorf", {}, 10),
    "pimotte": ("pimotte", {}, 62),
    "mburns": ("mburns", {}, 31),
    "wca": ("wca", {"rules": "wca-regulations.md"}, 16 + 452),
    "wca editions": ("wca", {"rules": "wca-regulations.md", "tags": "official-*"}, 16 + 451),
    "hive13": ("hive13", {}, 12 + 44),
    "kgb": ("kgb", {}, 14 + 44),
    "b-nomic": ("b-nomic", {}, 57),
    "zapf": ("zapf", {}, 14),
    "arch": ("arch", {}, 9),
    "stadgar": ("stadgar", {}, 37),
    "now-we-nomic": ("now-we-nomic", {}, 18),
    "smrsh": ("smrsh", {}, 43),
    "odeon": ("odeon", {}, 16 + 23),
    "code-nomic": ("code-nomic", {"rules": "rules/*.py"}, 10),
    "clerks-logs": ("clerks-logs", {}, 34),
}
FLOORS = {
    "quonauts-7": {"proposals": "data/proposals.json"},
    "quonauts-8": {"proposals": "data/proposals.json"},
    "smrsh": {
        "proposals": ["proposals", "bulletins"],
        "judgements": "judgement",
        "words": {"aye": ["A", "B"]},
    },
    "now-we-nomic": {
        "proposals": "proposal-records",
        "patterns": [
            r"^(?P<date>[^|]+) \|.*[|;] (?P<author>.+)'s proposal is (?P<outcome>\w+)(; rule (?P<rules>\d+))?"
        ],
    },
    "bs-nomic": {
        "proposals": "Propositions/propositions.json",
        "roster": "Players/players.json",
        "sides": ["aye", "nay", "abstain"],
        "threshold": "majority",
    },
}
"""The settings that bring in each game's proposals."""


def import_arguments(game, cloned, folder):
    if game in ("hive13", "zapf", "arch", "stadgar"):
        need_pandoc()
    name, options, _ = GAMES[game]
    if name == "b-nomic":
        (folder / "game.yml").write_text(f"import: {{copies: {UNDATED}}}")
        return ["files", cloned(name) / "rules", "-o", folder]
    return ["git", cloned(name), *(f"--{option}={value}" for option, value in options.items()), "-o", folder]
