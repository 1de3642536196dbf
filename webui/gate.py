"""A bound on work: a few requests run, some more wait their turn, and the rest are turned away at once."""

import contextvars
import os
import threading
from collections.abc import Callable
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from dataclasses import dataclass
from functools import partial, wraps
from operator import attrgetter
from typing import Any, TypeVar

from flask import current_app, has_request_context, request
from werkzeug.exceptions import ClientDisconnected, ServiceUnavailable

from scanner.inputs.pdf import WHILE_RENDERING
from scanner.messages import language, say, speak

MOST_DEFAULT_WORKERS = 4  # each may hold a few hundred megabytes of picture
DEFAULT_QUEUE = 12
LONGEST_WAIT_SECONDS = 45
RETRY_AFTER_SECONDS = 5
DEPARTURE = "binairo.departure"  # in the WSGI environment: a future that is done once the client has gone

Result = TypeVar("Result")


class Gate:
    """The work runs on the gate's own few threads, since the C allocator holds memory for each thread that used any."""

    def __init__(self, workers: int, queue: int) -> None:
        self.capacity = workers + queue
        self._places = threading.Semaphore(self.capacity)
        self._workers = ThreadPoolExecutor(workers)

    def run(self, work: Callable[[], Result]) -> Result:
        if not self._places.acquire(blocking=False):
            raise busy()
        try:
            context = contextvars.copy_context()  # which holds Flask's request
            context.run(WHILE_RENDERING.set, stop_if_abandoned)
            turn = self._workers.submit(context.run, work)
            wait([turn, _departure()], LONGEST_WAIT_SECONDS, FIRST_COMPLETED)
            if turn.cancel():  # which succeeds only if it has not begun
                raise busy()
            wait([turn])
            speak(context.run(language))  # the body, which only the work has read, may have asked for one
            return turn.result()
        finally:
            self._places.release()


@dataclass(frozen=True)
class Gates:
    """Two lanes, so that a tap on a cell never waits behind other people's photos."""

    heavy: Gate
    light: Gate

    @classmethod
    def sized(cls, workers: int | None, queue: int | None) -> "Gates":
        workers = workers or min(os.cpu_count() or 1, MOST_DEFAULT_WORKERS)
        return cls(Gate(workers, DEFAULT_QUEUE if queue is None else queue), Gate(MOST_DEFAULT_WORKERS, DEFAULT_QUEUE))


def heavy(view: Callable[..., Result]) -> Callable[..., Result]:
    """Run a view that reads pictures or makes puzzles."""
    return _gated(view, attrgetter("heavy"))


def light(view: Callable[..., Result]) -> Callable[..., Result]:
    """Run a view that assesses one grid."""
    return _gated(view, attrgetter("light"))


def heavy_unless(is_light: Callable[[], bool]) -> Callable[[Callable[..., Result]], Callable[..., Result]]:
    """Run a view whose work depends on what was sent."""
    return partial(_gated, lane=lambda gates: gates.light if is_light() else gates.heavy)


def _gated(view: Callable[..., Result], lane: Callable[[Gates], Gate]) -> Callable[..., Result]:
    @wraps(view)
    def gated(**arguments: object) -> Result:
        return lane(current_app.extensions["gates"]).run(partial(view, **arguments))

    return gated


def stop_if_abandoned() -> None:
    if _departure().done():
        raise ClientDisconnected


def _departure() -> Future[Any]:
    """Under another WSGI host than ours, every client seems to stay."""
    return (has_request_context() and request.environ.get(DEPARTURE)) or Future()


def busy() -> ServiceUnavailable:
    return ServiceUnavailable(
        say("busy", "The scanner is busy. Try again in a few seconds."), retry_after=RETRY_AFTER_SECONDS
    )
