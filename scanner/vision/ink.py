"""How dark each mark is, and what that says about faint ones.

Seen alone, hard pencil and an erased or shown-through mark look alike. Beside the player's other marks they do not.
"""

from dataclasses import dataclass

import numpy as np

from scanner.vision.crops import CROP, MARGIN

INSET = MARGIN + 3  # keeps the walls out
INNER = slice(INSET, CROP - INSET)

_GHOST, _SOLID = 0.3, 0.45  # a mark's depth against that of the player's firmer marks
_FAINTEST_PENCIL = 0.13  # the depth of firm marks in the faintest writing that people can still read back


@dataclass(frozen=True, eq=False)
class Ink:
    """For each mark. Densities are log-ratios to the cell's own paper, so the light cancels."""

    depth: np.ndarray  # the density of its darkest pixels
    hue: np.ndarray  # N × 3: each channel's density against that
    amount: np.ndarray  # log of how many pixels it would fill at that depth

    @classmethod
    def of(cls, crops: np.ndarray) -> "Ink":
        """From N × CROP × CROP × 3 RGB crops."""
        inner = np.log(crops[:, INNER, INNER].reshape(len(crops), -1, 3).astype(np.float32) + 10)
        lightness = inner.mean(axis=2)
        ranks = np.argsort(lightness, axis=1)[..., None]
        darkest, paper = (
            np.take_along_axis(inner, ranks[:, at], axis=1).mean(axis=1) for at in (slice(20), slice(-250, -40))
        )
        density = (paper - darkest).clip(0.01)
        depth = density.mean(axis=1, keepdims=True)
        cover = ((paper.mean(axis=1, keepdims=True) - lightness) / depth - 0.2).clip(0, 0.6)
        return cls(depth[:, 0], density / depth, np.log(cover.sum(axis=1) + 1))


def solidity(depths: np.ndarray) -> np.ndarray:
    """For handwritten marks, the probability that each is really there, rather than a ghost."""
    firm = max(float(np.percentile(depths, 75)), _FAINTEST_PENCIL)
    is_writing = np.interp(np.percentile(depths, 75), (0.7 * _FAINTEST_PENCIL, _FAINTEST_PENCIL), (0, 1))
    return is_writing * np.interp(depths / firm, (_GHOST, _SOLID), (0, 1))
