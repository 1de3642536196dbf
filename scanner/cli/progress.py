"""The progress bar of long commands."""

import sys
from collections.abc import Iterable
from typing import TypeVar

T = TypeVar("T")


def tracked(items: Iterable[T], total: int, done: int = 0, *, unit: str) -> Iterable[T]:
    """The items, counted off in a bar where there are several and a terminal to show it."""
    if total <= max(1, done) or not (sys.stderr and sys.stderr.isatty()):
        return items
    from tqdm import tqdm

    return tqdm(items, total=total, initial=done, unit=unit, leave=False, dynamic_ncols=True)
