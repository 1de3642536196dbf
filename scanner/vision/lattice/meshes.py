"""Plain geometry of meshes: arrays of (rows + 1) × (columns + 1) points, as (x, y)."""

import cv2
import numpy as np

from scanner.geometry import corners_of


def shape_of(mesh: np.ndarray) -> tuple[int, int]:
    """Rows and columns."""
    return mesh.shape[0] - 1, mesh.shape[1] - 1


def outline(mesh: np.ndarray) -> np.ndarray:
    """The four outer corners, clockwise from the first."""
    return np.array(corners_of(mesh.tolist()), np.float32)


def area_of(mesh: np.ndarray) -> float:
    return float(cv2.contourArea(outline(mesh)))


def encloses(mesh: np.ndarray, points: np.ndarray) -> np.ndarray:
    """Which of the N × 2 points lie within the outline."""
    corners = outline(mesh)
    sides, offsets = np.roll(corners, -1, axis=0) - corners, points[:, None] - corners
    turns = sides[:, 0] * offsets[..., 1] - sides[:, 1] * offsets[..., 0]
    return (turns > 0).all(axis=1) | (turns < 0).all(axis=1)


def overlap(first: np.ndarray, second: np.ndarray) -> bool:
    common = cv2.intersectConvexConvex(outline(first), outline(second))[0]
    return bool(common > 0.3 * min(area_of(first), area_of(second)))
