"""How much one request may ask for, so that none holds a worker for long, or at all once its client has gone."""

import time
from collections.abc import Iterable, Iterator
from typing import TypeVar

from scanner.errors import TooLargeError
from scanner.messages import say
from webui.gate import stop_if_abandoned

MOST_PUZZLES = 200  # thirty pages of six fit
MOST_GRIDS = 1_000  # in a list of many pictures
MOST_SECONDS = 60
MAX_PUZZLE_FILE_BYTES = 2_000_000  # ample for that many puzzles, and parsed in seconds

Item = TypeVar("Item")


class Allowance:
    """Checked between pages and between puzzles. Each of those is bounded by the library."""

    def __init__(self) -> None:
        self._deadline = time.monotonic() + MOST_SECONDS

    def check(self, puzzles: int = 0) -> None:
        stop_if_abandoned()
        if puzzles > MOST_PUZZLES:
            raise too_much(say("limit-puzzles", "{most_puzzles} puzzles", most_puzzles=MOST_PUZZLES))
        if time.monotonic() > self._deadline:
            raise too_much(say("limit-seconds", "{most_seconds} seconds of work", most_seconds=MOST_SECONDS))

    def each(self, items: Iterable[Item]) -> Iterator[Item]:
        for count, item in enumerate(items, 1):
            self.check(count)
            yield item


def too_much(limit: str) -> TooLargeError:
    return TooLargeError(
        "over-page-limit",
        "This is over the page's limit of {limit}. Split it, or use the binairo command.",
        limit=limit,
    )
