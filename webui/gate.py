"""A bound on work: a few requests run, some more wait their turn, and the rest are turned away at once."""

import contextvars
import os
import threading
from collections.abc import Callable
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from functools import wraps
from typing import Any

from flask import current_app, has_request_context, request
from werkzeug.exceptions import ClientDisconnected, ServiceUnavailable

from scanner.inputs.pdf import WHILE_RENDERING
from scanner.messages import language, say, speak
from webui.fields import models_of, read_request

MOST_DEFAULT_WORKERS = 4  # each may hold a few hundred megabytes of picture
DEFAULT_QUEUE = 12
LONGEST_WAIT_SECONDS = 45
RETRY_AFTER_SECONDS = 5
DEPARTURE = "binairo.departure"  # in the WSGI environment: a future that is done once the client has gone

View = Callable[..., Any]


class Gate:
    """The work runs on the gate's own few threads, since the C allocator holds memory for each thread that used any."""

    def __init__(self, workers: int, queue: int) -> None:
        self.capacity = workers + queue
        self._places = threading.Semaphore(self.capacity)
        self._workers = ThreadPoolExecutor(workers)

    def run(self, work: Callable[[], Any]) -> Any:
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


class Gates:
    """Two lanes, so that a tap on a cell never waits behind other people's photos."""

    def __init__(self, workers: int | None, queue: int | None) -> None:
        workers = workers or min(os.cpu_count() or 1, MOST_DEFAULT_WORKERS)
        self.heavy = Gate(workers, DEFAULT_QUEUE if queue is None else queue)
        self.light = Gate(MOST_DEFAULT_WORKERS, DEFAULT_QUEUE)


def heavy_unless(is_light: Callable[[], bool]) -> Callable[[View], View]:
    """Run a view in a lane. Its parameter `asked` gets the request, read there as the model that annotates it."""

    def in_lane(view: View) -> View:
        @wraps(view)
        def gated(**arguments: object) -> Any:
            gates = current_app.extensions["gates"]
            lane = gates.light if is_light() else gates.heavy
            return lane.run(lambda: view(read_request(*models_of(view)), **arguments))

        return gated

    return in_lane


heavy = heavy_unless(lambda: False)  # for a view that reads pictures or makes puzzles
light = heavy_unless(lambda: True)  # for one that assesses one grid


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
