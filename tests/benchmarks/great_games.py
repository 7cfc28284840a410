"""One game of great size, in each way that a game can be great."""

import json
import os
import shutil

from tests.benchmarks.invented_games import GreatGame, GrowingRulebook, growing_rule
from tests.benchmarks.measuring import (
    KB,
    MB,
    SECONDS,
    SHARE,
    TIMES,
    cold_build,
    report,
    sizes_in,
    statutebook,
)
from tests.benchmarks.saving import saves
from tests.benchmarks.searches import visits


def great_game(scratch):
    project = scratch / "project"
    folder = GreatGame().write(scratch / "great")
    one_core = cold_build(folder, project, cores=1)
    cold = cold_build(folder, project, cores=2)
    measure = f"A great game on one core ({one_core.seconds:.1f} s), over two ({cold.seconds:.1f} s)"
    report(measure, one_core.seconds / cold.seconds, TIMES, at_least=1.6)
    report("Its memory", max(one_core.megabytes, cold.megabytes), MB, at_most=500)
    _largest_page("Its largest page", project)
    _downloads(project / "site")

    def amendment(word):
        return json.dumps({"type": "amend", "rule": 101, "text": f"Beware the {word}."}) + "\n"

    pages = ["games/great/rules/101.html", "games/great/index.html"]
    saves("The great game", folder / "events.jsonl", project, amendment, pages, cold.seconds)


def agora(scratch):
    """It is too large to keep here. Import it as the manual says, and name the game's folder in AGORA."""
    if "AGORA" not in os.environ:
        return
    folder, project = shutil.copytree(os.environ["AGORA"], scratch / "agora"), scratch / "project"
    cold = cold_build(folder, project, cores=2)
    report("Agora, cold", cold.seconds, SECONDS)
    report("Its memory", cold.megabytes, MB, at_most=500)
    _largest_page("Its largest page", project)

    def amendment(word):
        return f"- {{type: amend, rule: 101, text: Beware the {word}.}}\n"

    pages = ["games/agora/rules/101.html", "games/agora/index.html"]
    saves("Agora", folder / "events.yml", project, amendment, pages, cold.seconds)


def scaling(scratch):
    project = scratch / "project"
    few, many = (
        cold_build(GreatGame(rules, rules * 5, rules // 2, 0).write(scratch / f"{rules}"), project).seconds
        for rules in (400, 4000)
    )
    report(f"4,000 rules ({many:.1f} s), over 400", many / few, TIMES, at_most=12)
    cold_build(GreatGame(100, 500, 1000, 0, players=500).write(scratch / "crowd"), project)
    _largest_page("The largest page with 500 players", project)
    short = cold_build(growing_rule(scratch / "short", 100), project)
    short_size = sum(sizes_in(project / "site" / "games"))
    long = cold_build(growing_rule(scratch / "long", 1000), project)
    measure = f"A rule that grows 1,000 times ({long.seconds:.1f} s), over 100 times"
    report(measure, long.seconds / short.seconds, TIMES)
    size = sum(sizes_in(project / "site" / "games"))
    report(f"Its output ({size / 1e6:.0f} MB), over that of 100 times", size / short_size, TIMES)
    report("Its memory", long.megabytes, MB, at_most=400)


def imports(scratch):
    def seconds_to_import(rulebook):
        line = ("import", "git", rulebook.folder, "--rules", "rules.md", "-o", rulebook.folder.stem)
        return statutebook(scratch / "project", *line).seconds

    short, long = (GrowingRulebook(scratch / f"{count}.git").commit(count) for count in (200, 2000))
    few, many = seconds_to_import(short), seconds_to_import(long)
    measure = f"Import of 2,000 commits ({many:.1f} s), over 200; the target is the ratio of their bytes"
    report(measure, many / few, TIMES, at_most=long.bytes / short.bytes)
    again = seconds_to_import(long.commit(1))
    report(f"Importing again after one more commit ({again:.1f} s), over the first time", again / many, SHARE)


def _largest_page(measure, project):
    report(measure, max(sizes_in(project / "site", "*.html")) / 1000, KB, at_most=400)


def _downloads(site):
    with visits(site) as visit:
        timeline = visit("games/great/law.html?at=180", "#law .law", 1)
        report("Its timeline, first view", timeline.kilobytes, KB, at_most=700)
        page = visit("games/great/rules/101.html", "[data-compare] .busy", 1)
        compared = visit("games/great/rules/101.html?from=1&to=5", "#comparison .redline", 1)
        report(
            "A comparison on a rule's page, beyond the page",
            compared.kilobytes - page.kilobytes,
            KB,
            at_most=200,
        )
