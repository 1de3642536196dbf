"""Where the pixels leave a printed cell open, the laws may choose.

One solution does not prove a reading, since a misread clue often gives one too. So only doubtful printed cells are
changed, at most two, only for a clear winner, and every change is reported.
"""

from itertools import combinations
from math import log

from scanner.puzzle.grid import Cell, Grid
from scanner.puzzle.rules import Rules
from scanner.puzzle.solver import find_solutions
from scanner.transcript import Transcript
from scanner.vision.seen import Mark, SeenGrid

_LEAST_CHANCE = 0.02  # of another reading, for the pixels to have left it open
_CLEAR_LEAD = log(5)  # of the chosen reading over the next that also works
_MOST_TRIALS = 40
_LARGEST_REPAIRED = 400  # cells; trials on larger damaged grids take seconds

Changes = dict[Cell, str]


def repaired(read: Transcript, seen: SeenGrid, rules: Rules) -> Transcript:
    """`read` with the few changes to its doubtful printed cells that make it a proper puzzle, if there are such."""
    marks = {(row, column): seen.marks[row][column] for row, column in read.doubtful}
    changes = _repair(
        read.clues, {cell: mark for cell, mark in marks.items() if not (mark.by_hand or mark.hidden)}, rules
    )
    return read.amended(read.grid.replace(changes), read.entries, corrected=changes)


def _repair(clues: Grid, open_marks: dict[Cell, Mark], rules: Rules) -> Changes:
    """The cheapest changes that leave exactly one solution, if the clues need any and no rival comes close."""

    def is_proper(changes: Changes) -> bool:
        return len(find_solutions(clues.replace(changes), rules) or ()) == 1

    trials = _trials(open_marks)
    if not trials or clues.height * clues.width > _LARGEST_REPAIRED or is_proper({}):
        return {}
    for index, (cost, changes) in enumerate(trials):
        if is_proper(changes):
            rivals = (other for price, other in trials[index + 1 :] if price < cost + _CLEAR_LEAD)
            return {} if any(is_proper(rival) for rival in rivals if not changes.items() <= rival.items()) else changes
    return {}


def _trials(open_marks: dict[Cell, Mark]) -> list[tuple[float, Changes]]:
    """Other readings of one or two cells, each with how much less likely it is, likeliest first."""
    singles = sorted(
        (log(max(mark.chances) / chance), cell, symbol)
        for cell, mark in open_marks.items()
        for symbol, chance in zip("01.", mark.chances, strict=True)
        if symbol != mark.symbol and chance >= _LEAST_CHANCE
    )[:_MOST_TRIALS]
    trials = [(cost, {cell: symbol}) for cost, cell, symbol in singles]
    trials += [(a[0] + b[0], {a[1]: a[2], b[1]: b[2]}) for a, b in combinations(singles, 2) if a[1] != b[1]]
    return sorted(trials, key=lambda trial: trial[0])[:_MOST_TRIALS]
