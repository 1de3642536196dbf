"""Refuse a grid over the limit before its cells are read, naming where in the file it is."""

from scanner.errors import TooLargeError
from scanner.limits import MAX_SIDE
from scanner.messages import say


def check_size(height: int, width: int, where: str) -> None:
    if max(height, width) > MAX_SIDE:
        raise TooLargeError(
            say(
                "typed-too-large",
                "{where}: the grid is {height}x{width}; the limit is {max_side} cells a side.",
                where=where,
                height=height,
                width=width,
                max_side=MAX_SIDE,
            )
        )
