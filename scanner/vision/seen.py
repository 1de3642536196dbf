"""What vision takes in and hands on. Importing this loads no heavy library."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

if TYPE_CHECKING:
    import numpy as np

Style = Literal["digits", "xo", "discs", "squares"]
Point = tuple[float, float]
Mesh = tuple[tuple[Point, ...], ...]


@dataclass(frozen=True)
class Word:
    """A word of a PDF's text layer, boxed as (left, top, right, bottom) in the page's frame."""

    text: str
    box: tuple[float, float, float, float]


@dataclass(frozen=True, eq=False)
class Page:
    """One upright picture.

    `pixels` is height × width × 3, uint8, RGB, and may be reduced or rendered. `size` is the (width, height) of the
    frame that coordinates are reported in: full-size pixels after EXIF rotation, or points in a PDF.
    """

    pixels: np.ndarray
    size: tuple[float, float]
    number: int = 1
    words: tuple[Word, ...] = ()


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
