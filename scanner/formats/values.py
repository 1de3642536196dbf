"""A size or some points as people type them, after an option or into a form."""

import re

from scanner.limits import FARTHEST_PIXEL


def read_size(text: str) -> tuple[int, int] | None:
    """(rows, columns) from 10x12, or from 10 for a square."""
    found = re.fullmatch(r"\s*([0-9]{1,4})\s*(?:[x×*]\s*([0-9]{1,4})\s*)?", text, re.IGNORECASE)
    return (int(found[1]), int(found[2] or found[1])) if found else None


def read_points(text: str, count: int) -> tuple[tuple[float, float], ...] | None:
    """So many pairs of numbers, however they are separated or bracketed: a report's `corners` can be pasted."""
    try:
        numbers = [float(word) for word in re.findall(r"[^\s,;:()\[\]]+", text)]
    except ValueError:
        return None
    if len(numbers) != 2 * count or not all(abs(number) < FARTHEST_PIXEL for number in numbers):
        return None
    return tuple(zip(numbers[::2], numbers[1::2], strict=True))
