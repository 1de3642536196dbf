"""What the user knows better than the reader: single cells and signs, and the puzzle's original clues."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from scanner.errors import NoPuzzleError, UsageError
from scanner.model import Reading
from scanner.puzzle.doubts import doubts_at
from scanner.puzzle.grid import BLANK, OTHER, Cell, Grid, cell_name, cells_in_words
from scanner.puzzle.signs import Pair, checked_pair, pairs_of
from scanner.puzzle.solver import find_solutions
from scanner.puzzle.symmetry import TURNS
from scanner.record import Record

# A cell's symbol, with h where the player wrote it or p where it is printed.
# For a wall, named by its two cells: "same", "differ" or "." for no sign.
Corrections = Mapping[Any, str]
_SPELLINGS = ("0", "1", ".", "0h", "1h", "0p", "1p")

# Past this share of plainly different clues it is another puzzle: unrelated ones differ in about half.
_MOST_MISREAD = 0.1


def is_wall(place: Cell | Pair) -> bool:
    return isinstance(place[0], tuple)


def changed(grid: Grid, changes: Corrections) -> Grid:
    """With these cells set to a symbol or a blank, and these walls to a kind of sign or a blank."""
    kinds = {**dict(grid.signs), **{place: kind for place, kind in changes.items() if is_wall(place)}}
    grid = grid.replace({place: symbol for place, symbol in changes.items() if not is_wall(place)})
    return grid.with_signs([sign for sign in kinds.items() if sign[1] != BLANK])


def with_corrections(read: Reading, corrections: Corrections) -> Reading:
    """Set the cells and clear their doubts.

    Where a correction does not say who made the mark, it keeps the reader's view. One that fills a cell that was
    read as blank is a clue, unless the page has handwriting and the puzzle needs no further clue: pencil is missed
    more often than print.
    """
    walls = {
        checked_pair(place, read.height, read.width): kind for place, kind in corrections.items() if is_wall(place)
    }
    corrections = {place: value for place, value in corrections.items() if not is_wall(place)}
    for cell, value in corrections.items():
        if value not in _SPELLINGS:
            raise UsageError(
                "correction-unknown",
                "{value!r} is not a correction for {cell}; use '0', '1' or '.' for a blank.",
                value=value,
                cell=cell_name(cell),
            )
        if not (0 <= cell[0] < read.height and 0 <= cell[1] < read.width):
            raise UsageError(
                "correction-outside",
                "{cell} lies outside the {shape} grid; cells count from R1C1.",
                cell=cell_name(cell),
                shape=read.grid.size_name,
            )
    grid = changed(read.grid, {cell: value[0] for cell, value in corrections.items()} | walls)
    hand = {cell for cell in read.entries if corrections.get(cell, "0")[-1] not in ("p", BLANK)}
    hand |= {cell for cell, value in corrections.items() if value.endswith("h")}
    added = {cell for cell, value in corrections.items() if value in OTHER and read.grid[cell] == BLANK}
    if hand and added:
        solutions = find_solutions(grid.without(hand | added))
        hand = hand | added if solutions and len(solutions) == 1 else hand - added
    return read.amended(grid, hand, doubts=read.doubts_beside([*corrections, *walls]))


def with_clues(read: Reading, originals: Sequence[Record]) -> Reading | None:
    """Take the clues from the original that fits best; every other mark is the player's. None where none fits.

    A picture of X and O or of discs has no upright, so there the clues may be turned. Where the picture plainly shows
    something else than a clue, the clue wins and the cell counts as corrected. A clue that was hard to read in the
    original stays in doubt unless the grid shows it too. A printed answer is no original, and needs none.
    """
    if read.is_called_answer:
        return read
    originals = [original for original in originals if not original.clues.is_full] or originals
    grid, shape, pictured = read.grid, (read.height, read.width), read.mesh is not None
    turns = [*TURNS] if pictured else [TURNS[0]]
    turns += [replace(turn, swap=True) for turn in turns if read.style == "symbols"]  # either shape may be the 0
    turned = (original.transformed(turn) for original in originals for turn in turns)
    fitting = (original for original in turned if (original.clues.height, original.clues.width) == shape)
    best = min(fitting, key=lambda original: _misfit(read, original.clues), default=None)
    if best is None:
        return None
    given = best.clues.marks()
    unconfirmed = [c for c in best.doubts if c in given and (grid[c] != given[c] or c in read.doubtful_marks)]
    clashes = [cell for cell, value in given.items() if grid[cell] == OTHER[value] and cell not in read.doubtful_marks]
    unseen = [cell for cell in given if grid[cell] == BLANK and cell not in read.doubtful_marks] if pictured else []
    signs = best.clues.signs or grid.signs
    differing = {cells for cells, _ in {*signs} ^ {*grid.signs}} if pictured or grid.signs else set()
    overruled = differing.difference(read.doubtful_walls)
    if len(clashes) + len(unseen) + len(overruled) > max(1, _MOST_MISREAD * (len(given) + len(signs))):
        return None
    if (clashes or overruled) and not pictured:
        where = cells_in_words(clashes or min(overruled))
        raise NoPuzzleError(
            "differs-from-clues", "The grid differs from its clues at {where}; mend whichever is mistyped.", where=where
        )
    unconfirmed_walls = [cells for cells in differing.union(read.doubtful_walls) if set(best.doubts).issuperset(cells)]
    kept = read.doubts_beside([*given, *(read.doubtful_walls if best.clues.signs else ())])
    raised = doubts_at(unclear=[*unconfirmed, *unconfirmed_walls], corrected=[*clashes, *unseen, *overruled])
    return read.amended(
        grid.replace(given).with_signs(signs),
        grid.marks().keys() - given.keys(),
        doubts=[doubt for doubt in kept if doubt.cells] + raised,
        confirmed=read.confirmed.union(grid.cells(), pairs_of(*shape)),
        clues_known=True,
        copied=None,
        open_sides=(),
    )


def _misfit(read: Reading, clues: Grid) -> tuple[bool, float, int]:
    """Least for clues that are just what is printed. Then by the share that the grid lacks, and the more the better.

    A pupil with a harder version may have written in all the further clues of an easier one.
    """
    grid, given = read.grid, clues.marks()
    unlike_print = {cell for cell, _ in given.items() ^ read.clues.marks().items()}.difference(read.doubtful_marks)
    lacking = sum(grid[cell] != value for cell, value in given.items()) + len({*clues.signs} - {*grid.signs})
    return bool(unlike_print), lacking / max(1, len(given) + len(clues.signs)), -len(given)
