"""Stage 1 of the finder: every closed patch that could be a cell.

The holes of several masks are pooled. Most false ones do no harm, because they have no regular neighbours.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import compress

import cv2
import numpy as np

_SMALLEST_AREA = 40  # square pixels; below that a hole has no shape
_FEWEST_POINTS = 8  # of such a hole's outline, which has two in each row of pixels
_MOST_HOLES = 6000  # a 40×40 grid has 1,600; more is texture
_EXACT_TREE = 4  # FLANN_INDEX_KDTREE_SINGLE


class Neighbours:
    """Points in a tree, to find those near a place."""

    def __init__(self, points: np.ndarray) -> None:
        self._points = points.astype(np.float32)
        self._tree = cv2.flann_Index(self._points, {"algorithm": _EXACT_TREE})

    def nearest(self, places: np.ndarray, count: int) -> tuple[np.ndarray, np.ndarray]:
        """For each place, the indices of its nearest points and their squared distances."""
        return self._tree.knnSearch(places.astype(np.float32), count, params={})


@dataclass(frozen=True, eq=False)
class Holes:
    centres: np.ndarray  # N × 2, as (x, y)
    areas: np.ndarray  # N
    to_unit: np.ndarray  # N × 2 × 2: maps offsets so that the hole has equal sides and an area of 1
    whole: np.ndarray  # N: whether the picture's edge leaves it alone

    @cached_property
    def neighbours(self) -> Neighbours:
        return Neighbours(self.centres)

    def spans(self, indices: np.ndarray, steps: np.ndarray) -> np.ndarray:
        """How much of each step its hole measures, in that direction."""
        return 1 / (np.linalg.norm(np.einsum("...ij,...j->...i", self.to_unit[indices], steps), axis=-1) + 1e-9)


def find_holes(masks: Sequence[np.ndarray]) -> Holes:
    """The roughly square or round holes in masks of free space, each once."""
    largest = masks[0].size / 12
    measured = [measure for free in masks for measure in _measure(free, largest)]
    x, y, area, xx, xy, yy = np.array(measured).reshape(-1, 6).T
    spreads, axes = np.linalg.eigh(np.stack([xx, xy, xy, yy], axis=1).reshape(-1, 2, 2))
    elongation = np.sqrt(spreads[:, 1] / spreads[:, 0])
    # Area against spread is 12 for every parallelogram, 12.6 for an ellipse and 10.4 for a triangle.
    plausible = np.flatnonzero((elongation < 2.6) & (area > 11.7 * np.sqrt(spreads.prod(axis=1))))
    centres = np.column_stack([x, y]) + 0.5
    kept = plausible[_distinct(centres[plausible], area[plausible], masks[0].shape)]
    sides = np.sqrt(area[:, None] * elongation[:, None] ** np.array([-1, 1]))
    room = np.minimum(centres, masks[0].shape[::-1] - centres)
    whole = (room > np.sqrt(3 * np.column_stack([xx, yy])) + 2).all(axis=1)
    return Holes(centres[kept], area[kept], (axes / sides[:, None, :]).transpose(0, 2, 1)[kept], whole[kept])


def _measure(free: np.ndarray, largest: float) -> Iterator[tuple[float, ...]]:
    """Centre, area and second moments of each patch's convex hull, which a symbol touching a wall does not dent."""
    free = cv2.erode(free, cv2.getStructuringElement(cv2.MORPH_CROSS, (3, 3)))  # seals pinholes in the walls
    for outline in _without_texture(cv2.findContoursLinkRuns(free)[0]):
        area = cv2.contourArea(outline, True)  # the outlines of walls run the other way
        if _SMALLEST_AREA <= area <= largest:
            m = cv2.moments(cv2.convexHull(outline))
            hull = m["m00"]
            if area > 0.6 * hull:
                yield m["m10"] / hull, m["m01"] / hull, hull, m["mu20"] / hull, m["mu11"] / hull, m["mu02"] / hull


def _without_texture(outlines: Sequence[np.ndarray]) -> list[np.ndarray]:
    """Patches of a size that is more common than any page's cells are a weave, a halftone screen or fine ruling."""
    lengths = np.fromiter(map(len, outlines), int, len(outlines))
    common = np.sort(lengths)[-_MOST_HOLES] if len(lengths) >= _MOST_HOLES else 0
    return list(compress(outlines, (lengths >= max(_FEWEST_POINTS, 1.3 * common)).tolist()))


def _distinct(centres: np.ndarray, areas: np.ndarray, shape: tuple[int, ...]) -> np.ndarray:
    """Indices of the holes, largest first, without those that repeat a larger one."""
    taken = np.full(shape[:2], np.inf, np.float32)  # round each kept centre, that hole's area
    kept: list[int] = []
    order = np.argsort(-areas)
    for index, (x, y), area in zip(
        order.tolist(), centres[order].astype(int).tolist(), areas[order].tolist(), strict=True
    ):
        if area < 0.6 * taken.item(y, x) and len(kept) < _MOST_HOLES:
            kept.append(index)
            reach = round(0.22 * area**0.5)
            taken[max(0, y - reach) : y + reach + 1, max(0, x - reach) : x + reach + 1] = area
    return np.array(kept, int)
