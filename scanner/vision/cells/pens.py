"""Tell two pens apart, from where the network places each written mark."""

import numpy as np

_APART = 1.0  # the least squared distance between the middles of two pens' marks
_CLEAN = 0.75  # the least share of the marks' spread that two pens explain; halving one pen's explains about 0.64
_FEWEST = 2  # marks of a pen


def pens_of(likenesses: np.ndarray) -> np.ndarray:
    """0 or 1 for each mark; all 0 unless they fall cleanly in two."""
    count, offsets = len(likenesses), likenesses - likenesses.mean(axis=0)
    places = offsets @ np.linalg.svd(offsets, full_matrices=False)[2][0]
    ordered, sizes = np.sort(places), np.arange(_FEWEST, count - _FEWEST + 1)
    if not len(sizes):
        return np.zeros(count, int)
    weights = sizes * (count - sizes) / count**2
    gaps = np.square(ordered.cumsum()[sizes - 1] / count / weights)
    best = (gaps * weights).argmax()
    is_split = gaps[best] > _APART and gaps[best] * weights[best] > _CLEAN * places.var()
    return (is_split & (places >= ordered[sizes[best]])).astype(int)
