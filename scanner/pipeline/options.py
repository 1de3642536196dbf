"""All that a user may say about a scan. One of these travels with the input from stage to stage."""

from collections.abc import Callable, Container, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from scanner.errors import UsageError
from scanner.geometry import Point
from scanner.inputs.page import Page
from scanner.limits import FARTHEST_PIXEL, MAX_PAGES, MAX_SIDE
from scanner.pipeline.corrections import Corrections
from scanner.puzzle.rules import USUAL, Rules
from scanner.record import Record


@dataclass(frozen=True, kw_only=True)
class ScanOptions:
    """Refuses what can be right for no input. `originals` are the puzzles to take the clues from."""

    size: tuple[int, int] | None = None
    corners: Sequence[Point] | None = None
    corrections: Corrections = field(default_factory=dict)
    pages: Container[int] | None = None
    puzzle: int | None = None
    prefer_handwritten: bool = False
    originals: Sequence[Record] | None = None
    rules: Rules = USUAL
    debug: Path | None = None
    ocr: bool = False
    max_pages: int = MAX_PAGES
    on_page: Callable[[Page], None] | None = None
    on_grid: Callable[[int], None] | None = None

    def __post_init__(self) -> None:
        if self.puzzle is not None and self.puzzle < 1:
            raise UsageError("puzzle-number", "Puzzles are numbered from 1.")
        if self.size is not None and not (len(self.size) == 2 and all(2 <= side <= MAX_SIDE for side in self.size)):
            raise UsageError("size-range", "The size is rows by columns, each from 2 to {max_side}.", max_side=MAX_SIDE)
        if self.corners is not None and not _is_quadrilateral(self.corners):
            raise UsageError(
                "corners-order", "The corners do not go round a grid; give four points, clockwise from its top left."
            )


def _is_quadrilateral(corners: Sequence[Point]) -> bool:
    """Whether four points turn the same way at each corner."""
    if len(corners) != 4 or not all(
        len(point) == 2 and all(abs(at) < FARTHEST_PIXEL for at in point) for point in corners
    ):
        return False
    points = [complex(*point) for point in corners]
    turns = [((points[i - 1] - points[i - 2]).conjugate() * (points[i] - points[i - 1])).imag for i in range(4)]
    return min(turns) > 0 or max(turns) < 0
