"""A grid wholly in handwriting is a copied puzzle: find its clues among the written marks."""

from scanner.puzzle.grid import Cell, Grid
from scanner.puzzle.rules import REPEATS, USUAL, Rules
from scanner.puzzle.solver import find_solutions
from scanner.transcript import Transcript
from scanner.vision.seen import SeenGrid

_MOST_STRAYS = 2  # doubtful marks that passed for print
_WRITTEN_FOR_A_STRAY = 3


def with_copied_clues(read: Transcript, seen: SeenGrid, mended: Grid, rules: Rules) -> Transcript:
    """With one pen every mark is a clue; with two, those of the pen that makes a proper puzzle.

    `mended` is the grid after the user's corrections, which may be what makes a pen's puzzle proper.
    """
    if not _is_copied(read):
        return read
    pens: list[list[Cell]] = [[], []]
    for row, column in read.grid.marks():
        pens[seen.marks[row][column].pen].append((row, column))
    if not all(pens):
        return read.amended(read.grid, (), copied="one-pen")
    for tried in (rules, REPEATS) if rules == USUAL else (rules,):
        # Right entries may be enough for a puzzle of their own, with the same answer: then the fewer marks are clues.
        found = [(entries, find_solutions(mended.without(entries), tried)) for entries in sorted(pens, key=len)]
        proper = {solutions[0]: entries for entries, solutions in found if solutions and len(solutions) == 1}
        if len(proper) == 1:
            return read.amended(read.grid, *proper.values(), copied="two-pens")
        if proper:
            break
    return read.amended(read.grid, (), copied="pens-unclear")


def _is_copied(read: Transcript) -> bool:
    printed = read.clues.marks().keys()
    are_strays = len(printed) <= _MOST_STRAYS and printed <= set(read.doubtful)
    return are_strays and len(read.entries) > _WRITTEN_FOR_A_STRAY * len(printed)
