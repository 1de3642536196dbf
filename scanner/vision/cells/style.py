"""Judge a grid's shapes together: which two symbols it is set in, and what each cell's shape is then worth."""

import numpy as np

from scanner.styles import Style
from scanner.vision.cells.network import Shape

Symbols = tuple[list[Shape], list[Shape]]  # the shapes that mean 0, and those that mean 1

_ALPHABETS: list[tuple[Style, Symbols]] = [
    ("digits", ([Shape.RING], [Shape.ONE])),
    ("xo", ([Shape.RING], [Shape.CROSS])),
    ("discs", ([Shape.DARK_DISC], [Shape.RING, Shape.LIGHT_DISC])),
    ("discs", ([Shape.RING], [Shape.LIGHT_DISC])),  # on a dark ground a black disc shows only its outline
]
EMPTY = [Shape.BLANK, Shape.DOT]  # some figures put a dot in every empty cell
_DISCS = [Shape.DARK_DISC, Shape.LIGHT_DISC]
_STRAY_WEIGHT = 0.1  # a shape foreign to the grid is this much less likely than the model, seeing one cell, thinks


def choose_style(shapes: np.ndarray) -> tuple[Style, Symbols]:
    """The alphabet whose two symbols both occur, and that leaves the fewest marks unexplained."""
    totals = shapes.sum(axis=(0, 1))

    def fit(alphabet: tuple[Style, Symbols]) -> float:
        zeros, ones = (totals[symbol].sum() for symbol in alphabet[1])
        return float(zeros + ones + 2 * min(zeros, ones) - 2 * strays(shapes, alphabet[1]).sum())

    cells, discs = totals.sum(), totals[_DISCS]
    if (
        totals[Shape.BLANK] < 0.03 * cells
        and discs.min() > 0.3 * discs.max() > 0.5
        and totals[Shape.RING] > 0.1 * cells
    ):
        return "discs", ([Shape.DARK_DISC], [Shape.LIGHT_DISC])  # and a ring is an empty place
    return max(_ALPHABETS, key=fit)


def strays(shapes: np.ndarray, symbols: Symbols) -> np.ndarray:
    """For each cell, the probability that it holds a shape foreign to the grid. A muddle can be in any grid."""
    native = [*symbols[0], *symbols[1], *empty_shapes(shapes, symbols), Shape.MUDDLE]
    return 1 - shapes[..., native].sum(axis=-1)


def empty_shapes(shapes: np.ndarray, symbols: Symbols) -> list[Shape]:
    """Where digits sit on balls, an empty cell is a bare ball; between solid discs it may be a ring."""
    if Shape.RING not in symbols[0] + symbols[1]:
        return [*EMPTY, Shape.RING]
    on_balls = Shape.LIGHT_DISC not in symbols[1] and shapes[..., _DISCS].sum() > 0.2 * shapes[..., EMPTY].sum() + 2
    return EMPTY + _DISCS if on_balls else EMPTY


def values(shapes: np.ndarray, symbols: Symbols) -> tuple[np.ndarray, np.ndarray]:
    """The chances of 0, 1 and blank (rows × columns × 3), and how sure each cell's likeliest is."""
    groups = (*symbols, empty_shapes(shapes, symbols))
    chances = np.stack([shapes[..., group].sum(axis=-1) for group in groups], axis=-1) + 1e-9
    muddle = shapes[..., Shape.MUDDLE]
    foreign = strays(shapes, symbols).clip(0)
    certainty = chances.max(axis=-1) / (chances.sum(axis=-1) + muddle + _STRAY_WEIGHT * foreign)
    chances[..., 2] += (muddle > 0.5) * muddle  # a scribble or candidates: no entry, rather than a guess
    return chances / chances.sum(axis=-1, keepdims=True), np.where(muddle > 0.5, 0, certainty)
