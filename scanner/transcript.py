"""A grid as it was read from a picture or a file, before the laws are asked."""

import re
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from typing import Any, Literal, Self

from scanner.geometry import Mesh, Point, corners_of
from scanner.puzzle.grid import BY_HAND, Cell, Grid, hand_rows
from scanner.puzzle.signs import Pair, Sign
from scanner.styles import Style

# How the clues of a grid without print were chosen: all its marks, those of one of two pens, or all for want of better.
Copied = Literal["one-pen", "two-pens", "pens-unclear"]
_DOUBTS = {"doubtful", "corrected", "hidden", "doubtful_walls", "corrected_walls", "outvoted"}
_ANSWER = re.compile(r"(^|· )(answer|solution|antwoord|oplossing|réponse|corrigé|antwort|(auf)?lösung)", re.IGNORECASE)


@dataclass(frozen=True, kw_only=True)
class Transcript:
    """A grid's marks, who made them, which may be misread, and where it lies. A typed grid has no `mesh`."""

    rows: tuple[str, ...]
    hand: tuple[str, ...]
    signs: tuple[Sign, ...] = ()
    doubtful: tuple[Cell, ...] = ()
    corrected: tuple[Cell, ...] = ()
    hidden: tuple[Cell, ...] = ()  # these are doubtful too
    doubtful_walls: tuple[Pair, ...] = ()  # whose sign, or lack of one, may be misread
    corrected_walls: tuple[Pair, ...] = ()  # these are doubtful too
    outvoted: tuple[Cell, ...] = ()  # read otherwise here, and taken as the other copies of the puzzle show them
    confirmed: frozenset[Cell | Pair] = frozenset()  # by the user or the original: no other copy has a say in these
    style: Style = "digits"
    caption: str | None = None
    page: int = 1
    number: int = 1
    mesh: Mesh | None = None
    picture_size: tuple[float, float] | None = None
    fingerprint: str | None = None  # of the page's pixels, to know the same picture again
    size_unsure: bool = False  # it may be only part of the puzzle, or more than the puzzle
    open_sides: tuple[str, ...] = ()  # of the picture, where it may go on
    mirrored: bool = False
    zero_shape: str | None = None
    copied: Copied | None = None
    # The clues can be told from the player's marks, by handwriting or because they were supplied.
    clues_known: bool = False

    @classmethod
    def of(cls, grid: Grid, entries: Collection[Cell] = (), **fields: Any) -> Self:
        """`entries` are the player's cells. Other sets of cells may come in any order."""
        for name in _DOUBTS & fields.keys():
            fields[name] = tuple(sorted(set(fields[name])))
        fields.update(rows=grid.rows, signs=grid.signs, hand=hand_rows(grid, grid.marks().keys() & entries))
        return cls(**fields)

    def vouched_for(self, places: Iterable[Cell | Pair]) -> Self:
        """With no doubt left about these cells and walls."""
        sure = set(places)
        kept = {name: set(getattr(self, name)) - sure for name in _DOUBTS}
        return self.amended(self.grid, self.entries, **kept)

    def amended(self, grid: Grid, entries: Collection[Cell], **changes: Any) -> Self:
        return self.of(grid, entries, **vars(self) | changes)

    @property
    def height(self) -> int:
        return len(self.rows)

    @property
    def width(self) -> int:
        return len(self.rows[0])

    @property
    def grid(self) -> Grid:
        """Every mark, printed or written, and the signs."""
        return Grid(self.rows, self.signs)

    @property
    def entries(self) -> tuple[Cell, ...]:
        """The cells that the player filled in."""
        return tuple((r, c) for r, row in enumerate(self.hand) for c, mark in enumerate(row) if mark == BY_HAND)

    @property
    def clues(self) -> Grid:
        """The printed marks alone."""
        return self.grid.without(self.entries)

    @property
    def unsure(self) -> tuple[Cell, ...]:
        """The doubtful and the corrected cells."""
        return tuple(sorted({*self.doubtful, *self.corrected}))

    @property
    def is_called_answer(self) -> bool:
        """Full, printed, and captioned as an answer. Without the caption it may be a pupil's screenshot."""
        return bool(self.mesh and _ANSWER.search(self.caption or "")) and self.clues.is_full

    @property
    def corners(self) -> tuple[Point, ...] | None:
        return corners_of(self.mesh) if self.mesh else None
