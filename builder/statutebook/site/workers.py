"""Compiling the games that the cache lacks, several at a time."""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor

from statutebook.pages.page import environment
from statutebook.problems import BadInput
from statutebook.site.bundles import CompiledGame, Job
from statutebook.site.memory import collect_garbage_rarely
from statutebook.site.templates import keep_compiled_templates

Outcome = CompiledGame | BadInput
FEWEST_FOR_A_POOL = 4


def compile_games(jobs: Sequence[Job], workers: int | None) -> tuple[list[Outcome], int]:
    """Each job's outcome, and how many were not in the cache."""
    outcomes: list[Outcome | None] = [_cached(job) for job in jobs]
    # The largest first, so that no worker is left with a long game at the end.
    missing = sorted(
        (i for i, outcome in enumerate(outcomes) if outcome is None), key=lambda i: -_size(jobs[i])
    )
    results = _run([jobs[index] for index in missing], workers or os.cpu_count() or 1)
    for done, (index, outcome) in enumerate(zip(missing, results, strict=True), 1):
        outcomes[index] = outcome
        _show_progress(f"Rendering games: {done} of {len(missing)}" if done < len(missing) else "")
    return [outcome for outcome in outcomes if outcome is not None], len(missing)


def _cached(job: Job) -> Outcome | None:
    try:
        return job.cached_digest()
    except BadInput as bad:
        return bad


def _size(job: Job) -> int:
    return sum(path.lstat().st_size for path in job.folder.files.values())


def _run(jobs: Sequence[Job], workers: int) -> Iterator[Outcome]:
    if workers == 1 or len(jobs) < FEWEST_FOR_A_POOL:
        yield from map(_compile, jobs)
        return
    # Forking is quick to start, but unsafe beside the threads of a running server.
    can_fork = sys.platform == "linux" and threading.active_count() == 1
    context = multiprocessing.get_context("fork" if can_fork else "spawn")
    pool = ProcessPoolExecutor(min(workers, len(jobs)), context, _start_worker)
    try:
        yield from pool.map(_compile, jobs)
    finally:
        pool.shutdown(cancel_futures=True)


def _compile(job: Job) -> Outcome:
    try:
        return job.compile()
    except BadInput as bad:
        return bad


def _start_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_parent, daemon=True).start()
    collect_garbage_rarely()
    keep_compiled_templates(environment())


def _end_with_parent() -> None:
    """A build that is killed must not leave workers waiting for ever."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _show_progress(line: str) -> None:
    if sys.stderr.isatty():
        print(f"\r{line}\x1b[K", end="", file=sys.stderr, flush=True)
