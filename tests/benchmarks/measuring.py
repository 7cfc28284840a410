"""Timing commands, and printing each measure beside its target."""

import os
import shutil
import subprocess
import sys
import time
from statistics import median
from typing import NamedTuple

REPEATS = 3


class Run(NamedTuple):
    seconds: float
    megabytes: float


def timed(command, folder, cores=None):
    """The memory is the peak of the largest process among the command and its children."""
    started = time.perf_counter()
    environment = os.environ | {"XDG_CACHE_HOME": str(folder / "cache"), "NO_MKDOCS_2_WARNING": "1"}
    confined = ["taskset", "--cpu-list", ",".join(map(str, sorted(os.sched_getaffinity(0))[:cores]))]
    process = subprocess.Popen(
        [*confined, *command],
        cwd=folder,
        env=environment,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
    )
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"Failed in {folder}: {command}")
    return Run(time.perf_counter() - started, usage.ru_maxrss / 1024)


def statutebook(folder, *arguments, cores=None):
    folder.mkdir(exist_ok=True)
    return timed([sys.executable, "-m", "statutebook", *arguments], folder, cores)


def cold_build(archive, folder, cores=None):
    shutil.rmtree(folder, ignore_errors=True)
    return statutebook(folder, "build", archive, cores=cores)


def typical(measure):
    return Run(*map(median, zip(*(measure() for _ in range(REPEATS)), strict=True)))


def sizes_in(site, pattern="*"):
    return [path.stat().st_size for path in site.rglob(pattern) if path.is_file()]


def report(measure, value, form, *, at_most=None, at_least=None):
    """`form` prints both the value and its target, as "{:.1f}×" does."""
    target = verdict = ""
    if at_most is not None:
        target, verdict = f"≤ {form.format(at_most)}", "met" if value <= at_most else "MISSED"
    if at_least is not None:
        target, verdict = f"≥ {form.format(at_least)}", "met" if value >= at_least else "MISSED"
    print(f"| {measure} | {form.format(value)} | {target} | {verdict} |", flush=True)


COUNT = "{:,.0f}"
TIMES, SHARE, SECONDS, KB, MB = "{:.2f}×", "{:.1%}", "{:.2f} s", "{:,.0f} KB", "{:,.0f} MB"
