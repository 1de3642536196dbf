"""Where a Tango app shades its clues, the other marks are the player's."""

from collections.abc import Iterator

import numpy as np

from scanner.vision.cells.colours import colour_groups, grounds
from scanner.vision.seen import Cells, Marks

_FAINTEST = 2  # shading, as a distance in CIELAB
_MOST_TONES = 3  # plain, shaded, and an error's highlight


def shaded_cells(marks: Marks, straight: np.ndarray) -> Iterator[Cells]:
    """The cells of each tone that may be the clues': a few, none of them empty, and not just all suns or all moons."""
    if any(mark.by_hand for row in marks for mark in row):
        return
    symbols = np.array([[mark.symbol for mark in row] for row in marks])
    tones = colour_groups(grounds(straight), _MOST_TONES, _FAINTEST).argmax(axis=1).reshape(symbols.shape)
    for shaded in (tones == tone for tone in np.unique(tones)):
        is_few = 1 < shaded.sum() < min(np.sum(symbols != "."), shaded.size / 2)
        if is_few and "." not in symbols[shaded] and (shaded != (symbols == symbols[shaded][0])).any():
            yield frozenset((row, column) for row, column in np.argwhere(shaded).tolist())
