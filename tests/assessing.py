from PIL import Image, ImageDraw

from scanner.model import Reading
from scanner.pipeline.assessment import assess
from scanner.puzzle.doubts import Doubt, doubts_at
from scanner.puzzle.rules import USUAL
from scanner.vision.seen import Mark, SeenGrid


def reading(grid, hand=(), *, doubtful=(), doubtful_walls=(), corrected=(), hidden=(), size_unsure=False, **facts):
    doubts = doubts_at(unclear=[*doubtful, *doubtful_walls], corrected=corrected, hidden=hidden)
    return Reading.of(grid, hand, doubts + [Doubt("size")] * size_unsure, **facts)


def assessed(grid, hand=(), rules=USUAL, **facts):
    return assess(reading(grid, hand, **facts), rules)


def mark(symbol, second=None, chance=0.0, **flags):
    return Mark(tuple(1 - chance if s == symbol else chance * (s == second) for s in "01."), **flags)


def seen_grid(grid, special=None, *, by_hand=False, style="digits", **fields):
    """The grid as a sure reader sees it, in cells of 60 pixels, but for the `special` marks."""
    marks = {cell: mark(grid[cell], by_hand=by_hand) for cell in grid.cells()} | (special or {})
    rows = tuple(tuple(marks[r, c] for c in range(grid.width)) for r in range(grid.height))
    mesh = tuple(tuple((60.0 * c + 60, 60.0 * r + 60) for c in range(grid.width + 1)) for r in range(grid.height + 1))
    return SeenGrid(fields.pop("mesh", mesh), style, rows, **fields)


def in_two_shapes(grid):
    """A picture that fits `seen_grid`, with a red triangle for 0 and a blue pentagon for 1."""
    picture = Image.new("RGB", (600, 600), "ivory")
    pen = ImageDraw.Draw(picture)
    for row, column in grid.cells():
        x, y = 60 * column + 90, 60 * row + 90
        pen.rectangle((x - 30, y - 30, x + 30, y + 30), outline="black")
        if grid[row, column] != ".":
            sides, colour = (3, "red") if grid[row, column] == "0" else (5, "blue")
            pen.regular_polygon((x, y, 21), sides, fill=colour)
    return picture
