"""The real archive, against other generators and at ten times its size."""

import random
import shutil
import sys
import time
from functools import partial

from statutebook import load
from statutebook.pages.lawtext import Redline
from statutebook.pages.templating import Templates
from tests.benchmarks import archives, rivals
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
    timed,
    typical,
)
from tests.benchmarks.searches import first_searches, searches, visits, worst
from tests.support import REAL_GAMES

ADDED_GAME, LONG_GAME = "067", "030"
HOOKED = """\
site_name: Statutebook
theme: material
use_directory_urls: false
plugins: [statutebook]
hooks: [hook.py]
"""


def real_archive(scratch):
    archive, project = archives.copy_games(REAL_GAMES, scratch / "archive"), scratch / "project"
    cold = typical(lambda: cold_build(archive, project))
    report("Cold build", cold.seconds, SECONDS)
    report("Its memory", cold.megabytes, MB, at_most=400)
    sizes = sizes_in(project / "site")
    report("Its output", sum(sizes) / 1e6, MB, at_most=150)
    report("Its files", len(sizes), "{:,}", at_most=12_000)
    unchanged = typical(lambda: statutebook(project, "build", archive)).seconds
    report(f"Nothing changed ({unchanged:.2f} s), over cold", unchanged / cold.seconds, SHARE, at_most=0.08)
    added = typical(lambda: _with_game_added(archive, project)).seconds
    report(f"One game added ({added:.2f} s), over cold", added / cold.seconds, SHARE, at_most=0.15)
    statutebook(scratch / "exporter", "export", "markdown", archive, "-o", scratch / "export")
    hugo, linked = (_rival_seconds(name, scratch) for name in ("bare_hugo", "hugo"))
    measure = f"Cold, over Hugo {rivals.version('hugo')} with links left as they are ({hugo:.2f} s)"
    report(measure, cold.seconds / hugo, TIMES, at_most=2.2)
    report(f"Cold, over Hugo with working links ({linked:.2f} s)", cold.seconds / linked, TIMES)
    looped = _through_mkdocs_loop(archive, scratch / "hooked")
    report(
        f"Through MkDocs' page loop ({looped.seconds:.1f} s), over cold", looped.seconds / cold.seconds, TIMES
    )
    report("Its memory", looped.megabytes, MB)
    searches(project / "site", _long_text(archive))
    _long_diffs(archive)
    for name, times in (("zensical", 5), ("mkdocs", 3)):
        seconds = _rival_seconds(name, scratch)
        measure = f"{name} {rivals.version(name)} on our export ({seconds:.1f} s), over cold"
        report(measure, seconds / cold.seconds, TIMES, at_least=times)


def ten_times(scratch):
    archive = archives.copy_games(REAL_GAMES, scratch / "archive")
    cold = typical(lambda: cold_build(archive, scratch / "project")).seconds
    large = cold_build(archives.many_games(archive, scratch / "tenfold", 10), scratch / "large")
    report(f"Ten times the games ({large.seconds:.0f} s)", large.seconds / cold, TIMES, at_most=12)
    report("Its memory", large.megabytes, MB, at_most=1200)
    with visits(scratch / "large" / "site") as visit:
        kilobytes = worst(first_searches(visit, "law", repeats=1)).kilobytes
    report("Its first search of the law", kilobytes, KB, at_most=1500)
    short, long = (
        cold_build(archives.long_game(archive / LONG_GAME, scratch / f"game-{times}", times), scratch / "one")
        for times in (1, 10)
    )
    report(
        f"One game ten times as long ({long.seconds:.1f} s)", long.seconds / short.seconds, TIMES, at_most=12
    )


def caches(scratch):
    """What each of them saves is how much longer a build takes without it."""
    archive, project = archives.copy_games(REAL_GAMES, scratch / "archive"), scratch / "project"
    cold_build(archive, project)
    unchanged = typical(lambda: statutebook(project, "build", archive)).seconds
    added = typical(lambda: _with_game_added(archive, project)).seconds

    def without(*kinds):
        for path in [each for kind in kinds for each in (project / "cache").rglob(f"*.statutebook-{kind}*")]:
            path.unlink()

    for name, kinds in (
        ("games", ("game", "contents")),
        ("receipts", ("receipts",)),
        ("templates", ("template",)),
    ):
        seconds = typical(partial(_with_game_added, archive, project, partial(without, *kinds))).seconds
        report(
            f"One game added without the cache of {name} ({seconds:.1f} s), over with", seconds / added, TIMES
        )
    seconds = typical(lambda: without("build") or statutebook(project, "build", archive)).seconds
    report(
        f"Nothing changed, without the note of it ({seconds:.1f} s), over with", seconds / unchanged, TIMES
    )


def _with_game_added(archive, folder, meanwhile=lambda: None):
    aside = folder / "aside"
    (archive / ADDED_GAME).rename(aside)
    statutebook(folder, "build", archive)
    aside.rename(archive / ADDED_GAME)
    meanwhile()
    return statutebook(folder, "build", archive)


def _through_mkdocs_loop(archive, folder):
    """A hook that does nothing is enough to send every page through MkDocs."""
    (folder / "docs").mkdir(parents=True)
    (folder / "hook.py").touch()
    (folder / "mkdocs.yml").write_text(HOOKED)
    return statutebook(folder, "build", archive)


def _rival_seconds(name, scratch):
    export, folder = scratch / "export", scratch / name
    if not (command := getattr(rivals, name)(export, folder)):
        sys.exit(f"{name} is not installed")

    def build():
        shutil.rmtree(folder / "site", ignore_errors=True)
        return timed(command, folder)

    seconds = (typical(build) if name.endswith("hugo") else build()).seconds
    built, exported = len(sizes_in(folder / "site", "*.html")), len(sizes_in(export, "*.md"))
    if built < exported:
        sys.exit(f"{name} built only {built} of {exported} pages")
    return seconds


def _long_text(archive):
    rules = load(archive / ADDED_GAME).rules
    return " ".join(rule.text for rule in reversed(rules.values()) if rule.text)


def _long_diffs(archive):
    chance = random.Random(1)
    words = (archive / LONG_GAME / "events.json").read_text().split()
    old, unrelated = (chance.choices(list(filter(str.isalpha, words)), k=20_000) for _ in range(2))
    edited = ["amended" if index % 200 == 100 else word for index, word in enumerate(old)]
    for label, new in (("with 100 words changed", edited), ("wholly replaced", unrelated)):
        started = time.perf_counter()
        marks = Templates().markdown(Redline(" ".join(old), " ".join(new))).count("<ins>")
        seconds = time.perf_counter() - started
        report(f"Diff of 20,000 words {label} ({marks} insertions)", seconds, SECONDS, at_most=2)
