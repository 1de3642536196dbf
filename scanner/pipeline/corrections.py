"""What the user knows better than the reader: single cells, and the puzzle's original clues."""

from collections.abc import Mapping, Sequence

from scanner.errors import NoPuzzleError, UsageError
from scanner.puzzle.grid import BLANK, OTHER, Cell, Grid, cell_name, cell_names
from scanner.puzzle.solver import find_solutions
from scanner.puzzle.symmetry import TURNS
from scanner.record import Record
from scanner.transcript import Transcript

# A cell's symbol, with h where the player wrote it or p where it is printed.
Corrections = Mapping[Cell, str]
_SPELLINGS = ("0", "1", ".", "0h", "1h", "0p", "1p")

# Past this share of plainly different clues it is another puzzle: unrelated ones differ in about half.
_MOST_MISREAD = 0.1


def with_corrections(read: Transcript, corrections: Corrections) -> Transcript:
    """Set the cells and clear their doubts.

    Where a correction does not say who made the mark, it keeps the reader's view. One that fills a cell that was
    read as blank is a clue, unless the page has handwriting and the puzzle needs no further clue: pencil is missed
    more often than print.
    """
    for cell, value in corrections.items():
        if value not in _SPELLINGS:
            raise UsageError(f"{value!r} is no correction for {cell_name(cell)}; use '0', '1' or '.' for a blank.")
        if not (0 <= cell[0] < read.height and 0 <= cell[1] < read.width):
            shape = f"{read.height}x{read.width}"
            raise UsageError(f"{cell_name(cell)} lies outside the {shape} grid; cells count from R1C1.")
    grid = read.grid.replace({cell: value[0] for cell, value in corrections.items()})
    hand = {cell for cell in read.entries if corrections.get(cell, "0")[-1] not in ("p", BLANK)}
    hand |= {cell for cell, value in corrections.items() if value.endswith("h")}
    added = {cell for cell, value in corrections.items() if value in OTHER and read.grid[cell] == BLANK}
    if hand and added:
        solutions = find_solutions(grid.without(hand | added))
        hand = hand | added if solutions and len(solutions) == 1 else hand - added
    return read.vouched_for(corrections).amended(grid, hand)


def with_clues(read: Transcript, originals: Sequence[Record]) -> Transcript | None:
    """Take the clues from the original that fits best; every other mark is the player's. None where none fits.

    A picture of X and O or of discs has no upright, so there the clues may be turned. Where the picture plainly shows
    something else than a clue, the clue wins and the cell counts as corrected. A clue that was hard to read in the
    original stays in doubt unless the grid shows it too.
    """
    grid, shape, pictured = read.grid, (read.height, read.width), read.mesh is not None
    turned = (original.transformed(turn) for original in originals for turn in (TURNS if pictured else TURNS[:1]))
    fitting = (original for original in turned if (original.clues.height, original.clues.width) == shape)
    best = min(fitting, key=lambda original: _misfit(grid, original.clues), default=None)
    if best is None:
        return None
    given = best.clues.marks()
    unconfirmed = [c for c in best.doubts if c in given and (grid[c] != given[c] or c in read.doubtful)]
    clashes = [cell for cell, value in given.items() if grid[cell] == OTHER[value] and cell not in read.doubtful]
    unseen = [cell for cell in given if grid[cell] == BLANK and cell not in read.doubtful] if pictured else []
    if len(clashes) + len(unseen) > max(1, _MOST_MISREAD * len(given)):
        return None
    if clashes and not pictured:
        raise NoPuzzleError(f"The grid differs from its clues at {cell_names(clashes)}; mend whichever is mistyped.")
    read = read.vouched_for(given)
    return read.amended(
        grid.replace(given),
        grid.marks().keys() - given.keys(),
        doubtful=(*read.doubtful, *unconfirmed),
        corrected=(*read.corrected, *clashes, *unseen),
        clues_known=True,
    )


def _misfit(grid: Grid, clues: Grid) -> tuple[float, int]:
    """The share of the clues that the grid does not show; among equals, more clues fit better."""
    given = clues.marks()
    return sum(grid[cell] != value for cell, value in given.items()) / max(1, len(given)), -len(given)
