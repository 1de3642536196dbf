"""A bound on work: a few requests run, some more wait their turn, and the rest are turned away at once."""

import os
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import wraps
from operator import attrgetter
from typing import TypeVar

from flask import current_app
from werkzeug.exceptions import ServiceUnavailable

MOST_DEFAULT_WORKERS = 4  # each may hold a few hundred megabytes of picture
DEFAULT_QUEUE = 12
LONGEST_WAIT_SECONDS = 45  # under the minute after which proxies give up
RETRY_AFTER_SECONDS = 5

Result = TypeVar("Result")


class Gate:
    def __init__(self, workers: int, queue: int) -> None:
        self.capacity = workers + queue
        self._admitted = threading.Semaphore(self.capacity)
        self._running = threading.Semaphore(workers)

    @contextmanager
    def turn(self) -> Iterator[None]:
        with _holding(self._admitted, timeout=0), _holding(self._running, timeout=LONGEST_WAIT_SECONDS):
            yield


@dataclass(frozen=True)
class Gates:
    """Two lanes, so that a tap on a cell never waits behind other people's photos."""

    heavy: Gate
    light: Gate

    @classmethod
    def sized(cls, workers: int | None, queue: int | None) -> "Gates":
        heavy = Gate(
            workers or min(os.cpu_count() or 1, MOST_DEFAULT_WORKERS), DEFAULT_QUEUE if queue is None else queue
        )
        return cls(heavy, light=Gate(MOST_DEFAULT_WORKERS, DEFAULT_QUEUE))


def heavy(view: Callable[..., Result]) -> Callable[..., Result]:
    """Run a view that reads pictures or makes puzzles."""
    return _gated(view, attrgetter("heavy"))


def light(view: Callable[..., Result]) -> Callable[..., Result]:
    """Run a view that judges one grid."""
    return _gated(view, attrgetter("light"))


def _gated(view: Callable[..., Result], lane: Callable[[Gates], Gate]) -> Callable[..., Result]:
    @wraps(view)
    def gated(**arguments: object) -> Result:
        with lane(current_app.extensions["gates"]).turn():
            return view(**arguments)

    return gated


@contextmanager
def _holding(semaphore: threading.Semaphore, timeout: float) -> Iterator[None]:
    if not semaphore.acquire(timeout=timeout):
        raise ServiceUnavailable("The scanner is busy. Try again in a few seconds.", retry_after=RETRY_AFTER_SECONDS)
    try:
        yield
    finally:
        semaphore.release()
