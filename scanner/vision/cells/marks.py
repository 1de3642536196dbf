"""The network's opinion as marks and signs, each with its doubt."""

from dataclasses import replace

import numpy as np

from scanner.vision.cells.network import SURE, Opinion
from scanner.vision.cells.pens import pens_of
from scanner.vision.cells.vocabulary import Content, OnWall
from scanner.vision.seen import Mark, Marks, Wall

WRITTEN = Content.WRITTEN_0, Content.WRITTEN_1
PRINTED = Content.PRINTED_0, Content.PRINTED_1
_UNREADABLE = Content.HIDDEN, Content.FOREIGN, Content.MUDDLE, Content.RIM
_MOST_CAUTION = 10
_FOREIGN_ODDS = 0.3  # solvers write a 7 in a Binairo far less often than training shows one


def marks_of(opinion: Opinion, in_sight: np.ndarray) -> Marks:
    """What cannot be read is a doubtful blank, never a guess."""
    chances = symbol_chances(opinion)
    by_hand = (chances.argmax(axis=2) < 2) & (opinion.chance_of(*WRITTEN) > opinion.chance_of(*PRINTED))
    hidden = ~in_sight | (opinion.chance_of(Content.HIDDEN) > 0.5)
    likeliest = opinion.contents[..., [Content.EMPTY, *PRINTED, *WRITTEN]].max(axis=2)
    confidence = likeliest / (1 - (1 - _FOREIGN_ODDS) * opinion.chance_of(Content.FOREIGN))
    sure = confidence > _bar(confidence)
    pens = np.zeros(sure.shape, int)
    if by_hand.any():
        pens[by_hand] = pens_of(opinion.pen_likeness[by_hand])
    cells = zip(chances.tolist(), by_hand.tolist(), (~sure).tolist(), hidden.tolist(), pens.tolist(), strict=True)
    return tuple(tuple(Mark(tuple(three), *rest) for three, *rest in zip(*row, strict=True)) for row in cells)


def _bar(confidence: np.ndarray) -> float:
    """Errors come in clusters, so each cell or wall on which the network wavers raises the bar for the others."""
    wavering = int(np.sum((confidence > 1 - SURE) & (confidence <= SURE)))
    return 1 - (1 - SURE) / min(1 + wavering, _MOST_CAUTION)


def with_one_symbol(opinion: Opinion) -> Opinion:
    """A Tango's clues may all be alike. Which symbol to call them is then no doubt: it changes no answer."""
    printed = opinion.chance_of(*PRINTED)
    ones = opinion.contents[printed > 0.5, Content.PRINTED_1] / printed[printed > 0.5]
    if len(ones) < 2 or np.ptp(ones) > 2 * (1 - SURE) or ones.min() < 0.5 < ones.max():
        return opinion
    contents = opinion.contents.copy()
    contents[..., PRINTED] = printed[..., None] * np.eye(2)[round(ones.mean())]
    return replace(opinion, contents=contents)


def walls_of(opinion: Opinion) -> tuple[Wall, ...]:
    """The walls that carry a sign, or may. A grid with neither a sure sign nor two likely ones has none."""
    walls, directions = [], {(0, 1): opinion.walls_right, (1, 0): opinion.walls_below}
    bar = _bar(np.concatenate([chances.max(axis=2).ravel() for chances in directions.values()]))
    for (down, across), chances in directions.items():
        for r, c in np.argwhere(chances[..., OnWall.NOTHING] <= bar).tolist():
            nothing, same, differ, foreign = chances[r, c].tolist()
            doubtful = max(same, differ) <= bar
            walls.append(Wall(((r, c), (r + down, c + across)), (nothing + foreign, same, differ), doubtful))
    likely = sum(wall.chances[0] < 0.5 for wall in walls)
    return tuple(walls) if likely > 1 or not all(wall.doubtful for wall in walls) else ()


def symbol_chances(opinion: Opinion) -> np.ndarray:
    """Of 0, 1 and blank."""
    groups = *zip(PRINTED, WRITTEN, strict=True), (Content.EMPTY, *_UNREADABLE)
    return np.dstack([opinion.chance_of(*group) for group in groups])
