"""Random choices that a seed fixes for good, on every platform and version of Python."""

import hashlib
from collections.abc import Iterable
from typing import TypeVar

T = TypeVar("T")


class Chance:
    """SHA-256 of the seed and a counter. Of the `random` module, only `random()` is promised never to change."""

    def __init__(self, seed: str) -> None:
        self._seed = seed.encode("utf-8", "backslashreplace")
        self._draws = 0

    def below(self, bound: int) -> int:
        self._draws += 1
        return int.from_bytes(hashlib.sha256(b"%d %b" % (self._draws, self._seed)).digest()[:8]) % bound

    def symbol(self) -> str:
        return str(self.below(2))

    def shuffled(self, items: Iterable[T]) -> list[T]:
        result = list(items)
        for last in range(len(result) - 1, 0, -1):
            other = self.below(last + 1)
            result[last], result[other] = result[other], result[last]
        return result
