"""A size or some points as people type them: in a file, after an option or into a form."""

import re

from scanner.errors import TooLargeError
from scanner.limits import FARTHEST_PIXEL, MAX_SIDE


def read_size(text: str) -> tuple[int, int] | None:
    """(rows, columns) from 10x12, or from 10 for a square."""
    found = re.fullmatch(r"\s*([0-9]{1,4})\s*(?:[x×*]\s*([0-9]{1,4})\s*)?", text, re.IGNORECASE)
    return (int(found[1]), int(found[2] or found[1])) if found else None


def check_size(height: int, width: int, where: str) -> None:
    """Refuse a grid over the limit before its cells are read, naming where in the file it is."""
    if max(height, width) > MAX_SIDE:
        raise TooLargeError(
            "typed-too-large",
            "{where}: the grid is {height}x{width}; the limit is {max_side} cells a side.",
            where=where,
            height=height,
            width=width,
            max_side=MAX_SIDE,
        )


def read_points(text: str, count: int) -> tuple[tuple[float, float], ...] | None:
    """So many pairs of numbers, however they are separated or bracketed: a report's `corners` can be pasted."""
    try:
        numbers = [float(word) for word in re.findall(r"[^\s,;:()\[\]]+", text)]
    except ValueError:
        return None
    if len(numbers) != 2 * count or not all(abs(number) < FARTHEST_PIXEL for number in numbers):
        return None
    return tuple(zip(numbers[::2], numbers[1::2], strict=True))
