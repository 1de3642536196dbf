"""Group cells that the network finds alike: marks of one pen, or tiles of one colour."""

import numpy as np

from scanner.vision.cells.vocabulary import LIKENESS_REACH


def memberships(points: np.ndarray, most: int) -> np.ndarray:
    """For N likenesses, each one's probability of belonging to each of up to `most` groups, the largest first."""
    lengths = np.square(points).sum(axis=1)
    distances = lengths[:, None] + lengths - 2 * points @ points.T
    alike = 0.5 + 0.5 * np.tanh((LIKENESS_REACH - distances) / 2)
    free = np.ones(len(points), bool)
    groups: list[np.ndarray] = []
    while free.any() and len(groups) < most:
        members = free & (alike[(alike[:, free].sum(axis=1) * free).argmax()] > 0.5)
        groups.append(alike[:, members].mean(axis=1))
        free &= ~members
    shares = np.column_stack(groups)
    return shares / shares.sum(axis=1, keepdims=True).clip(1)
