"""The network's opinion as marks and signs, each with its doubt."""

import numpy as np

from scanner.vision.cells.network import NOVEL, SURE, Opinion
from scanner.vision.cells.pens import pens_of
from scanner.vision.cells.vocabulary import OTHER, PRINTED, VALUES, WRITTEN, Content, OnWall
from scanner.vision.seen import Mark, Marks, Wall

LEGIBLE = Content.EMPTY, *PRINTED, *WRITTEN
_UNREADABLE = Content.HIDDEN, *OTHER, Content.MUDDLE, Content.RIM


def marks_of(opinion: Opinion, in_sight: np.ndarray) -> Marks:
    """What cannot be read is a doubtful blank, never a guess."""
    chances = symbol_chances(opinion)
    by_hand = (chances.argmax(axis=2) < 2) & (opinion.chance_of(*WRITTEN) > opinion.chance_of(*PRINTED))
    hidden = ~in_sight | (opinion.chance_of(Content.HIDDEN) > 0.5)
    sure = (opinion.contents[..., LEGIBLE].max(axis=2) > SURE) & (novelty(opinion) < NOVEL)
    pens = np.zeros(sure.shape, int)
    if by_hand.any():
        pens[by_hand] = pens_of(opinion.pen_likeness[by_hand])
    cells = zip(chances.tolist(), by_hand.tolist(), (~sure).tolist(), hidden.tolist(), pens.tolist(), strict=True)
    return tuple(tuple(Mark(tuple(three), *rest) for three, *rest in zip(*row, strict=True)) for row in cells)


def novelty(opinion: Opinion) -> np.ndarray:
    """A second witness: how far each mark's shape lies from the grid's other marks that were read as the same."""
    distances, read = np.zeros(opinion.contents.shape[:2]), opinion.contents.argmax(axis=2)
    for alike in (read == content for content in (*PRINTED, *WRITTEN)):
        if len(shapes := opinion.shape_likeness[alike]):
            distances[alike] = np.square(shapes - np.median(shapes, axis=0)).sum(axis=1)
    return distances


def walls_of(opinion: Opinion) -> tuple[Wall, ...]:
    """The walls that carry a sign, or may. A grid with neither a sure sign nor two likely ones has none."""
    walls = []
    for (down, across), chances in {(0, 1): opinion.walls_right, (1, 0): opinion.walls_below}.items():
        for r, c in np.argwhere(chances[..., OnWall.NOTHING] <= SURE).tolist():
            nothing, same, differ, foreign = chances[r, c].tolist()
            doubtful = max(same, differ) <= SURE
            walls.append(Wall(((r, c), (r + down, c + across)), (nothing + foreign, same, differ), doubtful))
    likely = sum(wall.chances[0] < 0.5 for wall in walls)
    return tuple(walls) if likely > 1 or not all(wall.doubtful for wall in walls) else ()


def symbol_chances(opinion: Opinion) -> np.ndarray:
    """Of 0, 1 and blank."""
    groups = *VALUES, (Content.EMPTY, *_UNREADABLE)
    return np.dstack([opinion.chance_of(*group) for group in groups])
