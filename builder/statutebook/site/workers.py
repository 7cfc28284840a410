"""Running tasks in several processes."""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from operator import call
from typing import Any, TypeVar

from statutebook.problems import BadInput, Problem
from statutebook.site.memory import collect_garbage_rarely

T = TypeVar("T")

_inherited_tasks: Sequence[Callable[[], Any]] = ()


def worker_count(chosen: int | None) -> int:
    """By default, one for each core that this process may use."""
    return chosen or (len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count()) or 1


def run_tasks(
    tasks: Sequence[Callable[[], T]], workers: int | None, *, can_be_pickled: bool = False
) -> Iterator[T]:
    """Each task's result, in order.

    A forked worker inherits the tasks with all that they refer to. Where forking is unsafe, as beside a
    server's threads, only tasks that can be pickled go to workers, and the others run in this process.
    """
    count = min(worker_count(workers), len(tasks))
    if count < 2 or not (can_fork() or can_be_pickled):
        yield from map(call, tasks)
        return
    yield from run_apart(tasks, count)


def can_fork() -> bool:
    return sys.platform == "linux" and threading.active_count() == 1


def run_apart(tasks: Sequence[Callable[[], T]], count: int) -> Iterator[T]:
    """In so many other processes, even if that is one."""
    is_forked = can_fork()
    context = multiprocessing.get_context("fork" if is_forked else "spawn")
    pool = ProcessPoolExecutor(count, context, _start_worker, (tasks if is_forked else (),))
    try:
        yield from pool.map(_run_inherited, range(len(tasks))) if is_forked else pool.map(call, tasks)
    except BrokenProcessPool:
        what = "a worker process was killed, perhaps for want of memory"
        raise BadInput(Problem("statutebook", None, what, "set 'workers: 1' for the plugin")) from None
    finally:
        pool.shutdown(cancel_futures=True)


def _run_inherited(index: int) -> Any:
    return _inherited_tasks[index]()


def _start_worker(tasks: Sequence[Callable[[], Any]]) -> None:
    global _inherited_tasks
    _inherited_tasks = tasks
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_parent, daemon=True).start()
    collect_garbage_rarely()


def _end_with_parent() -> None:
    """A build that is killed must not leave workers waiting for ever."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
