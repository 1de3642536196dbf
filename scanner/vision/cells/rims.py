"""Lines of labels, counters or background that the lattice took in, but that are no part of the puzzle."""

from itertools import product

import numpy as np

from scanner.vision.cells.network import SURE, Opinion
from scanner.vision.cells.vocabulary import Content
from scanner.vision.lattice.growth import SMALLEST_SIDE

_DEEPEST_RIM = 2  # a counter for each symbol
_ODD_SHAPE = np.log(20)  # how much rarer a puzzle is that is no square, and again for an odd side
_WITNESSES = 2  # the cells of a line err together, so they count as no more than this many


def without_rims(mesh: np.ndarray, opinion: Opinion) -> np.ndarray:
    """Round cells that plainly belong in a puzzle, anything else speaks for a rim. Round a sudoku's, it does not."""
    is_strange = 1 - opinion.contents[..., : Content.HIDDEN + 1].max(axis=2)
    is_rim = is_strange if is_strange[1:-1, 1:-1].mean() < 1 - SURE else opinion.chance_of(Content.RIM)

    def gains(turn: int) -> np.ndarray:
        """The log-odds for trimming none, one or two lines from a side."""
        shares = np.rot90(is_rim, turn)[:_DEEPEST_RIM].mean(axis=1).clip(1e-3, 1 - 1e-3)
        return np.r_[0, np.cumsum(_WITNESSES * np.log(shares / (1 - shares)))]

    def worth(spare: tuple[int, ...]) -> float:
        rows, columns = len(is_rim) - spare[0] - spare[2], is_rim.shape[1] - spare[1] - spare[3]
        if any(spare) and min(rows, columns) < SMALLEST_SIDE:
            return -np.inf
        oddness = (rows != columns) + (rows % 2 or columns % 2)
        return sum(side[lines] for side, lines in zip(sides, spare, strict=True)) - _ODD_SHAPE * oddness

    sides = [gains(turn) for turn in range(4)]
    above, right, below, left = max(product(range(_DEEPEST_RIM + 1), repeat=4), key=worth)
    return mesh[above : len(mesh) - below, left : mesh.shape[1] - right]
