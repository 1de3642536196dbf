"""The block of a grown lattice that its holes fill. Chance holes beyond a frame fill no line of it."""

import numpy as np

from scanner.vision.lattice.growth import Patch
from scanner.vision.lattice.holes import Holes
from scanner.vision.lattice.ring import examine
from scanner.vision.lattice.warp import Warp

_TURNS = {(1, 1): 0, (0, 0): 1, (1, 0): 2, (0, 1): 3}  # that bring an axis's start or end to the bottom


def filled_block(
    pixels: np.ndarray, patch: Patch, holes: Holes, *, creased: bool = False
) -> tuple[np.ndarray, np.ndarray]:
    """Its mesh, and the indices of its holes."""
    columns, rows = _spans(pixels, patch)
    inside = np.isin(patch.sites[:, 0], columns) & np.isin(patch.sites[:, 1], rows)
    sites, points = patch.sites[inside], holes.centres[patch.members[inside]]
    warp = Warp.fit(sites, points)
    misses = warp(sites) - points
    if creased:  # a crease moves whole lines of cells, so only what a hole does alone counts against it
        for lines in sites.T:
            for line in np.unique(lines):
                misses[lines == line] -= np.median(misses[lines == line], axis=0)
    errors = np.linalg.norm(misses, axis=1)
    sound = errors <= 3 * np.median(errors) + 0.5  # not off centre because a symbol or the picture's edge cut them
    warp = Warp.fit(sites[sound], points[sound]).tightened(rounds=12 if creased else 3)
    return warp.mesh(columns, rows), patch.members[inside]


def _spans(pixels: np.ndarray, patch: Patch) -> list[range]:
    """Columns and rows, widened from the seed's 3×3 by the fullest line first."""
    low = patch.sites.min(axis=0) - 2
    held = np.zeros(patch.sites.max(axis=0) + 3 - low, bool)
    held[tuple((patch.sites - low).T)] = True
    spans = [[-1, 2], [-1, 2]]

    def share(axis: int, end: int, skipped: int) -> float:
        line = spans[axis][end] + (skipped if end else -1 - skipped) - low[axis]
        return float((held.T if axis else held)[line, slice(*(spans[1 - axis] - low[1 - axis]))].mean())

    def is_bridged(axis: int, end: int) -> bool:
        """Whether a line short of holes lies between full ones, and is no gap between two grids."""
        if share(axis, end, 1) <= 0.5:
            return False
        view = np.rot90(patch.warp.mesh(*(range(*span) for span in spans)), _TURNS[axis, end])
        return share(axis, end, 0) > 0.2 or examine(pixels, view).beyond is not None

    while True:
        best, side = max((share(*side, 0), side) for side in _TURNS)
        if not (taken := side if best > 0.5 else next((side for side in _TURNS if is_bridged(*side)), None)):
            return [range(*span) for span in spans]
        spans[taken[0]][taken[1]] += 1 if taken[1] else -1
