"""A second opinion on a puzzle: its own clauses, on another SAT solver, sharing no logic with `scanner.puzzle`."""

from collections.abc import Sequence
from itertools import combinations
from typing import Any

from pysat.card import CardEnc
from pysat.formula import IDPool
from pysat.solvers import Cadical153


def up_to_two_solutions(rows: Sequence[str], signs: Sequence[Any] = (), *, law_3: bool = True) -> list[tuple[str, ...]]:
    """`signs` are (cells, kind)."""
    pool = IDPool()
    cells = [[pool.id((r, c)) for c in range(len(row))] for r, row in enumerate(rows)]
    with Cadical153() as solver:
        for row, variables in zip(rows, cells, strict=True):
            solver.append_formula(
                [[v if mark == "1" else -v] for mark, v in zip(row, variables, strict=True) if mark != "."]
            )
        for ((r, c), (y, x)), kind in signs:
            a, b = cells[r][c], cells[y][x]
            solver.append_formula([[a, -b], [-a, b]] if kind == "same" else [[a, b], [-a, -b]])
        for lines in (cells, [list(column) for column in zip(*cells, strict=True)]):
            for line in lines:
                for literals in (line, [-variable for variable in line]):
                    solver.append_formula(CardEnc.atmost(literals, (len(line) + 1) // 2, vpool=pool).clauses)
                    solver.append_formula([literals[start : start + 3] for start in range(len(line) - 2)])
            for first, second in combinations(lines, 2) if law_3 else ():
                pairs = {pool.id(("differ", a, b)): (a, b) for a, b in zip(first, second, strict=True)}
                solver.add_clause(list(pairs))
                for differ, (a, b) in pairs.items():
                    solver.append_formula([[-differ, a, b], [-differ, -a, -b]])

        found: list[tuple[str, ...]] = []
        while len(found) < 2 and solver.solve():
            true = set(solver.get_model())
            found.append(tuple("".join(str(int(variable in true)) for variable in row) for row in cells))
            solver.add_clause([-variable if variable in true else variable for row in cells for variable in row])
        return found
