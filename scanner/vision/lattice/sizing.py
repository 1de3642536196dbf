"""Bring a lattice to the size that the user gave, by adding or dropping outer lines or by joining squares."""

from itertools import product

import cv2
import numpy as np

from scanner.vision.lattice.extent import Extent, visible_share
from scanner.vision.lattice.lines import flatten, ink, line_weights, marked
from scanner.vision.lattice.meshes import shape_of
from scanner.vision.lattice.paper import MOST_SQUARES
from scanner.vision.lattice.ring import examine

_MOST_LINES = 2  # added to or dropped from each direction of a grid that is not on squared paper
_CLEAR_LEAD = 0.9  # marks by which the best place must beat the next


def at_size(pixels: np.ndarray, extent: Extent, size: tuple[int, int]) -> tuple[np.ndarray, bool] | None:
    """The mesh of that size that best holds the marks and lines, and whether no other place holds them as well."""
    lacking = np.subtract(size, shape_of(extent.mesh))
    if not lacking.any():
        return extent.mesh, True
    if lacking.max() > _MOST_LINES or (lacking.min() < -2 * _MOST_LINES and not extent.bare):
        return None
    mesh = extent.mesh
    for turn in range(4):
        for _ in range(lacking[turn % 2]):
            view = np.rot90(mesh, turn)
            beyond = examine(pixels, view).beyond
            mesh = np.rot90(np.concatenate([view, [2 * view[-1] - view[-2] if beyond is None else beyond]]), -turn)
    flat = flatten(pixels, mesh)
    marks = marked(ink(flat))
    upright, level = line_weights(flat)
    walled = np.maximum(np.minimum(upright[:, 1:], upright[:, :-1]), np.minimum(level[1:], level[:-1]))
    walled = (walled / (np.median(walled) + 1e-3)).clip(max=2)
    # A line of cells out of sight is a fair guess, which ends in the grid being called cut off.
    unseen = visible_share(mesh, pixels.shape) < 0.5
    worth = np.where(unseen, 0.1, marks * (0.5 + 0.5 * (walled > 0.3)) + 0.5 * walled)

    squares = _squares_to_hold(marks, size) if extent.bare else 1
    height, width = squares * size[0], squares * size[1]
    places = list(product(range(len(marks) - height + 1), range(marks.shape[1] - width + 1)))
    sums = np.array([worth[top : top + height, left : left + width].sum() for top, left in places])
    top, left = places[sums.argmax()]
    window = np.s_[top : top + height, left : left + width]
    if any(np.rot90(worth[window], turn)[0].mean() < 0.1 for turn in range(4) if lacking[turn % 2] > 0):
        return None
    sure = np.sum(sums > sums.max() - _CLEAR_LEAD) == 1
    return mesh[top : top + height + 1 : squares, left : left + width + 1 : squares], bool(sure)


def _squares_to_hold(marks: np.ndarray, size: tuple[int, int]) -> int:
    """The fewest squares to a cell with which a grid of the size holds the largest cluster of marks."""
    clusters = cv2.connectedComponents(cv2.dilate(marks.view(np.uint8), np.ones((3, 3), np.uint8)))[1]
    cells = np.argwhere(marks & (clusters == np.bincount(clusters[marks], minlength=1).argmax()))
    needed = np.ceil(np.max(np.ptp(cells, axis=0) / size) - 0.15) if len(cells) else 1
    return int(np.clip(needed, 1, min(MOST_SQUARES, *np.floor_divide(marks.shape, size))))
