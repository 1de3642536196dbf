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
_SUN, _SUN_RIM, _MOON = "#ffb31e", "#c4661f", "#2f6fd0"
_SIGN_ROOM, _SIGN_STROKE = 0.15, 0.036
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


class Stroke(NamedTuple):
    x: float
    y: float
    to_x: float
    to_y: float
    width: float
    colour: str


class Letter(NamedTuple):
    """Centred on x, standing on y."""

    x: float
    y: float
    text: str
    colour: str
    is_bold: bool


Shape = Box | Disc | Stroke | Letter


def require_scannable(grid: Grid) -> None:
    if min(grid.height, grid.width) < MIN_SIDE:
        raise OutputError(
            "too-small-to-draw",
            "A {height}x{width} grid is too small to scan again. Keep it in a text format.",
            height=grid.height,
            width=grid.width,
        )
    if not grid.marks():
        raise OutputError(
            "empty-to-draw", "An empty grid would not scan as a puzzle. Add clues, or keep it in a text format."
        )


def shapes(grid: Grid, style: Style, hand: Collection[Cell] = ()) -> Iterator[Shape]:
    """The marks, the lines and the signs. Marks in `hand` are lighter or smaller, and blue."""
    for row, column in grid.cells():
        if grid[row, column] != BLANK:
            yield from _mark(column + 0.5, row + 0.5, grid[row, column], style, (row, column) in hand)
    for stroke, colour, is_frame in ((_THIN, RULE, False), (_FRAME, INK, True)):
        for row in (0, grid.height) if is_frame else range(1, grid.height):
            yield Box(-stroke / 2, row - stroke / 2, grid.width + stroke, stroke, colour)
        for column in (0, grid.width) if is_frame else range(1, grid.width):
            yield Box(column - stroke / 2, -stroke / 2, stroke, grid.height + stroke, colour)
    for (first, second), kind in grid.signs:
        x, y = (first[1] + second[1] + 1) / 2, (first[0] + second[0] + 1) / 2
        yield Disc(x, y, _SIGN_ROOM, PAPER)
        for side in (-1, 1):
            left, right = (0.045, 0.045) if kind == "same" else (0.08, -0.08)
            reach = 0.095 if kind == "same" else 0.08
            yield Stroke(x - reach, y + side * left, x + reach, y + side * right, _SIGN_STROKE, INK)


def _mark(x: float, y: float, value: str, style: Style, by_hand: bool) -> Iterator[Shape]:
    colour = PEN if by_hand else INK
    if style == "discs":
        radius = 0.27 if by_hand else 0.34
        yield Disc(x, y, radius, colour)
        if value == "1":
            yield Disc(x, y, radius - 0.05, PAPER)
    elif style == "sun-moon":
        radius = 0.21 if by_hand else 0.29
        yield Disc(x, y, radius, _MOON if value == "0" else _SUN_RIM)
        if value == "0":
            yield Disc(x - 0.45 * radius, y - 0.35 * radius, 0.85 * radius, PAPER)
        else:
            yield Disc(x, y, radius - 0.04, _SUN)
    elif style == "squares":
        half = 0.36 if by_hand else 0.5
        yield Box(x - half, y - half, 2 * half, 2 * half, _TILES[value])
    else:
        yield Letter(x, y + BASELINE, symbols_of(style).character(value), colour, not by_hand)
