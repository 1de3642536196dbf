"""Why a puzzle has no single solution: the cells left open, the clues that clash, the marks to take back.

Each answer is refined until its budget is spent, and is sound wherever it stops.
"""

from collections.abc import Sequence
from contextlib import suppress
from itertools import chain

from scanner.puzzle.board import Board, BudgetSpent
from scanner.puzzle.grid import OTHER, Cell, Grid
from scanner.puzzle.laws import violations
from scanner.puzzle.lines import has_room_for_law_3
from scanner.puzzle.rules import Rules
from scanner.puzzle.sat import Formula, Given, Marks, givens
from scanner.puzzle.signs import Sign
from scanner.puzzle.swaps import swaps

_CONFLICTS = 30_000
_CONFLICTS_A_CELL = 2_000
_CONFLICTS_A_CLUE = 100


def open_cells(grid: Grid, solutions: Sequence[Grid], rules: Rules) -> tuple[Cell, ...]:
    """The cells on which the solutions disagree. One that the budget leaves undecided counts as open."""
    board = Board(grid)
    board.deduce(rules.line_tier)
    first, blanks = solutions[0], list(board.blanks())
    agreed = {cell: first[cell] for cell in blanks}

    def learn_from(solution: Grid) -> None:
        differing = [cell for cell, value in agreed.items() if solution[cell] != value]
        for cell in chain(differing, *swaps(solution, board, rules)):
            agreed.pop(cell, None)

    for solution in solutions:
        learn_from(solution)
    fixed = set()
    if agreed:
        with Formula(grid, rules, _CONFLICTS) as formula:
            formula.require(givens(board.grid()))
            while agreed and not formula.is_spent:
                cell, value = agreed.popitem()
                with suppress(BudgetSpent):
                    if other := formula.solve({cell: OTHER[value]}, conflicts=_CONFLICTS_A_CELL):
                        learn_from(other)
                    else:
                        fixed.add(cell)
                        formula.require({cell: value})
    return tuple(cell for cell in blanks if cell not in fixed)


def conflicting_clues(grid: Grid, rules: Rules) -> tuple[Cell, ...]:
    """A few clues of a contradictory puzzle that have no solution by themselves. A sign counts as its two cells."""
    if broken := violations(grid, rules):
        return min((violation.cells for violation in broken), key=len)
    if not (rules.allow_duplicates or has_room_for_law_3(grid.height, grid.width)):
        return ()
    clash = everything = givens(grid)
    with Formula(grid, rules, _CONFLICTS) as formula, suppress(BudgetSpent):
        # The solver blames the first clash that it meets, and another start may meet a smaller one.
        by_rows = list(clash)
        by_columns: list[Given] = [*sorted(grid.marks(), key=lambda cell: cell[::-1]), *grid.signs]
        for order in (by_rows, by_columns[::-1], by_rows[::-1], by_columns):
            formula.solve({given: everything[given] for given in order})
            if len(blamed := formula.blamed()) < len(clash):
                clash = {given: everything[given] for given in blamed}
        for suspect in list(clash):
            if suspect in clash:
                rest = {cell: value for cell, value in clash.items() if cell != suspect}
                with suppress(BudgetSpent):
                    if not formula.solve(rest, conflicts=_CONFLICTS_A_CLUE):
                        clash = {given: everything[given] for given in formula.blamed()}
    return tuple(sorted({cell for given in clash for cell in (given.cells if isinstance(given, Sign) else [given])}))


def fewest_removals(clues: Grid, marks: Marks, rules: Rules) -> tuple[Cell, ...]:
    """The fewest marks whose removal lets the grid be completed.

    Where the budget runs out, the fewest found by then, or none. None also where the clues have no solution.
    """
    best: list[Cell] = []
    with Formula(clues, rules, _CONFLICTS) as formula, suppress(BudgetSpent):
        formula.require(givens(clues))
        formula.prefer(marks)
        # Setting whole clashes aside gives a first answer. They do not overlap, so each costs at least one mark.
        kept, clashes = dict(marks), 0
        while not (solution := formula.solve(kept)):
            if not (blamed := formula.blamed()):
                return ()
            clashes += 1
            for cell in blamed:
                del kept[cell]
        best = _differences(marks, solution)
        at_most = formula.count_misses(marks, len(best)) if len(best) > clashes else ()
        while len(best) > clashes and (solution := formula.solve({}, switches=[at_most[len(best) - 1]])):
            best = _differences(marks, solution)
    return tuple(best)


def _differences(marks: Marks, solution: Grid) -> list[Cell]:
    return [cell for cell, value in marks.items() if solution[cell] != value]
