"""A puzzle in symbols that we have no name for: its marks fall into two shapes."""

from dataclasses import replace

import numpy as np

from scanner.vision.cells.network import Opinion, softmax
from scanner.vision.cells.vocabulary import LIKENESS_REACH, OTHER, PRINTED, WRITTEN, Content, Kind

_OF_THE_PAIR = 0.8  # the least share of the marks


def as_pair(opinion: Opinion) -> Opinion | None:
    """With the two shapes as 0 and 1. A printed 0 or 1 keeps its value; otherwise the first clue is a 0."""
    printed, written = (opinion.chance_of(*ours, other) for ours, other in zip((PRINTED, WRITTEN), OTHER, strict=True))
    is_marked = printed + written > 0.5
    if not (groups := _largest_groups(opinion.shape_likeness[is_marked])):
        return None
    as_one = opinion.chance_of(Content.PRINTED_1, Content.WRITTEN_1) - opinion.chance_of(
        Content.PRINTED_0, Content.WRITTEN_0
    )
    is_written = (written > printed)[is_marked]
    groups.sort(
        key=lambda group: (round(as_one[is_marked][group].mean()), min(group + is_written[group] * as_one.size))
    )
    middles = [opinion.shape_likeness[is_marked][group].mean(axis=0) for group in groups]
    distances = np.full((*printed.shape, 3), [np.inf, np.inf, 2 * LIKENESS_REACH])
    for value, middle in enumerate(middles):
        distances[..., value] = np.square(opinion.shape_likeness - middle).sum(axis=2)
    contents = opinion.contents.copy()
    for ours, other, chance in zip((PRINTED, WRITTEN), OTHER, (printed, written), strict=True):
        contents[..., [*ours, other]] = chance[..., None] * softmax(-distances)
    return replace(opinion, contents=contents, kind=np.eye(len(Kind))[Kind.SYMBOLS])


def _largest_groups(likenesses: np.ndarray) -> list[np.ndarray]:
    """The indices of the two commonest shapes, or of the only one. None, unless nearly all marks are among them."""
    lengths = np.square(likenesses).sum(axis=1)
    alike = lengths[:, None] + lengths - 2 * likenesses @ likenesses.T < LIKENESS_REACH
    groups: list[np.ndarray] = []
    while len(groups) < 2 and alike.any():
        groups.append(np.flatnonzero(alike[alike.sum(axis=1).argmax()]))
        alike[groups[-1]] = alike[:, groups[-1]] = False
    return groups if sum(map(len, groups)) >= _OF_THE_PAIR * len(likenesses) else []
