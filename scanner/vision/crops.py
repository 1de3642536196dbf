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

    `cell` is even, and the margin at most a cell. Mesh coordinates run along pixel edges: the picture's top left
    corner is (0, 0).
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
    return cv2.remap(part, _places(mesh - 0.5, cell, margin), None, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)


def _places(mesh: np.ndarray, cell: int, margin: int) -> np.ndarray:
    """Where each straightened pixel lies in the picture. One more line on every side reaches into the margin."""
    for _ in range(2):
        mesh = np.concatenate([2 * mesh[:1] - mesh[1:2], mesh, 2 * mesh[-1:] - mesh[-2:-1]]).swapaxes(0, 1)
    places = cv2.resize(mesh.astype(np.float32), None, fx=cell, fy=cell, interpolation=cv2.INTER_LINEAR)
    trim = 3 * cell // 2 - margin
    return places[trim:-trim, trim:-trim]
