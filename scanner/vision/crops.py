"""Straighten a lattice, so that its cells become equal squares."""

import cv2
import numpy as np

CELL = 40  # pixels a cell in a straightened grid
MARGIN = 4  # round the grid, so that its frame is seen too


def pitch(mesh: np.ndarray) -> float:
    """The typical side of a cell of `mesh` ((rows + 1) × (columns + 1) × 2), in pixels."""
    down, across = (np.median(np.linalg.norm(np.diff(mesh, axis=axis), axis=2)) for axis in (0, 1))
    return float(np.sqrt(down * across))


def straighten(image: np.ndarray, mesh: np.ndarray, cell: int = CELL, margin: int = MARGIN) -> np.ndarray:
    """Resample `image` so that the cells of `mesh` become squares of `cell` pixels, with a margin round the grid.

    Mesh coordinates run along pixel edges: the picture's top left corner is (0, 0).
    """
    size = pitch(mesh)
    reach = size * (margin / cell + 0.5)
    limit = np.array(image.shape[1::-1])
    low = np.clip(mesh.min(axis=(0, 1)) - reach, 0, limit - 1).astype(int)
    high = np.clip(mesh.max(axis=(0, 1)) + reach, low + 1, limit).astype(int)
    part, mesh = image[low[1] : high[1], low[0] : high[0]], mesh - low
    # Shrinking first keeps thin strokes, which sampling alone would step over.
    while size > 1.5 * cell and min(part.shape[:2]) >= 2:
        part = part[: part.shape[0] // 2 * 2, : part.shape[1] // 2 * 2]
        part, mesh, size = cv2.resize(part, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA), mesh / 2, size / 2
    down, across = (_blend(points - 1, cell, margin) for points in mesh.shape[:2])
    xs, ys = (down @ (mesh[..., axis] - 0.5).astype(np.float32) @ across.T for axis in (0, 1))
    return cv2.remap(part, xs, ys, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)


def _blend(cells: int, cell: int, margin: int) -> np.ndarray:
    """Weights (pixels × lattice lines) that interpolate between lines, and extrapolate into the margin."""
    position = (np.arange(cells * cell + 2 * margin) + 0.5 - margin) / cell
    before = np.clip(np.floor(position), 0, cells - 1).astype(int)
    weights = np.zeros((len(position), cells + 1), np.float32)
    weights[np.arange(len(position)), before] = 1 - (position - before)
    weights[np.arange(len(position)), before + 1] = position - before
    return weights
