"""Where a page sinks into a book's gutter, its lines bend faster than the holes can tell: put the mesh back on them."""

import cv2
import numpy as np

from scanner.vision.lattice.lines import CELL, MARGIN, flatten, smooth_curve

_NARROWING = 0.93  # of an outer row against a middle one, from which on a side is taken to bend
_ABRUPT = 0.22  # change in the outer row's depth, which a page cannot make without the next row narrowing too
_ROWS = 3  # that are straightened; the innermost shows what the grid's lines look like
_REACH = 10  # pixels of a straightened cell, by which a line may have been missed
_FAINTEST = 0.2  # against those lines


def follow_gutters(pixels: np.ndarray, mesh: np.ndarray) -> np.ndarray:
    for turn in range(4):
        view = np.rot90(mesh, turn).copy()
        if (depths := _depths(view))[-2:].min() < _NARROWING * np.median(depths):
            strip = view[-_ROWS - 1 :]
            for bar in (_ROWS - 1, _ROWS, _ROWS):  # the last bar's rails are seen better once it is in its place
                strip[bar:] += _way_to_lines(pixels, strip, bar)
        third, second, outer = _depths(view)[-3:]
        if abs(outer / second - 1) > _ABRUPT and abs(second / third - 1) < 0.04:
            view[-1] = 2 * view[-2] - view[-3]  # no bend, but text or symbols that passed for the frame
        mesh = np.rot90(view, -turn)
    return np.ascontiguousarray(mesh)


def _depths(view: np.ndarray) -> np.ndarray:
    return np.linalg.norm(np.diff(view, axis=0), axis=2).mean(axis=1)


def _way_to_lines(pixels: np.ndarray, strip: np.ndarray, bar: int) -> np.ndarray:
    """How to move one row of a strip's points: down onto the bar, and along it to where the rails arrive."""
    grey = cv2.cvtColor(flatten(pixels, strip), cv2.COLOR_RGB2GRAY)
    # A dark line has paper on both sides, which the edge of the page or of a shadow has not.
    level, upright = (cv2.morphologyEx(grey, cv2.MORPH_BLACKHAT, np.ones(size, np.uint8)) for size in ((9, 1), (1, 9)))
    count, at, near = strip.shape[1], MARGIN + bar * CELL, np.arange(-_REACH, _REACH)
    bars = np.median(level[:, MARGIN:-MARGIN].reshape(len(level), count - 1, CELL), axis=2).T
    faintest = _FAINTEST * min(np.median(bars[:, MARGIN + line + near].max(axis=1)) for line in (0, CELL))
    rails = upright[at - 7 : at - 3].mean(axis=0)[MARGIN + CELL * np.arange(count)[:, None] + near]

    def shifts(profiles: np.ndarray, first: float) -> np.ndarray:
        seen = np.flatnonzero(profiles.max(axis=1) > faintest)
        if len(seen) < 0.6 * len(profiles):
            return np.zeros((count, 1))
        peaks = cv2.GaussianBlur(profiles[seen], (5, 1), 0) * (1 - 0.3 * np.square(near / _REACH))
        return smooth_curve(seen + first, (near[peaks.argmax(axis=1)] + 0.5) / CELL, count, 0)[:, None]

    down, along = strip[bar] - strip[bar - 1], np.gradient(strip[bar], axis=0)
    return shifts(bars[:, at + near], 0.5) * down + 1.2 * shifts(rails, 0) * along  # seen just short of the bar
