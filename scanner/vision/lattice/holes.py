"""Stage 1 of the finder: every closed patch that could be a cell.

The holes of several masks are pooled. Most false ones do no harm, because they have no regular neighbours.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import cv2
import numpy as np

_SMALLEST_AREA = 40  # square pixels; below that a hole has no shape
_MOST_HOLES = 6000  # a 40×40 grid has 1,600; more is texture


@dataclass(frozen=True, eq=False)
class Holes:
    centres: np.ndarray  # N × 2, as (x, y)
    areas: np.ndarray  # N
    to_unit: np.ndarray  # N × 2 × 2: maps offsets so that the hole has equal sides and an area of 1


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
    kept = plausible[_distinct(centres[plausible], area[plausible], masks[0].shape)][:_MOST_HOLES]
    sides = np.sqrt(area[:, None] * elongation[:, None] ** np.array([-1, 1]))
    return Holes(centres[kept], area[kept], (axes / sides[:, None, :]).transpose(0, 2, 1)[kept])


def _measure(free: np.ndarray, largest: float) -> Iterator[tuple[float, ...]]:
    """Centre, area and second moments of each patch's convex hull, which a symbol touching a wall does not dent."""
    free = cv2.erode(free, cv2.getStructuringElement(cv2.MORPH_CROSS, (3, 3)))  # seals pinholes in the walls
    for outline in cv2.findContours(free, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)[0]:
        area = -cv2.contourArea(outline, True)  # the outlines of walls run the other way
        if _SMALLEST_AREA <= area <= largest:
            m = cv2.moments(cv2.convexHull(outline))
            hull = m["m00"]
            if area > 0.6 * hull:
                yield m["m10"] / hull, m["m01"] / hull, hull, m["mu20"] / hull, m["mu11"] / hull, m["mu02"] / hull


def _distinct(centres: np.ndarray, areas: np.ndarray, shape: tuple[int, ...]) -> np.ndarray:
    """Indices of the holes, largest first, without those that repeat a larger one."""
    taken = np.full(shape[:2], np.inf, np.float32)  # round each kept centre, that hole's area
    kept = []
    for index in np.argsort(-areas).tolist():
        (x, y), area = centres[index].astype(int).tolist(), float(areas[index])
        if area < 0.6 * taken[y, x]:
            kept.append(index)
            reach = round(0.22 * area**0.5)
            taken[max(0, y - reach) : y + reach + 1, max(0, x - reach) : x + reach + 1] = area
    return np.array(kept, int)
