"""The progress bar of long commands."""

import sys
from collections.abc import Iterable, Iterator
from typing import TypeVar

T = TypeVar("T")


def tracked(items: Iterable[T], total: int, done: int = 0, *, unit: str) -> Iterator[T]:
    """The items, counted off in a bar where there are several and a terminal to show it."""
    if total <= max(1, done) or not (sys.stderr and sys.stderr.isatty()):
        yield from items
        return
    from tqdm import tqdm

    with tqdm(total=total, initial=done, unit=unit, leave=False, dynamic_ncols=True) as bar:
        for item in items:
            bar.clear()  # whatever is printed about the item gets a line of its own
            yield item
            if not bar.update():
                bar.refresh()
