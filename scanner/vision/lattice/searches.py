"""The ways to look at a picture for holes: at which size, with which walls, and in which pieces."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

import cv2
import numpy as np

from scanner.limits import SCREEN_ASPECT
from scanner.vision.lattice.holes import Holes, find_holes
from scanner.vision.lattice.walls import learnt_walls, local_walls

_WORKING_SIDE = 1000  # pixels; finds cells from about 12 to 250 of them across


@dataclass(frozen=True)
class Search:
    """One way to look at a picture."""

    zoom: float
    walls: Callable[[np.ndarray], Iterator[np.ndarray]]
    widening: int = 1

    @property
    def sees_cells(self) -> bool:
        """Whether its holes are the cells and nothing else, so that they can be trusted over the lines."""
        return self.walls is learnt_walls

    def view(self, pixels: np.ndarray) -> np.ndarray:
        """The picture at this search's size. Thumbnails are enlarged, so that their cells keep an inside."""
        longer, window = max(pixels.shape[:2]), _window(pixels)
        side = min(_WORKING_SIDE, window if window >= 400 else 3 * window)
        small = resized(pixels, round(longer * self.zoom * side / window))
        return small if self.widening == 1 else cv2.resize(small, None, fx=self.widening, fy=1)


USUAL = Search(1, local_walls)
LEARNT = Search(0.64, learnt_walls)  # for faint, broken or missing lines, folds, and cells that ink or shade cuts up
FINE = Search(2, local_walls)  # for small cells
TERMINAL = Search(1.9, learnt_walls, widening=2)  # for rows of characters, whose cells are twice as high as wide


def reduction_of(pixels: np.ndarray) -> float:
    """How many of the picture's pixels lie along one of the working size."""
    return _window(pixels) / _WORKING_SIDE


def _window(pixels: np.ndarray) -> int:
    """The length of the piece that is searched at once."""
    return min(max(pixels.shape[:2]), max(_WORKING_SIDE, round(SCREEN_ASPECT * min(pixels.shape[:2]))))


def holes_by_window(small: np.ndarray, search: Search) -> Iterator[Holes]:
    """A scrolling screenshot is taken in overlapping windows, so that the work grows only with its area."""
    axis = int(small.shape[1] > small.shape[0])
    length, window = small.shape[axis], round(_WORKING_SIDE * search.zoom * (search.widening if axis else 1)) + 2
    count = 1 + max(0, int(np.ceil((length - window) / (0.6 * window))))
    for start in np.linspace(0, max(0, length - window), count).astype(int):
        part = small[:, start : start + window] if axis else small[start : start + window]
        holes = find_holes(list(search.walls(part)))
        yield replace(holes, centres=holes.centres + ((start, 0) if axis else (0, start)))


def resized(pixels: np.ndarray, longer_side: int) -> np.ndarray:
    height, width = pixels.shape[:2]
    scale = longer_side / max(height, width)
    if scale <= 0.5 and min(height, width) >= 2:  # exact halving is several times faster
        even = pixels[: height // 2 * 2, : width // 2 * 2]
        return resized(cv2.resize(even, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA), longer_side)
    return cv2.resize(pixels, (max(1, round(width * scale)), max(1, round(height * scale))))
