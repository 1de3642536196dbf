"""Find a grid again in a later frame, from a small picture of it, at a fraction of the cost of a search."""

from dataclasses import dataclass

import cv2
import numpy as np

from scanner.vision.crops import pitch

SIDE = 176  # pixels of a landmark's picture
_MARGIN = 0.7  # cells round the grid: its frame tells a true match from one that is a cell off
_REACH = 40  # of the landmark's pixels, by which the grid may have moved
_ALIKE = 0.45  # the least correlation of a true match
_MOST = 0.55  # of the points must agree, which leaves room for a hand
_INVERSE = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
_SLIP = 0.06  # cells by which a point may disagree with the others


@dataclass(frozen=True, eq=False)
class Landmark:
    """A mesh, and the SIDE × SIDE picture of what lay round it."""

    mesh: np.ndarray
    picture: np.ndarray

    @classmethod
    def of(cls, pixels: np.ndarray, mesh: np.ndarray) -> "Landmark":
        return cls(mesh, _detail(pixels, *_window(mesh), spare=0))

    def follow(self, pixels: np.ndarray) -> np.ndarray | None:
        """Where the mesh lies in this frame, if the page has only moved a little and kept its shape."""
        origin, scale = _window(self.mesh)
        around = _detail(pixels, origin, scale, spare=_REACH)
        points = ((self.mesh - origin) * scale - 0.5 + _REACH).reshape(-1, 1, 2).astype(np.float32)
        slip = _SLIP * pitch(self.mesh) * scale
        # A lattice matches itself at every step of a cell, so a first match tells only the turn and the zoom. With
        # those undone, the symbols and the frame show which step is the true one.
        turn = self._motion(around, points, slip, least_likeness=0)
        if turn is None:
            return None
        middle = points.mean(axis=0, keepdims=True)
        turn[:2] -= np.outer(cv2.perspectiveTransform(middle, turn) - middle, turn[2])
        undone = cv2.warpPerspective(around, turn, around.shape, flags=_INVERSE, borderValue=128)
        shift = self._motion(undone, points, slip, least_likeness=_ALIKE)
        if shift is None:
            return None
        motion = turn @ shift
        return (cv2.perspectiveTransform(points, motion).reshape(self.mesh.shape) + 0.5 - _REACH) / scale + origin

    def _motion(self, around: np.ndarray, points: np.ndarray, slip: float, least_likeness: float) -> np.ndarray | None:
        """The homography that takes points from the middle of `around` to where the landmark is."""
        _, likeness, _, (x, y) = cv2.minMaxLoc(cv2.matchTemplate(around, self.picture, cv2.TM_CCOEFF_NORMED))
        if likeness < least_likeness:
            return None
        now = np.ascontiguousarray(around[y : y + SIDE, x : x + SIDE])
        after, found, _ = cv2.calcOpticalFlowPyrLK(self.picture, now, points - _REACH, None, maxLevel=1)
        motion, agreeing = cv2.findHomography(points, after + np.array((x, y), np.float32), cv2.RANSAC, slip)
        return None if motion is None or np.mean(agreeing & found) < _MOST else motion


def _window(mesh: np.ndarray) -> tuple[np.ndarray, float]:
    """The top left of the square round a mesh, and the scale that makes it SIDE pixels."""
    low, high = mesh.min(axis=(0, 1)), mesh.max(axis=(0, 1))
    side = max(1.0, float((high - low).max()) + 2 * _MARGIN * pitch(mesh))
    return (low + high - side) / 2, SIDE / side


def _detail(pixels: np.ndarray, origin: np.ndarray, scale: float, spare: int) -> np.ndarray:
    """That square and `spare` pixels round it, with the light evened out, since glare and exposure come and go."""
    fine = 4  # sampled this much finer and then averaged, or thin lines would flicker
    matrix = fine * np.column_stack([np.eye(2) * scale, spare + (0.5 - origin) * scale]) - [0, 0, 0.5]
    side = SIDE + 2 * spare
    grey = cv2.cvtColor(pixels, cv2.COLOR_RGB2GRAY)
    large = cv2.warpAffine(grey, matrix, (fine * side,) * 2, borderMode=cv2.BORDER_REPLICATE)
    small = cv2.GaussianBlur(
        cv2.resize(large, (side, side), interpolation=cv2.INTER_AREA).astype(np.float32), (3, 3), 0
    )
    detail = small - cv2.blur(small, (11, 11))
    return (128 + 60 * detail / (cv2.blur(np.abs(detail), (15, 15)) + 2)).clip(0, 255).astype(np.uint8)
