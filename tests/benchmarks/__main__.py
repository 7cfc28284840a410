"""The benchmark: `make bench`. Prints each measure beside its target, as ratios from this one run."""

import compileall
import os
import random
import shutil
import subprocess
import sys
import time
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import NamedTuple
from urllib.parse import quote

from statutebook.pages.lawtext import redline_html
from statutebook.site.digests import PACKAGE
from tests.benchmarks import archives, rivals
from tests.browser.driver import chromium, serving
from tests.support import REAL_GAMES

REPEATS = 3
ADDED_GAME, LONG_GAME = "067", "030"
QUERIES = ("treasury", "points", '"simple majority"', "§208", '"the rule"')


class Run(NamedTuple):
    seconds: float
    megabytes: float


def timed(command, folder):
    """The memory is the peak of the largest process among the command and its children."""
    started = time.perf_counter()
    environment = os.environ | {"XDG_CACHE_HOME": str(folder / "cache"), "NO_MKDOCS_2_WARNING": "1"}
    process = subprocess.Popen(
        command, cwd=folder, env=environment, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
    )
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"Failed in {folder}: {command}")
    return Run(time.perf_counter() - started, usage.ru_maxrss / 1024)


def statutebook(folder, *arguments):
    folder.mkdir(exist_ok=True)
    return timed([sys.executable, "-m", "statutebook", *arguments], folder)


def cold_build(archive, folder):
    shutil.rmtree(folder, ignore_errors=True)
    return statutebook(folder, "build", archive)


def typical(measure):
    return Run(*map(median, zip(*(measure() for _ in range(REPEATS)), strict=True)))


def report(measure, value, target, is_met):
    print(f"| {measure} | {value} | {target} | {'met' if is_met else 'MISSED'} |", flush=True)


def with_game_added(archive, folder):
    aside = folder / "aside"
    (archive / ADDED_GAME).rename(aside)
    statutebook(folder, "build", archive)
    aside.rename(archive / ADDED_GAME)
    return statutebook(folder, "build", archive)


def rival_seconds(name, export, scratch):
    folder = scratch / name
    if not (command := getattr(rivals, name)(export, folder)):
        print(f"| {name} is not installed | | | not measured |")
        return None

    def build():
        shutil.rmtree(folder / "site", ignore_errors=True)
        return timed(command, folder)

    seconds = (typical(build) if name == "hugo" else build()).seconds
    built, exported = len(list((folder / "site").rglob("*.html"))), len(list(export.rglob("*.md")))
    if built < exported:
        sys.exit(f"{name} built only {built} of {exported} pages")
    return seconds


def against_rivals(archive, scratch, cold, added):
    statutebook(scratch / "exporter", "export", "markdown", archive, "-o", scratch / "export")
    for name, times in (("zensical", 5), ("mkdocs", 3)):
        if seconds := rival_seconds(name, scratch / "export", scratch):
            report(
                f"{name} {rivals.version(name)} ({seconds:.1f} s) over our cold build",
                f"{seconds / cold:.1f}×",
                f"≥ {times}×",
                seconds / cold >= times,
            )
    if hugo := rival_seconds("hugo", scratch / "export", scratch):
        measure = f"Our cold build over hugo {rivals.version('hugo')} ({hugo:.1f} s)"
        report(measure, f"{cold / hugo:.1f}×", "≤ 5×", cold / hugo <= 5)
        report("One game added over hugo", f"{added / hugo:.2f}×", "< 1×", added < hugo)


def first_searches(site, kind):
    """The worst bytes and seconds over the queries, with an empty browser cache, at 20 Mbit/s and 40 ms."""
    costs = []
    with serving(site) as (address, sizes), chromium() as browser:
        browser.new_page().goto(address)  # The first page that a browser opens pays for starting it.
        for query in QUERIES * REPEATS:
            with browser.new_context() as context:
                page = context.new_page()
                page.on("pageerror", print)
                page.on("requestfailed", lambda request: print(request.url, request.failure))
                link = {
                    "offline": False,
                    "latency": 40,
                    "downloadThroughput": 2_500_000,
                    "uploadThroughput": 2_500_000,
                }
                context.new_cdp_session(page).send("Network.emulateNetworkConditions", link)
                sizes.clear()
                page.goto(f"{address}search.html?q={quote(query)}&kind={kind}", wait_until="commit")
                shown = page.wait_for_function("document.querySelector('#results li') && performance.now()")
                costs.append((sum(sizes) / 1000, shown.json_value() / 1000))
    by_query = (map(median, zip(*costs[first :: len(QUERIES)], strict=True)) for first in range(len(QUERIES)))
    return map(max, zip(*by_query, strict=True))


def searches(site):
    for kind, label, most in (("law", "the law", 400), ("", "everything", 700)):
        kilobytes, seconds = first_searches(site, kind)
        report(
            f"First search of {label}, page included", f"{kilobytes:.0f} KB", f"< {most} KB", kilobytes < most
        )
        report(f"First search of {label}, time to results", f"{seconds:.2f} s", "< 1 s", seconds < 1)


def at_scale(archive, scratch, cold):
    large = cold_build(archives.many_games(archive, scratch / "tenfold", 10), scratch / "large")
    report(
        f"Ten times the games ({large.seconds:.0f} s)",
        f"{large.seconds / cold:.1f}×",
        "≤ 12×",
        large.seconds <= 12 * cold,
    )
    report(
        "Memory at ten times the games", f"{large.megabytes:.0f} MB", "≤ 1,200 MB", large.megabytes <= 1200
    )
    kilobytes, _ = first_searches(scratch / "large" / "site", "law")
    report("First search of the law at ten times", f"{kilobytes:.0f} KB", "< 1,500 KB", kilobytes < 1500)
    short, long = (
        cold_build(
            archives.long_game(archive / LONG_GAME, scratch / f"game-{times}", times), scratch / "one"
        ).seconds
        for times in (1, 10)
    )
    report(f"One game ten times as long ({long:.1f} s)", f"{long / short:.1f}×", "≤ 12×", long <= 12 * short)


def long_diffs(archive):
    chance = random.Random(1)
    vocabulary = [
        word for word in (archive / LONG_GAME / "events.json").read_text().split() if word.isalpha()
    ]
    old, unrelated = (chance.choices(vocabulary, k=20_000) for _ in range(2))
    edited = ["amended" if index % 200 == 100 else word for index, word in enumerate(old)]
    for label, new in (("with 100 words changed", edited), ("wholly replaced", unrelated)):
        started = time.perf_counter()
        marks = redline_html(" ".join(old), " ".join(new)).count("<ins>")
        seconds = time.perf_counter() - started
        report(f"Diff of 20,000 words {label} ({marks} insertions)", f"{seconds:.2f} s", "< 2 s", seconds < 2)


def main(scratch):
    compileall.compile_dir(PACKAGE, quiet=1)  # As pip does on installing; an editable copy may never get it.
    print("| Measure | Result | Target | |\n| :-- | --: | --: | :-- |")
    archive, project = archives.copy_games(REAL_GAMES, scratch / "archive"), scratch / "project"
    cold = typical(lambda: cold_build(archive, project))
    report(
        f"Memory in a cold build ({cold.seconds:.1f} s)",
        f"{cold.megabytes:.0f} MB",
        "≤ 400 MB",
        cold.megabytes <= 400,
    )
    sizes = [path.stat().st_size for path in (project / "site").rglob("*") if path.is_file()]
    is_small = sum(sizes) < 150e6 and len(sizes) < 12_000
    report("Output", f"{sum(sizes) / 1e6:.0f} MB, {len(sizes):,} files", "< 150 MB, < 12,000", is_small)
    unchanged = typical(lambda: statutebook(project, "build", archive)).seconds
    added = typical(lambda: with_game_added(archive, project)).seconds
    for label, seconds, most in (("Nothing changed", unchanged, 0.08), ("One game added", added, 0.2)):
        share = seconds / cold.seconds
        report(
            f"{label} ({seconds:.2f} s) over our cold build", f"{share:.1%}", f"≤ {most:.0%}", share <= most
        )
    searches(project / "site")
    long_diffs(archive)
    against_rivals(archive, scratch, cold.seconds, added)
    at_scale(archive, scratch, cold.seconds)


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        main(Path(folder))
