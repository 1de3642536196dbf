"""Tell one solution from several from none, within a budget."""

from dataclasses import dataclass
from itertools import islice
from typing import Literal

from scanner.puzzle.board import Board, BudgetSpent, search
from scanner.puzzle.diagnosis import conflicting_clues, open_cells
from scanner.puzzle.grid import Cell, Grid, GridLike, as_grid
from scanner.puzzle.laws import repeats_a_line
from scanner.puzzle.lines import has_room_for_law_3
from scanner.puzzle.rules import REPEATS, STRICT, USUAL, Rules
from scanner.puzzle.sat import Formula, givens

Status = Literal["solved", "ambiguous", "contradictory", "unknown"]

# Budgets count work rather than time, so that a puzzle gets the same answer on a slow or busy machine.
_DEAD_ENDS = 200  # about what it costs to set the SAT solver up
_CONFLICTS = 100_000


@dataclass(frozen=True)
class Solving:
    """What the clues come to.

    `solution` is set only when solved. `duplicates_allowed` says that law 3 was off. `open` holds the cells that the
    clues leave undetermined when ambiguous. `conflict` holds a few clues that cannot all be right when contradictory;
    it is empty where the shape is at fault, having more lines than there are patterns for them.
    """

    status: Status
    solution: Grid | None = None
    duplicates_allowed: bool = False
    open: tuple[Cell, ...] = ()
    conflict: tuple[Cell, ...] = ()

    @property
    def certain(self) -> bool:
        """A grid that is given has no doubts."""
        return self.status == "solved"


def solve(grid: GridLike, *, strict: bool = False, allow_duplicates: bool = False) -> Solving:
    """Solve a puzzle and prove that the solution is the only one.

    `allow_duplicates` drops law 3 and `strict` never does. With neither, it is dropped where that turns no solution
    into exactly one, unless the clues already show two equal lines. With signs it is the other way round:
    law 3 is off, unless it turns several solutions into one.
    """
    return outcome_of(as_grid(grid), Rules(strict, allow_duplicates))


def outcome_of(grid: Grid, rules: Rules) -> Solving:
    solutions, rules = solutions_and_rules(grid, rules)
    if solutions is None:
        return Solving("unknown", None, rules.allow_duplicates)
    if not solutions:
        return Solving("contradictory", None, rules.allow_duplicates, conflict=conflicting_clues(grid, rules))
    if len(solutions) > 1:
        return Solving("ambiguous", None, rules.allow_duplicates, open=open_cells(grid, solutions, rules))
    return Solving("solved", solutions[0], rules.allow_duplicates)


def solutions_and_rules(grid: Grid, rules: Rules) -> tuple[tuple[Grid, ...] | None, Rules]:
    """`solve` without the diagnosis: up to two solutions, and the rules that they keep: STRICT or REPEATS."""
    solutions = find_solutions(grid, rules)
    if grid.signs and rules == USUAL:
        distinct = find_solutions(grid, STRICT) if solutions and len(solutions) > 1 else None
        return (distinct, STRICT) if distinct and len(distinct) == 1 else (solutions, REPEATS)
    if solutions == () and rules == USUAL and not repeats_a_line(grid):
        relaxed = find_solutions(grid, REPEATS)
        if relaxed and len(relaxed) == 1:
            return relaxed, REPEATS
    return solutions, STRICT if rules == USUAL else rules


def find_solutions(grid: Grid, rules: Rules = USUAL, limit: int = 2) -> tuple[Grid, ...] | None:
    """Up to `limit` solutions; fewer means that there are no more. None if the budget ran out first."""
    rules = rules.for_grid(grid)
    board, tier = Board(grid), rules.line_tier
    if not (rules.allow_duplicates or has_room_for_law_3(grid.height, grid.width)) or not board.deduce(tier):
        return ()
    try:
        return tuple(islice(search(board, tier, _DEAD_ENDS), limit))
    except BudgetSpent:
        return _find_by_sat(board.grid(), rules, limit)


def _find_by_sat(grid: Grid, rules: Rules, limit: int) -> tuple[Grid, ...] | None:
    found: list[Grid] = []
    with Formula(grid, rules, _CONFLICTS) as formula:
        formula.require(givens(grid))
        try:
            while len(found) < limit and (solution := formula.solve({})):
                found.append(solution)
                formula.forbid(solution.marks())
        except BudgetSpent:
            return None
    return tuple(found)
