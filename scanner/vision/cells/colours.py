"""Measure the colours of cells, in CIELAB, and sort them into groups."""

import cv2
import numpy as np

from scanner.vision.crops import CELL, MARGIN

_FROM_WALL = np.minimum(np.arange(CELL), np.arange(CELL)[::-1]) / CELL


def faces(straight: np.ndarray) -> np.ndarray:
    """Each cell's colour between its walls and any emblem in its middle."""
    depth = np.minimum.outer(_FROM_WALL, _FROM_WALL)
    return _medians(straight, (depth > 0.14) & (depth < 0.28))


def grounds(straight: np.ndarray) -> np.ndarray:
    """Each cell's colour in its corners, which neither a symbol nor a sign reaches."""
    near = (_FROM_WALL > 0.09) & (_FROM_WALL < 0.19)
    return _medians(straight, np.outer(near, near))


def _medians(straight: np.ndarray, part: np.ndarray) -> np.ndarray:
    cells = straight[MARGIN:-MARGIN, MARGIN:-MARGIN]
    cells = cells.reshape(len(cells) // CELL, CELL, -1, CELL, 3).swapaxes(1, 2)
    return cv2.cvtColor(np.float32(np.median(cells[:, :, part], axis=2) / 255), cv2.COLOR_RGB2Lab).reshape(-1, 3)


def colour_groups(colours: np.ndarray, most: int, least_gap: float) -> np.ndarray:
    """Each colour's probability of belonging to each of up to `most` groups, which lie `least_gap` apart or more."""

    def distances(centres: np.ndarray) -> np.ndarray:
        return np.linalg.norm(colours[:, None] - centres, axis=2)

    def clustered(first: int) -> np.ndarray:
        centres = colours[[first]]
        while len(centres) < most and (gaps := distances(centres).min(axis=1)).max() > least_gap:
            centres = np.vstack([centres, colours[gaps.argmax()]])
        for _ in range(3):
            nearest = distances(centres).argmin(axis=1)
            centres = np.array([np.median(colours[nearest == group], axis=0) for group in np.unique(nearest)])
        return centres

    starts = range(0, len(colours), len(colours) // 8)
    centres = min(map(clustered, starts), key=lambda centres: distances(centres).min(axis=1).sum())
    pulls = (distances(centres).astype(float) + least_gap / 3) ** -5
    return pulls / pulls.sum(axis=1, keepdims=True)
