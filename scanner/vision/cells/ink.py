"""How dark each mark is, and what that says about faint ones.

Seen alone, hard pencil and an erased or shown-through mark look alike. Beside the player's other marks they do not.
"""

from dataclasses import dataclass

import cv2
import numpy as np

from scanner.vision.crops import CROP, MARGIN

INSET = MARGIN + 3  # keeps the walls out
INNER = slice(INSET, CROP - INSET)

_WIDEST_INK = np.ones((21, 21), np.uint8)  # anything wider is a shadow or a tint
_PAPER_AND_DARKEST = slice(40, 250), slice(-20, None)  # ranks among the inner pixels

# Each runs from surely a ghost to surely a mark. Faint pencil has a depth of about 0.15, ballpoint 0.5.
_FAINTEST_WRITING = 0.1, 0.14  # the depth of the player's firmer marks
_SHARE_OF_FIRM = 0.3, 0.45  # one mark's depth against those
_DEPTH = 0.11, 0.16  # deep enough to count whatever the others are like


def densities(crops: np.ndarray) -> np.ndarray:
    """N × CROP × CROP × 3 RGB crops as log-ratios of the paper to each pixel, so that light and tints cancel."""
    paper = np.array([cv2.morphologyEx(cv2.blur(crop, (3, 3)), cv2.MORPH_CLOSE, _WIDEST_INK) for crop in crops])
    return np.log((paper + np.float32(10)) / (crops + np.float32(10)))


@dataclass(frozen=True, eq=False)
class Ink:
    """One value for each mark."""

    depth: np.ndarray  # the density of its darkest pixels
    hue: np.ndarray  # N × 3: each channel's density against that
    amount: np.ndarray  # log of how many pixels it fills

    @classmethod
    def of(cls, density: np.ndarray) -> "Ink":
        inner = density[:, INNER, INNER].reshape(len(density), -1, 3)
        grey = inner.mean(axis=2)
        ranks = np.argsort(grey, axis=1)[..., None]
        paper, darkest = (np.take_along_axis(inner, ranks[:, at], axis=1).mean(axis=1) for at in _PAPER_AND_DARKEST)
        channels = (darkest - paper).clip(0.01)
        depth = channels.mean(axis=1, keepdims=True)
        cover = ((grey - paper.mean(axis=1, keepdims=True)) / depth - 0.2).clip(0, 0.6)
        return cls(depth[:, 0], channels / depth, np.log(cover.sum(axis=1) + 1))


def discount_ghosts(
    crops: np.ndarray, chances: np.ndarray, certainty: np.ndarray, by_hand: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """A grid's chances of 0, 1 and blank, and their certainty, once each faint trace is set beside the real marks."""
    chances, certainty = chances.copy(), certainty.copy()
    marked = chances.argmax(axis=2) < 2
    unsure = certainty < 0.95
    depth = np.zeros(marked.shape)
    depth[marked | unsure] = Ink.of(densities(crops[marked | unsure])).depth
    if (marked & ~unsure).any():
        faintest = np.percentile(depth[marked & ~unsure], 10)
        stained = unsure & (depth < min(_SHARE_OF_FIRM[0] * faintest, _DEPTH[1]))  # by show-through, or just grain
        chances[stained], certainty[stained], marked[stained] = (0, 0, 1), 0.95, False
    if (written := marked & by_hand).any():
        solid = _solidity(depth[written])
        chances[written] = chances[written] * solid[:, None] + np.outer(1 - solid, (0, 0, 1))
        certainty[written] = np.maximum(certainty[written] * solid, 1 - solid)
    return chances, certainty


def _solidity(depths: np.ndarray) -> np.ndarray:
    """For handwritten marks, the probability that each is really there, rather than a ghost."""
    firm = float(np.percentile(depths, 75))
    is_writing = np.interp(firm, _FAINTEST_WRITING, (0, 1))
    return is_writing * np.maximum(np.interp(depths / firm, _SHARE_OF_FIRM, (0, 1)), np.interp(depths, _DEPTH, (0, 1)))
