"""Cut off lines of cells that are ruled like the puzzle but are no part of it."""

import numpy as np

from scanner.vision.cells.network import Shape
from scanner.vision.cells.style import EMPTY, choose_style, strays
from scanner.vision.lattice.search import SMALLEST_SIDE

Part = tuple[slice, slice]
_DEEPEST_RIM = 2  # a counter for each symbol
_TEXT = [Shape.RING, Shape.ONE, Shape.CROSS, Shape.OTHER, Shape.MUDDLE]


def without_labels(shapes: np.ndarray) -> Part:
    """Drop outer lines of row numbers, letters or counters: their cells hold what the inner ones do not."""
    inner = shapes[1:-1, 1:-1]
    if inner[..., EMPTY].sum(axis=-1).mean() > 0.97:  # tiles, where any lettering is foreign
        foreign = shapes[..., _TEXT].sum(axis=-1)
    else:
        foreign = strays(shapes, choose_style(inner)[1])
    filled = 1 - shapes[..., Shape.BLANK]
    spare = [0, 0, 0, 0]  # above, right, below, left
    for turn in range(4):
        is_rim = (np.rot90(foreign, turn).mean(axis=1) > 0.35) & (np.rot90(filled, turn).mean(axis=1) > 0.55)
        while spare[turn] < _DEEPEST_RIM and is_rim[spare[turn]]:
            spare[turn] += 1
    part = _part(shapes, spare)
    fits = min(foreign[part].shape) >= SMALLEST_SIDE and foreign[part].mean() < 0.1
    return part if fits else _part(shapes, [0, 0, 0, 0])


def _part(cells: np.ndarray, spare: list[int]) -> Part:
    above, right, below, left = spare
    return slice(above, cells.shape[0] - below), slice(left, cells.shape[1] - right)
