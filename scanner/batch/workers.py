"""Work on every core, with the results in order. Neither a fault nor a killed process costs more than its own task."""

import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import replace
from functools import partial
from typing import Any, TypeVar

from scanner.batch.listing import Listed, Task, refuse_corrections
from scanner.errors import OutputError, ScannerError, UnreadableError, UsageError
from scanner.messages import say
from scanner.model import Failure, Report
from scanner.pipeline.options import ScanOptions
from scanner.pipeline.scanning import report_of
from scanner.pipeline.sources import Findings, find

Work = TypeVar("Work")
Result = TypeVar("Result")

_WORTH_WORKERS = 4  # tasks; for fewer, starting the processes takes longer than it saves
_THREAD_LIMITS = ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS")
_DIED = Failure(
    "unreadable",
    say(
        "worker-killed",
        "The process reading it was killed twice, perhaps for lack of memory; "
        "run the same command again, with --jobs 1.",
    ),
)


def reports_on(
    inputs: Sequence[Listed], options: ScanOptions, jobs: int | None, track: Callable[[Iterable[Any], int], Any]
) -> Iterator[Report]:
    """One for each input. `track` passes the pages on as they are read, given how many there are."""
    refuse_corrections(inputs, options)
    debug = options.debug
    shares = [
        each.tasks(replace(options, debug=debug / f"input-{place}") if debug and len(inputs) > 1 else options)
        for place, each in enumerate(inputs, 1)
    ]
    tasks = [task for share in shares for task in share]
    # --debug shows our own faults
    found = (_guarded(_find, task, ScannerError) for task in tasks) if debug else in_order(_find, tasks, jobs)
    with closing(found), closing(track(found, len(tasks))) as arriving:
        for each, share in zip(inputs, shares, strict=True):
            pages = [(task, next(arriving)) for task in share]
            report = _guarded(partial(_report, each, options), pages)
            yield Report(each.name, error=report) if isinstance(report, Failure) else report


def _find(task: Task) -> list[Findings]:
    return find(task.source, task.options)


def _report(each: Listed, options: ScanOptions, found: list[tuple[Task, list[Findings] | Failure]]) -> Report | Failure:
    pages = []
    for task, result in found:
        if isinstance(result, Failure) and (len(found) == 1 or result.code in (UsageError.code, OutputError.code)):
            return result
        pages += [Findings.lost(task.page, UnreadableError(result.message))] if isinstance(result, Failure) else result
    return each.failure or report_of(pages, each.name, options)


def in_order(
    work: Callable[[Work], Result], tasks: Sequence[Work], jobs: int | None
) -> Generator[Result | Failure, None, None]:
    """In this process, where other ones would not be worth their start."""
    if jobs == 1 or len(tasks) < (2 if jobs else _WORTH_WORKERS):
        return (_guarded(work, task) for task in tasks)
    return in_workers(work, tasks, jobs)


def in_workers(
    work: Callable[[Work], Result],
    tasks: Sequence[Work],
    jobs: int | None,
    on_death: Callable[[Work], None] = lambda _: None,
) -> Generator[Result | Failure, None, None]:
    """After a death the next task is tried alone, so only one that kills its worker fails. Closing stops them all."""
    from concurrent.futures import BrokenExecutor

    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    done, is_retry = 0, False
    while done < len(tasks):
        try:
            with closing(_pooled(work, tasks[done : done + 1 if is_retry else None], jobs or cores)) as results:
                for result in results:
                    yield result
                    done += 1
            is_retry = False
        except BrokenExecutor:
            if is_retry:
                yield _DIED
                done += 1
            else:
                on_death(tasks[done])
            is_retry = not is_retry


def _pooled(work: Callable[[Work], Result], tasks: Sequence[Work], jobs: int) -> Generator[Any, None, None]:
    from concurrent.futures import ProcessPoolExecutor
    from multiprocessing import active_children, get_context

    # Forking is unsafe once OpenCV has started threads, and Windows cannot wait for more than 61 processes.
    with ProcessPoolExecutor(min(jobs, len(tasks), 61), get_context("spawn"), _prepare_worker) as pool:
        try:
            before = signal.signal(signal.SIGINT, signal.SIG_IGN)  # inherited, so Ctrl-C catches no worker half started
            try:
                futures = deque(pool.submit(_guarded, work, task) for task in tasks)
            finally:
                signal.signal(signal.SIGINT, before)
            while futures:
                yield futures.popleft().result()
        except BaseException:  # the pool would finish every task before it stops
            for worker in active_children():
                worker.kill()
            raise


def _guarded(work: Callable[[Work], Result], task: Work, caught: type[Exception] = Exception) -> Result | Failure:
    try:
        return work(task)
    except caught as error:
        return Failure.of(error)


def _prepare_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent to handle
    threading.Thread(target=_end_with_parent, daemon=True).start()
    os.environ.update(dict.fromkeys(_THREAD_LIMITS, "1"))
    import cv2

    cv2.setNumThreads(1)


def _end_with_parent() -> None:
    """A parent that is terminated or killed cannot stop us."""
    from multiprocessing import parent_process

    if parent := parent_process():
        parent.join()
        os._exit(1)
