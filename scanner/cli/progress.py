"""The progress bar of long commands."""

import sys
from typing import Any, Self

from scanner.cli import console


class ProgressBar:
    """Shown only on a terminal."""

    def __init__(self, unit: str) -> None:
        self._unit = unit
        self._bar: Any = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._bar is not None:
            self._bar.close()

    def start(self, total: int, done: int = 0) -> None:
        if done:
            self.remark(f"Already read: {done:,} of {console.counted(total, self._unit)}.")
        if total > max(1, done) and sys.stderr and sys.stderr.isatty():
            from tqdm import tqdm

            self._bar = tqdm(total=total, initial=done, unit=self._unit, leave=False, dynamic_ncols=True)

    def advance(self) -> None:
        if self._bar is not None:
            self._bar.update()

    def remark(self, text: str) -> None:
        if self._bar is not None:
            self._bar.clear()
        console.note(text)
