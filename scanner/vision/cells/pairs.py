"""A puzzle in symbols that we have no name for: its marks fall into two shapes."""

from dataclasses import replace

import numpy as np

from scanner.vision.cells.network import Opinion, softmax
from scanner.vision.cells.vocabulary import LIKENESS_REACH, OTHER, PRINTED, VALUES, WRITTEN, Kind

_OF_THE_PAIR = 0.8  # the least share of the marks
_OURS = 0.3  # the chance from which a shape is taken for a symbol that we know


def as_pair(opinion: Opinion) -> Opinion | None:
    """With the two shapes as 0 and 1. One that is a symbol of ours keeps its value; otherwise the first clue is a 0."""
    printed, written = (opinion.chance_of(*ours, other) for ours, other in zip((PRINTED, WRITTEN), OTHER, strict=True))
    marks = np.concatenate([np.flatnonzero(kind > 0.5) for kind in (printed, written)])  # the clues first
    contents, shapes = (array.reshape(printed.size, -1) for array in (opinion.contents, opinion.shape_likeness))
    if not (groups := [marks[group] for group in _largest_groups(shapes[marks])]):
        return None
    zeros, ones = (np.array([contents[group][:, value].sum(axis=1).mean() for group in groups]) for value in VALUES)
    is_swapped = np.dot(ones - zeros, (1, -1)[: len(groups)]) > _OURS
    distances = np.full((printed.size, 3), [np.inf, np.inf, 2 * LIKENESS_REACH])
    for index, group in enumerate(groups):
        distances[:, index ^ is_swapped] = np.square(shapes - shapes[group].mean(axis=0)).sum(axis=1)
    sorted_out, shares = opinion.contents.copy(), softmax(-distances).reshape(*printed.shape, 3)
    for ours, other, chance in zip((PRINTED, WRITTEN), OTHER, (printed, written), strict=True):
        sorted_out[..., [*ours, other]] = chance[..., None] * shares
    is_strange = opinion.kind.argmax() == Kind.LETTERED or (zeros + ones).min() < _OURS
    return replace(opinion, contents=sorted_out, kind=np.eye(len(Kind))[Kind.SYMBOLS] if is_strange else opinion.kind)


def _largest_groups(likenesses: np.ndarray) -> list[np.ndarray]:
    """The marks of the two commonest shapes, as they first come. None, unless nearly all marks are among them."""
    lengths = np.square(likenesses).sum(axis=1)
    alike = lengths[:, None] + lengths - 2 * likenesses @ likenesses.T < LIKENESS_REACH
    groups: list[np.ndarray] = []
    while len(groups) < 2 and alike.any():
        groups.append(np.flatnonzero(alike[alike.sum(axis=1).argmax()]))
        alike[groups[-1]] = alike[:, groups[-1]] = False
    return sorted(groups, key=min) if sum(map(len, groups)) >= _OF_THE_PAIR * len(likenesses) else []
