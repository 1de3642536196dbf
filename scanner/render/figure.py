"""A clean grid as a list of shapes, which the PNG, SVG and PDF painters all draw alike.

Lengths are in cells, from the grid's top left corner, with y downwards.
"""

from collections.abc import Collection, Iterator
from typing import NamedTuple

from scanner.errors import OutputError
from scanner.limits import MIN_SIDE
from scanner.puzzle.grid import BLANK, Cell, Grid
from scanner.puzzle.symbols import symbols_of
from scanner.styles import Style

INK, PAPER, PEN, RULE = "#111111", "#ffffff", "#1746b8", "#555555"
_TILES = {"0": "#1f5fa8", "1": "#f2b632"}  # apart in lightness, so that they survive grey print and colour blindness
_THIN, _FRAME = 0.025, 0.06
LETTER_SIZE = 0.62
BASELINE = 0.365 * LETTER_SIZE  # half the height of a capital, below the cell's centre


class Box(NamedTuple):
    left: float
    top: float
    width: float
    height: float
    colour: str


class Disc(NamedTuple):
    x: float
    y: float
    radius: float
    colour: str


class Letter(NamedTuple):
    """Centred on x, standing on y."""

    x: float
    y: float
    text: str
    colour: str
    is_bold: bool


Shape = Box | Disc | Letter


def require_scannable(grid: Grid) -> None:
    if min(grid.height, grid.width) < MIN_SIDE:
        raise OutputError(f"A {grid.height}x{grid.width} grid is too small to scan again. Keep it in a text format.")
    if not str(grid).strip(".\n"):
        raise OutputError("An empty grid would not scan as a puzzle. Add clues, or keep it in a text format.")


def shapes(grid: Grid, style: Style, hand: Collection[Cell] = ()) -> Iterator[Shape]:
    """The marks and then the lines. Marks in `hand` are lighter or smaller, and blue."""
    for row, column in grid.cells():
        if grid[row, column] != BLANK:
            yield from _mark(column + 0.5, row + 0.5, grid[row, column], style, (row, column) in hand)
    for stroke, colour, is_frame in ((_THIN, RULE, False), (_FRAME, INK, True)):
        for row in (0, grid.height) if is_frame else range(1, grid.height):
            yield Box(-stroke / 2, row - stroke / 2, grid.width + stroke, stroke, colour)
        for column in (0, grid.width) if is_frame else range(1, grid.width):
            yield Box(column - stroke / 2, -stroke / 2, stroke, grid.height + stroke, colour)


def _mark(x: float, y: float, value: str, style: Style, by_hand: bool) -> Iterator[Shape]:
    colour = PEN if by_hand else INK
    if style == "discs":
        radius = 0.27 if by_hand else 0.34
        yield Disc(x, y, radius, colour)
        if value == "1":
            yield Disc(x, y, radius - 0.05, PAPER)
    elif style == "squares":
        half = 0.36 if by_hand else 0.5
        yield Box(x - half, y - half, 2 * half, 2 * half, _TILES[value])
    else:
        yield Letter(x, y + BASELINE, symbols_of(style).character(value), colour, not by_hand)
