"""What is known of a lattice in a screenshot or a PDF: it lies square to the picture, and is perfectly even."""

import numpy as np

from scanner.vision.crops import pitch

_LEVEL = 0.004  # the greatest slope of a line that is meant to be level
_MOST_MOVED = 0.35  # cells; further, and the lines really are uneven


def evened(mesh: np.ndarray) -> np.ndarray:
    """Without the bends that signs and rounded tiles have put into it, unless it is not square to the picture."""
    even = np.empty_like(mesh)
    for axis in (0, 1):  # of the picture, along which the mesh's other axis runs
        low, steps, high = np.percentile(np.diff(mesh, axis=1 - axis), (30, 50, 70), axis=(0, 1))
        # A turn slants nearly every step the same way, and a false bend only some.
        if max(low[1 - axis], -high[1 - axis]) > _LEVEL * abs(steps[axis]):
            return mesh
        places = steps[axis] * np.indices(mesh.shape[:2])[1 - axis]
        even[..., axis] = places + np.median(mesh[..., axis] - places)
    misses = np.linalg.norm(even - mesh, axis=2) / pitch(mesh)
    return even if misses.max() < _MOST_MOVED and np.median(misses) < 0.1 else mesh


def is_diagonal(mesh: np.ndarray) -> bool:
    """As is the lattice of round tiles and the gaps between them."""
    across, down = np.abs(mesh[0, -1] - mesh[0, 0])
    return bool(abs(across - down) < 0.15 * (across + down))
