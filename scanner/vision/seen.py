"""What vision hands on. Importing this loads no heavy library."""

from dataclasses import dataclass, replace

from scanner.geometry import Mesh
from scanner.styles import Style

WALL_KINDS = (".", "same", "differ")


@dataclass(frozen=True)
class Mark:
    """One cell as the pixels show it. `chances` are those of 0, 1 and blank.

    A `hidden` cell is covered, glared out or outside the picture, and so doubtful too. `pen` tells two pens apart.
    """

    chances: tuple[float, float, float]
    by_hand: bool = False
    doubtful: bool = False
    hidden: bool = False
    pen: int = 0

    def __post_init__(self) -> None:
        object.__setattr__(self, "doubtful", self.doubtful or self.hidden)

    @property
    def symbol(self) -> str:
        return "01."[self.chances.index(max(self.chances))]


Cells = frozenset[tuple[int, int]]
Marks = tuple[tuple[Mark, ...], ...]


@dataclass(frozen=True)
class Wall:
    """The wall between two neighbouring cells, each (row, column). `chances` are those of no sign, = and ×."""

    cells: tuple[tuple[int, int], tuple[int, int]]
    chances: tuple[float, float, float]
    doubtful: bool = False

    @property
    def kind(self) -> str:
        return WALL_KINDS[self.chances.index(max(self.chances))]


@dataclass(frozen=True)
class SeenGrid:
    """A Binairo grid, upright. `mesh` holds its (rows + 1) × (columns + 1) lattice points in the page's frame."""

    mesh: Mesh
    style: Style
    marks: Marks
    walls: tuple[Wall, ...] = ()  # only those that carry a sign, or may
    mirrored: bool = False  # the picture is a mirror image; the marks lie as it shows them
    zero_shape: str | None = None  # "dash" or "dot", where that is how this solver writes 0
    size_unsure: bool = False  # it may be only part of the puzzle, or more than the puzzle
    open_sides: tuple[str, ...] = ()  # of the picture, where it may go on: top, right, bottom or left
    alternatives: tuple[Marks, ...] = ()  # whole readings that the pixels leave open, for the laws to choose from
    shadings: tuple[Cells, ...] = ()  # each a set of cells whose ground may set them off as the clues

    def with_entries(self, entries: Cells) -> "SeenGrid":
        """Where it is known by other means which marks are the player's."""
        marks = tuple(
            tuple(replace(mark, by_hand=(r, c) in entries) for c, mark in enumerate(row))
            for r, row in enumerate(self.marks)
        )
        return replace(self, marks=marks, alternatives=(), shadings=())

    @property
    def marked(self) -> Cells:
        return frozenset((r, c) for r, row in enumerate(self.rows) for c, symbol in enumerate(row) if symbol != ".")

    @property
    def rows(self) -> list[str]:
        """Each cell's likeliest symbol."""
        return ["".join(mark.symbol for mark in row) for row in self.marks]


@dataclass(frozen=True)
class OtherGrid:
    """A grid that is not Binairo, and a sentence on what it seems to be."""

    mesh: Mesh
    reason: str


@dataclass(frozen=True)
class Sighting:
    """All grids of a page in reading order. Without a Binairo grid, `trouble` gives the cause and what to try."""

    grids: tuple[SeenGrid, ...]
    others: tuple[OtherGrid, ...]
    trouble: str | None = None
    cut_short: bool = False  # the search gave up, so the page may hold more grids
