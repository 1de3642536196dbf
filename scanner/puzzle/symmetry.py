"""The sixteen operations that turn a puzzle into the same puzzle: eight of the square, with or without a swap."""

from dataclasses import dataclass

from scanner.errors import UsageError
from scanner.messages import say
from scanner.puzzle.grid import Cell, Grid

_SWAP = str.maketrans("01", "10")
_MOTIONS = {
    (False, False, False): say("motion-none", "unchanged"),
    (True, False, True): say("motion-left", "turned a quarter anticlockwise"),
    (True, True, False): say("motion-half", "turned a half"),
    (False, True, True): say("motion-right", "turned a quarter clockwise"),
    (True, False, False): say("motion-mirror", "mirrored left to right"),
    (False, True, False): say("motion-flip", "flipped top to bottom"),
    (False, False, True): say("motion-diagonal", "reflected in the main diagonal"),
    (True, True, True): say("motion-other-diagonal", "reflected in the other diagonal"),
}


@dataclass(frozen=True)
class Symmetry:
    """Mirror left to right, flip top to bottom, transpose, and swap 0 with 1: each or not, in that order."""

    mirror: bool = False
    flip: bool = False
    transpose: bool = False
    swap: bool = False

    @classmethod
    def of(
        cls, *, mirror: bool = False, flip: bool = False, transpose: bool = False, rotate: int = 0, swap: bool = False
    ) -> "Symmetry":
        """The one operation that does all these in order; `rotate` is in degrees clockwise."""
        if rotate % 90:
            raise UsageError(
                "turn-degrees", "A grid cannot be turned by {rotate} degrees; use 90, 180 or 270.", rotate=rotate
            )
        for _ in range(rotate // 90 % 4):  # a quarter turn flips and transposes; after a transpose, a flip mirrors
            mirror, flip, transpose = mirror ^ transpose, flip ^ (not transpose), not transpose
        return cls(mirror, flip, transpose, swap)

    @property
    def name(self) -> str:
        """Such as "turned a half, with the symbols swapped"."""
        motion = _MOTIONS[self.mirror, self.flip, self.transpose]
        if not self.swap:
            return motion
        if not (self.mirror or self.flip or self.transpose):
            return say("motion-swap", "with the symbols swapped")
        return say("motion-and-swap", "{motion}, with the symbols swapped", motion=motion)

    def apply(self, grid: Grid) -> Grid:
        rows = [row[::-1] if self.mirror else row for row in grid.rows]
        if self.flip:
            rows.reverse()
        if self.transpose:
            rows = ["".join(column) for column in zip(*rows, strict=True)]
        signs = [([self.move(cell, grid.height, grid.width) for cell in cells], kind) for cells, kind in grid.signs]
        return Grid([row.translate(_SWAP) if self.swap else row for row in rows], signs)

    def move(self, cell: Cell, height: int, width: int) -> Cell:
        """Where a cell of a grid of this size ends up."""
        row = height - 1 - cell[0] if self.flip else cell[0]
        column = width - 1 - cell[1] if self.mirror else cell[1]
        return (column, row) if self.transpose else (row, column)


SYMMETRIES = tuple(Symmetry(*motion, swap) for swap in (False, True) for motion in _MOTIONS)
TURNS = tuple(Symmetry.of(rotate=degrees) for degrees in (0, 90, 180, 270))


def images(grid: Grid) -> dict[Grid, Symmetry]:
    """The distinct copies of a grid, itself first, each with the first of SYMMETRIES that makes it."""
    found: dict[Grid, Symmetry] = {}
    for symmetry in SYMMETRIES:
        found.setdefault(symmetry.apply(grid), symmetry)
    return found


def canonical(grid: Grid) -> Grid:
    """The one copy that stands for them all: two grids are copies exactly when this is equal."""
    return min(images(grid), key=lambda image: (image.rows, image.signs))


def symmetry_between(source: Grid, copy: Grid) -> Symmetry | None:
    """The operation that turns `source` into `copy`, if there is one."""
    return images(source).get(copy)
