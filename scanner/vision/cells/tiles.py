"""Where the network is unsure of a board of tiles, their colours sort them, and the laws say which is the empty one."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import permutations

import numpy as np

from scanner.vision.cells.colours import colour_groups, faces
from scanner.vision.cells.marks import symbol_chances
from scanner.vision.cells.network import SURE, Opinion
from scanner.vision.cells.vocabulary import PRINTED, Content

_LEAST_CHANCE = 0.02  # of another reading, for the pixels to have left it open
_ANOTHER_COLOUR = 12  # the least distance in CIELAB between colours that mean different things


def by_colour(opinion: Opinion, straight: np.ndarray) -> Iterator[Opinion]:
    """One opinion for each colour that may be the empty one, the likeliest first.

    Which of two colours is the darker changes no answer, so the less likely way round is left out.
    """
    chances = symbol_chances(opinion).reshape(-1, 3)
    groups = colour_groups(faces(straight), 3 if chances[:, 2].sum() > 0.5 else 2, _ANOTHER_COLOUR)
    roles = groups.T @ chances / groups.sum(axis=0)[:, None]  # for each group, its chances of 0, 1 and blank
    # A tile that the network is sure is unlike the rest of its group stays in doubt.
    groups[(chances.max(axis=1) > SURE) & (np.sum(groups @ roles * chances, axis=1) < 1 - SURE)] *= 0.7
    tried: set[int | None] = set()
    for way in sorted(permutations(range(3), len(roles)), key=lambda way: -roles[range(len(roles)), way].prod()):
        empty = way.index(2) if 2 in way else None
        chance = 1 - roles[:, 2].max() if empty is None else roles[empty, 2]
        if empty not in tried and (chance > _LEAST_CHANCE or not tried):
            tried.add(empty)
            contents = np.zeros((len(chances), len(Content)))
            contents[:, [(*PRINTED, Content.EMPTY)[role] for role in way]] = groups
            contents[:, Content.MUDDLE] = 1 - groups.sum(axis=1)
            yield replace(opinion, contents=contents.reshape(opinion.contents.shape))
