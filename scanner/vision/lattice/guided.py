"""A lattice from the user's help: the grid's corners, its size, or both."""

import cv2
import numpy as np

from scanner.errors import NoPuzzleError, UsageError
from scanner.limits import MAX_SIDE
from scanner.vision.lattice.growth import SMALLEST_SIDE
from scanner.vision.lattice.meshes import outline, shape_of
from scanner.vision.lattice.search import find_lattices
from scanner.vision.lattice.searches import resized

_SIDE = 800  # pixels of the straightened grid
_SPARE = 60  # round it, since a finger misses a corner
_SQUARE = np.array([(0, 0), (1, 0), (1, 1), (0, 1)], np.float32)


def guided_mesh(pixels: np.ndarray, corners: np.ndarray | None, size: tuple[int, int] | None) -> np.ndarray:
    """Straighten the frame and search it again; if that finds no grid of the size, divide the frame evenly."""
    corners = _largest_frame(pixels) if corners is None else _clockwise(corners)
    to_picture = cv2.getPerspectiveTransform(_SQUARE * _SIDE + _SPARE, corners)
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    flat = cv2.warpPerspective(
        pixels, to_picture, (_SIDE + 2 * _SPARE,) * 2, flags=flags, borderMode=cv2.BORDER_REPLICATE
    )
    for lattice in find_lattices(flat).lattices:
        mesh = _between_corners(lattice.mesh)
        if mesh is not None and size in (None, shape_of(mesh)) and max(shape_of(mesh)) <= MAX_SIDE:
            return cv2.perspectiveTransform(mesh, to_picture)
    inner = cv2.cvtColor(flat[_SPARE:-_SPARE, _SPARE:-_SPARE], cv2.COLOR_RGB2GRAY)
    rows, columns = size or (_count_cells(inner.T), _count_cells(inner))
    even = np.dstack(np.meshgrid(np.linspace(0, _SIDE, columns + 1), np.linspace(0, _SIDE, rows + 1)))
    return cv2.perspectiveTransform(even + _SPARE, to_picture)


def _between_corners(mesh: np.ndarray) -> np.ndarray | None:
    """The part of a mesh in the straightened frame that ends at the frame's corners, if one does."""
    middles = mesh[..., 1].mean(axis=1), mesh[..., 0].mean(axis=0)
    (top, bottom), (left, right) = (
        np.abs(lines[:, None] - (_SPARE, _SPARE + _SIDE)).argmin(axis=0) for lines in middles
    )
    part = np.ascontiguousarray(mesh[top : bottom + 1, left : right + 1])
    if min(shape_of(part)) < SMALLEST_SIDE:
        return None
    return (
        part if np.abs(outline(part) - (_SQUARE * _SIDE + _SPARE)).max() < 0.7 * _SIDE / max(shape_of(part)) else None
    )


def _clockwise(corners: np.ndarray) -> np.ndarray:
    """In clockwise order from the first, however they were given."""
    offsets = corners - corners.mean(axis=0)
    angles = np.arctan2(offsets[:, 1], offsets[:, 0])
    ordered = corners[np.argsort((angles - angles[0]) % (2 * np.pi))].astype(np.float32)
    if not cv2.isContourConvex(ordered) or cv2.contourArea(ordered) < 100:
        raise UsageError(
            "corners-no-grid", "The four corners do not enclose a grid. Put one on each outer corner of its frame."
        )
    return ordered


def _largest_frame(pixels: np.ndarray) -> np.ndarray:
    """The corners of the largest connected drawing, or of the picture where that is no quadrilateral."""
    from skimage.filters import threshold_sauvola  # slow to import

    grey = cv2.cvtColor(resized(pixels, _SIDE), cv2.COLOR_RGB2GRAY)
    ink = (cv2.blur(grey, (3, 3)) < threshold_sauvola(grey, window_size=21, k=0.04)).view(np.uint8)
    count, labels, stats, _ = cv2.connectedComponentsWithStats(ink)
    if count < 2:
        raise NoPuzzleError(
            "no-grid-of-any-size", "The picture shows no grid of any size. Check that it is the right file."
        )
    hull = cv2.convexHull(cv2.findNonZero((labels == 1 + stats[1:, cv2.CC_STAT_AREA].argmax()).view(np.uint8)))
    frame = cv2.approxPolyDP(hull, 0.03 * cv2.arcLength(hull, True), True).reshape(-1, 2)
    if len(frame) != 4 or cv2.contourArea(frame) < 0.05 * grey.size:
        return _SQUARE * np.array(pixels.shape[1::-1], np.float32)
    return _clockwise(np.roll(frame, -frame.sum(axis=1).argmin(), axis=0) * max(pixels.shape) / _SIDE)


def _count_cells(grey: np.ndarray) -> int:
    """The number of columns at whose dividing lines the long upright edges are strongest."""
    edges = np.abs(cv2.Sobel(cv2.blur(grey, (3, 3)), cv2.CV_32F, 1, 0))
    profile = np.median(cv2.dilate(edges, np.ones((1, 9), np.uint8)), axis=0)
    profile -= profile.mean()

    def fit(count: int) -> float:
        return float(profile[np.arange(1, count) * _SIDE // count].sum() / np.sqrt(count - 1))

    return max(range(SMALLEST_SIDE, MAX_SIDE + 1), key=fit)
