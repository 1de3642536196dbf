"""The yardstick: the three laws stated plainly for OR-Tools CP-SAT. It shares no code with our solver."""

from itertools import combinations
from typing import Any

from scanner.puzzle.grid import Grid

TIME_LIMIT = 30.0


def count_solutions(clues: Grid, *, allow_duplicates: bool) -> int | None:
    """0, 1, or 2 for several: solve, forbid that solution, and solve again. None past the time limit."""
    from ortools.sat.python import cp_model

    model = cp_model.CpModel()
    rows = [[model.new_bool_var("") for _ in row] for row in clues.rows]
    for (row, column), value in clues.marks().items():
        model.add(rows[row][column] == int(value))
    for lines in (rows, list(zip(*rows, strict=True))):
        for line in lines:
            model.add_linear_constraint(sum(line), len(line) // 2, (len(line) + 1) // 2)
            for start in range(len(line) - 2):
                model.add_linear_constraint(sum(line[start : start + 3]), 1, 2)
        if not allow_duplicates:
            for first, second in combinations(lines, 2):
                model.add(_as_number(first) != _as_number(second))

    solver = cp_model.CpSolver()
    solver.parameters.num_workers = 1
    solver.parameters.max_time_in_seconds = TIME_LIMIT
    for found in range(2):
        status = solver.solve(model)
        if status == cp_model.INFEASIBLE:
            return found
        if status == cp_model.UNKNOWN:
            return None
        model.add_bool_or([~cell if solver.value(cell) else cell for row in rows for cell in row])
    return 2


def _as_number(line: Any) -> Any:
    return sum(cell * (1 << position) for position, cell in enumerate(line))
