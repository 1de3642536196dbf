"""A smooth map from lattice coordinates to the picture: perspective, plus the paper's bend."""

from dataclasses import dataclass, replace

import cv2
import numpy as np

_REACH = 1.3  # cells over which a bend is averaged; less follows the noise, more misses a crease
_ENOUGH_FOR_PERSPECTIVE, _PLENTY = 12, 300  # sites


@dataclass(frozen=True, eq=False)
class Warp:
    """Sites are (column, row) of cell centres, so cell (0, 0) runs from -0.5 to 0.5."""

    homography: np.ndarray
    sites: np.ndarray
    bends: np.ndarray  # what the homography leaves unexplained at each site

    @classmethod
    def fit(cls, sites: np.ndarray, points: np.ndarray) -> "Warp":
        sites = sites.astype(float)
        homography = None
        if len(sites) >= _ENOUGH_FOR_PERSPECTIVE and np.ptp(sites, axis=0).min() >= 3:
            step = 1 + len(sites) // _PLENTY
            homography = cv2.findHomography(sites[::step].copy(), points[::step].copy())[0]
        if homography is None:
            affine = np.linalg.lstsq(np.column_stack([sites, np.ones(len(sites))]), points, rcond=None)[0]
            homography = np.vstack([affine.T, (0, 0, 1)])
        return cls(homography, sites, points - _project(homography, sites))

    def __call__(self, sites: np.ndarray) -> np.ndarray:
        """Picture points for an array of sites of any shape ending in 2."""
        flat = sites.reshape(-1, 2).astype(float)
        low = self.sites.min(axis=0)
        columns, rows = (self.sites - low).astype(int).T
        table = np.zeros((columns.max() + 1, rows.max() + 1, 3))  # each site's bend, and a weight of 1
        table[columns, rows] = np.column_stack([self.bends, np.ones(len(rows))])
        # A Gaussian average, one axis at a time.
        across, down = (
            np.exp((-np.square(flat[:, [axis]] - low[axis] - np.arange(table.shape[axis])) / (2 * _REACH**2)).clip(-60))
            for axis in (0, 1)
        )
        sums = (down[:, None] @ (across @ table.reshape(len(table), -1)).reshape(len(flat), -1, 3))[:, 0]
        bends = sums[:, :2] / sums[:, 2:]
        return (_project(self.homography, flat) + bends).reshape(sites.shape)

    def tightened(self, rounds: int) -> "Warp":
        """Averaging flattens a bend, most of all at the rim; each round adds back some of what was lost."""
        points = _project(self.homography, self.sites) + self.bends
        warp = self
        for _ in range(rounds):
            warp = replace(warp, bends=warp.bends + points - warp(self.sites))
        return warp

    def cell_areas(self, sites: np.ndarray) -> np.ndarray:
        depth = sites @ self.homography[2, :2] + self.homography[2, 2]
        return np.abs(np.linalg.det(self.homography) / depth**3)

    def mesh(self, columns: range, rows: range) -> np.ndarray:
        """The corners of a block of cells, (rows + 1) × (columns + 1) × 2."""
        lines = (np.arange(span.start, span.stop + 1) - 0.5 for span in (columns, rows))
        return self(np.dstack(np.meshgrid(*lines)))


def _project(homography: np.ndarray, sites: np.ndarray) -> np.ndarray:
    return cv2.perspectiveTransform(sites[None], homography)[0]
