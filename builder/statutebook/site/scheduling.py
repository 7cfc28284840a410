"""Sharing the games that the cache lacks among the cores."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import chain

from statutebook.problems import BadInput
from statutebook.progress import with_progress
from statutebook.site.compiling import CompiledGame
from statutebook.site.jobs import GameJob
from statutebook.site.workers import can_fork, run_apart, run_tasks, worker_count

_BYTES_WORTH_A_POOL = 300_000


def compile_games(jobs: Sequence[GameJob], workers: int | None) -> tuple[list[CompiledGame | BadInput], int]:
    """Each job's outcome, and how many games were compiled anew."""
    workers = worker_count(workers)
    outcomes = [_attempt(job.cached) for job in jobs]
    sizes = {index: jobs[index].size for index, outcome in enumerate(outcomes) if outcome is None}
    # The largest first, so that no worker is left with a long game at the end.
    missing = sorted(sizes, key=lambda index: -sizes[index])
    # A game that is more than one worker's fair share is itself shared among them all.
    fair_share = max(sum(sizes.values()) / workers, _BYTES_WORTH_A_POOL)
    great = [jobs[index] for index in missing if sizes[index] > fair_share]
    others = missing[len(great) :]
    is_worth_a_pool = sum(sizes[index] for index in others) > _BYTES_WORTH_A_POOL
    tasks = [partial(_attempt, jobs[index].compile) for index in others]
    results = chain(
        map(partial(_compile_great, workers=workers), great),
        run_tasks(tasks, workers if is_worth_a_pool else 1, can_be_pickled=True),
    )
    for outcome, index in zip(with_progress(results, "Rendering games", len(missing)), missing, strict=True):
        outcomes[index] = outcome
    _forget_other_games(jobs)
    compiled = sum(isinstance(outcomes[index], CompiledGame) for index in missing)
    return [outcome for outcome in outcomes if outcome is not None], compiled


def _compile_great(job: GameJob, workers: int) -> CompiledGame | BadInput | None:
    """Beside a server it cannot be shared out. It gets a process of its own, so that pages are served meanwhile."""
    if job.options.is_preview and workers > 1 and not can_fork():
        (outcome,) = run_apart([partial(_attempt, job.compile)], 1)
        return outcome
    return _attempt(partial(job.compile, workers))


def _attempt(step: Callable[[], CompiledGame | None]) -> CompiledGame | BadInput | None:
    try:
        return step()
    except BadInput as bad:
        return bad


def _forget_other_games(jobs: Sequence[GameJob]) -> None:
    for kind in ("game", "contents") if jobs else ():
        jobs[0].cache(kind).keep_only([job.slug for job in jobs])
