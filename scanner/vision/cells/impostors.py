"""Grids that are not Binairo, and what to tell the user that they seem to be."""

import numpy as np

from scanner.vision.cells.network import Cells, Shape
from scanner.vision.cells.tiles import dark_cells

TANGO = "It has = or × signs between its cells: it looks like Tango, whose rules differ from Binairo's."


def has_signs(cells: Cells) -> bool:
    """A sign sits on a wall, so the cells on both sides must see it."""
    walls = np.r_[
        np.minimum(cells.signs[1:], cells.signs[:-1]).flat, np.minimum(cells.signs[:, 1:], cells.signs[:, :-1]).flat
    ]
    return bool(np.sum(walls > 0.9) >= 2)


def describe(shapes: np.ndarray, colours: np.ndarray) -> str:
    """A sentence on a grid that neither reader accepts."""
    size = shapes.shape[:2]
    other = shapes[..., Shape.OTHER].mean()
    dark = dark_cells(colours)
    # Dark cells with writing in them are in shadow.
    if 0.06 < dark.mean() < 0.4 and min(size) > 4 and np.average(shapes[..., Shape.OTHER], weights=dark) < 0.15:
        return "It has black squares but no second symbol: it looks like a crossword."
    if other > 0.05 and size == (9, 9):
        return "Its cells hold digits other than 0 and 1: it looks like a sudoku."
    if other > 0.4 and size[1] == 7 and size[0] <= 7:
        return "It has seven columns of numbers: it looks like a calendar."
    if other > 0.03:
        return "Its cells hold symbols that Binairo does not use: it looks like a table or another kind of puzzle."
    if shapes[..., Shape.BLANK].mean() > 0.9:
        return "Its cells hold next to nothing: it looks like an empty table."
    return "Its cells do not hold Binairo's two symbols: it looks like a table or a pattern."
