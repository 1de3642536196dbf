"""What vision hands on. Importing this loads no heavy library."""

from dataclasses import dataclass

from scanner.geometry import Mesh
from scanner.styles import Style


@dataclass(frozen=True)
class Mark:
    """One cell as the pixels show it. `chances` are those of 0, 1 and blank."""

    chances: tuple[float, float, float]
    by_hand: bool = False
    doubtful: bool = False

    @property
    def symbol(self) -> str:
        return "01."[self.chances.index(max(self.chances))]


@dataclass(frozen=True)
class SeenGrid:
    """A Binairo grid, upright. `mesh` holds its (rows + 1) × (columns + 1) lattice points in the page's frame."""

    mesh: Mesh
    style: Style
    marks: tuple[tuple[Mark, ...], ...]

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
