"""Read pages on every core. Each worker holds one page at a time, so a worker that dies is known by its page."""

import multiprocessing
import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import contextmanager, suppress
from multiprocessing.connection import Connection, wait
from typing import Any, TypeVar

from scanner.messages import say
from scanner.report import Failure

Task = TypeVar("Task")
Result = TypeVar("Result")

_THREAD_LIMITS = (
    "OMP_NUM_THREADS",
    "OMP_THREAD_LIMIT",
    "OPENBLAS_NUM_THREADS",
    "MKL_NUM_THREADS",
    "VECLIB_MAXIMUM_THREADS",
)
_DIED = Failure(
    "unreadable",
    say(
        "worker-killed",
        "The process reading it was killed twice, perhaps for lack of memory; "
        "run the same command again, with --jobs 1.",
    ),
)


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def work_through(
    work: Callable[[Task], Result], tasks: Sequence[Task], jobs: int, on_death: Callable[[Task], None]
) -> Generator[tuple[Task, Result | Failure], None, None]:
    """Results as they come. A page whose worker dies is tried once more. Closing the generator stops the workers."""
    waiting, retried = deque(tasks), set[int]()
    idle: list[_Worker] = []
    busy: dict[object, tuple[_Worker, Task]] = {}
    try:
        while waiting or busy:
            while waiting and len(busy) < jobs:
                worker, task = idle.pop() if idle else _Worker(work), waiting.popleft()
                busy[worker.pipe] = worker, task
                worker.give(task)
            for pipe in wait([worker.pipe for worker, _ in busy.values()]):
                worker, task = busy[pipe]
                result = worker.take()
                del busy[pipe]
                if result is not None:
                    idle.append(worker)
                    yield task, result
                elif id(task) in retried:
                    yield task, _DIED
                else:
                    on_death(task)
                    retried.add(id(task))
                    waiting.appendleft(task)
    finally:
        for worker in [*idle, *(worker for worker, _ in busy.values())]:
            worker.stop()


class _Worker:
    def __init__(self, work: Callable[[Any], Any]) -> None:
        context = multiprocessing.get_context("spawn")  # forking is unsafe once OpenCV has started threads
        self.pipe, far_end = context.Pipe()
        self._process = context.Process(target=_serve, args=(far_end, work), daemon=True)
        with _interrupts_ignored():
            self._process.start()
        far_end.close()

    def give(self, task: object) -> None:
        with suppress(OSError):  # it has died, which `take` will find
            self.pipe.send(task)

    def take(self) -> Any:
        """The result, or None if the worker died."""
        try:
            return self.pipe.recv()
        except (EOFError, OSError):
            self.stop()
            return None

    def stop(self) -> None:
        self.pipe.close()
        self._process.kill()
        self._process.join()


@contextmanager
def _interrupts_ignored() -> Iterator[None]:
    """A child inherits this, so that Ctrl-C cannot catch it half started."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    before = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, before)


def _end_with_parent() -> None:
    """A parent that is terminated or killed cannot stop us."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _serve(pipe: Connection, work: Callable[[Any], Any]) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent to handle
    threading.Thread(target=_end_with_parent, daemon=True).start()
    os.environ.update(dict.fromkeys(_THREAD_LIMITS, "1"))
    import cv2

    cv2.setNumThreads(1)
    with suppress(EOFError, OSError):  # the parent has gone
        while True:
            task = pipe.recv()
            try:
                result = work(task)
            except Exception as error:  # one page must not cost the batch
                result = Failure.of(error)
            pipe.send(result)
