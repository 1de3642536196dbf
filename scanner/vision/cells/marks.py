"""The network's opinion as marks and signs, each with its doubt."""

from dataclasses import replace
from itertools import permutations

import numpy as np

from scanner.vision.cells.likeness import memberships
from scanner.vision.cells.network import SURE, Opinion
from scanner.vision.cells.vocabulary import Content, OnWall
from scanner.vision.seen import Mark, Marks, Wall

WRITTEN = Content.WRITTEN_0, Content.WRITTEN_1
PRINTED = Content.PRINTED_0, Content.PRINTED_1
_UNREADABLE = Content.HIDDEN, Content.FOREIGN, Content.MUDDLE, Content.RIM
_LEAST_CHANCE = 0.02  # of another reading, for the pixels to have left it open


def marks_of(opinion: Opinion, in_sight: np.ndarray) -> Marks:
    """What cannot be read is a doubtful blank, never a guess."""
    chances = _chances(opinion)
    by_hand = (chances.argmax(axis=2) < 2) & (opinion.chance_of(*WRITTEN) > opinion.chance_of(*PRINTED))
    sure = opinion.contents[..., [Content.EMPTY, *PRINTED, *WRITTEN]].max(axis=2) > SURE
    hidden = ~in_sight | (opinion.chance_of(Content.HIDDEN) > 0.5)
    pens = np.zeros(sure.shape, int)
    if by_hand.any():
        pens[by_hand] = memberships(opinion.pen_likeness[by_hand], most=2).argmax(axis=1)
    cells = zip(chances.tolist(), by_hand.tolist(), (~sure).tolist(), hidden.tolist(), pens.tolist(), strict=True)
    return tuple(tuple(Mark(tuple(three), *rest) for three, *rest in zip(*row, strict=True)) for row in cells)


def walls_of(opinion: Opinion) -> tuple[Wall, ...]:
    """The walls that carry a sign, or may. A grid without one sure sign has none."""
    walls = []
    for (down, across), chances in (((0, 1), opinion.walls_right), ((1, 0), opinion.walls_below)):
        for r, c in np.argwhere(chances[..., OnWall.NOTHING] <= SURE).tolist():
            nothing, same, differ, foreign = chances[r, c].tolist()
            doubtful = max(same, differ) <= SURE
            walls.append(Wall(((r, c), (r + down, c + across)), (nothing + foreign, same, differ), doubtful))
    likely = sum(wall.chances[0] < 0.5 for wall in walls)
    return tuple(walls) if likely > 1 or not all(wall.doubtful for wall in walls) else ()


def by_shading(marks: Marks, opinion: Opinion) -> Marks:
    """Where an app shades its clues, the other marks are the player's."""
    return tuple(
        tuple(
            replace(mark, by_hand=True) if unshaded > 0.5 and mark.symbol != "." else mark
            for mark, unshaded in zip(*row, strict=True)
        )
        for row in zip(marks, opinion.unshaded, strict=True)
    )


def by_colour(opinion: Opinion, in_sight: np.ndarray) -> list[Marks]:
    """Tiles sorted into groups of one colour, and read once for each group that may be the empty one, likeliest first.

    Which of two colours is the darker changes no answer, so the less likely way round is left out.
    """
    chances = _chances(opinion).reshape(-1, 3)
    groups = memberships(opinion.value_likeness.reshape(len(chances), -1), most=3)
    roles = groups.T @ chances / groups.sum(axis=0)[:, None]  # for each group, its chances of 0, 1 and blank
    ways = sorted(permutations(range(3), len(roles)), key=lambda way: -roles[range(len(roles)), way].prod())
    readings: dict[int | None, Marks] = {}
    for way in ways:
        empty = way.index(2) if 2 in way else None
        chance = 1 - roles[:, 2].max() if empty is None else roles[empty, 2]
        if empty not in readings and (chance > _LEAST_CHANCE or not readings):
            contents = np.zeros((len(chances), len(Content)))
            contents[:, [(*PRINTED, Content.EMPTY)[role] for role in way]] = groups
            contents[:, Content.MUDDLE] = 1 - groups.sum(axis=1)
            readings[empty] = marks_of(replace(opinion, contents=contents.reshape(*in_sight.shape, -1)), in_sight)
    return list(readings.values())


def _chances(opinion: Opinion) -> np.ndarray:
    """Of 0, 1 and blank."""
    groups = *zip(PRINTED, WRITTEN, strict=True), (Content.EMPTY, *_UNREADABLE)
    return np.dstack([opinion.chance_of(*group) for group in groups])
