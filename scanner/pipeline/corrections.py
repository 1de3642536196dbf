"""What the user knows better than the reader: single cells, and the puzzle's original clues."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from scanner.errors import NoPuzzleError, UsageError
from scanner.formats.record import Record
from scanner.puzzle.grid import BLANK, OTHER, Cell, Grid, cell_name, cell_names
from scanner.puzzle.solver import find_solutions
from scanner.puzzle.symmetry import TURNS

# A cell's symbol, with h where the player wrote it or p where it is printed.
Corrections = Mapping[Cell, str]
_SPELLINGS = ("0", "1", ".", "0h", "1h", "0p", "1p")

# Past this share of plainly different clues it is another puzzle: unrelated ones differ in about half.
_MOST_MISREAD = 0.1


@dataclass(frozen=True)
class Marks:
    """A grid before it is judged."""

    grid: Grid
    hand: frozenset[Cell] = frozenset()
    doubtful: frozenset[Cell] = frozenset()
    corrected: frozenset[Cell] = frozenset()


def symbols_in(corrections: Corrections, height: int, width: int) -> dict[Cell, str]:
    """The corrections' symbols alone, once they are seen to fit a grid of this size."""
    for cell, value in corrections.items():
        if value not in _SPELLINGS:
            raise UsageError(f"{value!r} is no correction for {cell_name(cell)}; use '0', '1' or '.' for a blank.")
        if not (0 <= cell[0] < height and 0 <= cell[1] < width):
            raise UsageError(f"{cell_name(cell)} lies outside the {height}x{width} grid; cells count from R1C1.")
    return {cell: value[0] for cell, value in corrections.items()}


def with_corrections(marks: Marks, corrections: Corrections, before: Grid) -> Marks:
    """Set the cells and clear their doubts.

    Where a correction does not say who made the mark, it keeps the reader's view. One that fills a cell that was
    blank `before` is a clue, unless the page has handwriting and the puzzle needs no further clue: pencil is missed
    more often than print.
    """
    grid = marks.grid.replace(symbols_in(corrections, marks.grid.height, marks.grid.width))
    hand = {cell for cell in marks.hand if corrections.get(cell, "0")[-1] not in ("p", BLANK)}
    hand |= {cell for cell, value in corrections.items() if value.endswith("h")}
    added = {cell for cell, value in corrections.items() if value in OTHER and before[cell] == BLANK}
    if hand and added:
        solutions = find_solutions(grid.without(hand | added))
        hand = hand | added if solutions and len(solutions) == 1 else hand - added
    return Marks(grid, frozenset(hand), marks.doubtful.difference(corrections), marks.corrected.difference(corrections))


def with_clues(marks: Marks, originals: Sequence[Record], *, pictured: bool) -> Marks | None:
    """Take the clues from the original that fits best; every other mark is the player's. None where none fits.

    A picture of X and O or of discs has no upright, so there the clues may be turned. Where the picture plainly shows
    something else than a clue, the clue wins and the cell counts as corrected. A clue that was hard to read in the
    original stays in doubt unless the grid shows it too.
    """
    shape = marks.grid.height, marks.grid.width
    turned = (original.transformed(turn) for original in originals for turn in (TURNS if pictured else TURNS[:1]))
    fitting = (original for original in turned if (original.clues.height, original.clues.width) == shape)
    best = min(fitting, key=lambda original: _misfit(marks.grid, original.clues), default=None)
    if best is None:
        return None
    given = best.clues.marks()
    unconfirmed = [c for c in best.doubts if c in given and (marks.grid[c] != given[c] or c in marks.doubtful)]
    clashes = [cell for cell, value in given.items() if marks.grid[cell] == OTHER[value] and cell not in marks.doubtful]
    unseen = [cell for cell in given if marks.grid[cell] == BLANK and cell not in marks.doubtful] if pictured else []
    if len(clashes) + len(unseen) > max(1, _MOST_MISREAD * len(given)):
        return None
    if clashes and not pictured:
        raise NoPuzzleError(f"The grid differs from its clues at {cell_names(clashes)}; mend whichever is mistyped.")
    return replace(
        marks,
        grid=marks.grid.replace(given),
        hand=frozenset(marks.grid.marks().keys() - given.keys()),
        doubtful=marks.doubtful.difference(given).union(unconfirmed),
        corrected=marks.corrected.difference(given).union(clashes, unseen),
    )


def _misfit(grid: Grid, clues: Grid) -> tuple[float, int]:
    """The share of the clues that the grid does not show; among equals, more clues fit better."""
    given = clues.marks()
    return sum(grid[cell] != value for cell, value in given.items()) / max(1, len(given)), -len(given)
