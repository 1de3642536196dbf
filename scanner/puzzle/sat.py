"""The laws as clauses for a SAT solver, which learns from its dead ends where plain search would stall."""

import threading
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from typing import Any, Self

from scanner.puzzle.board import BudgetSpent
from scanner.puzzle.grid import Cell, Grid
from scanner.puzzle.laws import cell_at, quota
from scanner.puzzle.rules import Rules
from scanner.puzzle.signs import Sign

Given = Cell | Sign
Marks = Mapping[Any, str]  # by cell; a sign may be among them, with the value "1" for "it holds"


def givens(grid: Grid) -> dict[Given, str]:
    """The grid's marks, and then its signs."""
    return dict([*grid.marks().items(), *((sign, "1") for sign in grid.signs)])


class Formula:
    """A grid's shape, to which questions are put. Its marks and signs count only where they are required or asked for.

    All questions share one budget of conflicts.
    """

    def __init__(self, grid: Grid, rules: Rules, conflicts: int) -> None:
        from pysat.solvers import Solver

        height, width = grid.height, grid.width
        self._height, self._width, self._rules = height, width, rules
        self._budget = conflicts
        self._cells = self._variables = height * width
        self._solver = Solver(name="glucose4")
        for side, (count, length) in enumerate(((height, width), (width, height))):
            helpers, clauses = _line_clauses(length)
            for line in range(count):
                names = [*self._line(side, line), *self._fresh(helpers)]
                rename = [0, *names, *(-name for name in reversed(names))]
                self._solver.append_formula([[rename[literal] for literal in clause] for clause in clauses])
        self._signs = dict(zip(grid.signs, self._fresh(len(grid.signs)), strict=True))
        for (cells, kind), holds in self._signs.items():
            first, second = self._variable(cells[0]), self._variable(cells[1]) * (1 if kind == "same" else -1)
            self._solver.append_formula([[-holds, -first, second], [-holds, first, -second]])

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._solver.delete()

    @property
    def is_spent(self) -> bool:
        return self._budget <= 0

    def require(self, marks: Marks) -> None:
        """From now on, every solution holds all these marks."""
        self._solver.append_formula([[literal] for literal in self._literals(marks)])

    def forbid(self, marks: Marks) -> None:
        """From now on, no solution holds all these marks."""
        self._solver.add_clause([-literal for literal in self._literals(marks)])

    def prefer(self, marks: Marks) -> None:
        """Try these values first."""
        self._solver.set_phases(self._literals(marks))

    def count_misses(self, marks: Marks, most: int) -> Sequence[int]:
        """Switches for `solve`: the k-th, up to `most`, lets a solution differ from at most k of the marks."""
        from pysat.card import ITotalizer

        misses = [-literal for literal in self._literals(marks)]
        with ITotalizer(misses, ubound=most, top_id=self._variables) as counter:
            self._solver.append_formula(counter.cnf.clauses)
            self._variables = max(self._variables, counter.top_id)
            return [-more_than for more_than in counter.rhs]

    def solve(self, marks: Marks, *, switches: Iterable[int] = (), conflicts: int | None = None) -> Grid | None:
        """A solution that holds the marks, or None if there is none. Raises BudgetSpent if it cannot tell."""
        assumptions = [*switches, *self._literals(marks)]
        floor = max(0, self._budget - conflicts) if conflicts else 0
        while self._satisfiable(assumptions, self._budget - floor):
            values = "".join("1" if literal > 0 else "0" for literal in self._solver.get_model()[: self._cells])
            grid = Grid([values[at : at + self._width] for at in range(0, self._cells, self._width)], self._signs)
            if self._rules.allow_duplicates or not self._separate_twins(grid):
                return grid
        return None

    def blamed(self) -> list[Given]:
        """After `solve` found nothing: those of its marks that the proof used."""
        core = self._solver.get_core() or ()
        cells = sorted(divmod(abs(literal) - 1, self._width) for literal in core if abs(literal) <= self._cells)
        return [*cells, *(sign for sign, holds in self._signs.items() if holds in core)]

    def _satisfiable(self, assumptions: list[int], conflicts: int) -> bool:
        import pysolvers

        if conflicts <= 0:
            raise BudgetSpent
        before = self._solver.accum_stats()["conflicts"]
        self._solver.conf_budget(conflicts)
        try:
            # Only when it expects an interrupt does python-sat let other threads run, and then it misses Ctrl-C.
            is_in_background = threading.current_thread() is not threading.main_thread()
            answer = self._solver.solve_limited(assumptions, expect_interrupt=is_in_background)
        except pysolvers.error:  # how python-sat reports Ctrl-C
            raise KeyboardInterrupt from None
        # A call takes time even when it meets no conflict, so it is never free.
        self._budget -= self._solver.accum_stats()["conflicts"] - before + 20
        if answer is None:
            raise BudgetSpent
        return bool(answer)

    def _separate_twins(self, grid: Grid) -> bool:
        """Add law 3 for the pairs of lines that are equal in this grid: few of all the pairs ever need it."""
        found = False
        for side, lines in enumerate((grid.rows, grid.columns)):
            for line, text in enumerate(lines):
                for twin in (earlier for earlier in range(line) if lines[earlier] == text):
                    found = True
                    differences = self._fresh(len(text))
                    self._solver.add_clause(list(differences))
                    for differs, a, b in zip(differences, self._line(side, line), self._line(side, twin), strict=True):
                        self._solver.append_formula([[-differs, a, b], [-differs, -a, -b]])
        return found

    def _variable(self, given: Given) -> int:
        return self._signs[given] if isinstance(given, Sign) else given[0] * self._width + given[1] + 1

    def _literals(self, marks: Marks) -> list[int]:
        return [self._variable(cell) if value == "1" else -self._variable(cell) for cell, value in marks.items()]

    def _line(self, side: int, line: int) -> list[int]:
        return [self._variable(cell_at(side, line, position)) for position in range((self._width, self._height)[side])]

    def _fresh(self, count: int) -> range:
        self._variables += count
        return range(self._variables - count + 1, self._variables + 1)


@cache
def _line_clauses(length: int) -> tuple[int, list[list[int]]]:
    """Laws 1 and 2 over variables 1 to `length`, and the number of helper variables that follow those.

    A helper says "the first i cells hold at least k 1s". Any three cells in a row hold one or two 1s, which leaves few
    possible k for each i; stating that between the helpers lets the solver see what line completion sees.
    """
    helpers: dict[tuple[int, int], int] = {}
    always = 1 << 30

    def at_least(cells: int, ones: int) -> int:
        rest = length - cells
        if ones <= max(cells // 3, length // 2 - (rest - rest // 3)):
            return always
        if ones > min(cells - cells // 3, quota(length) - rest // 3):
            return -always
        return helpers.setdefault((cells, ones), length + len(helpers) + 1)

    clauses = []
    for cell in range(1, length + 1):
        if cell >= 3:
            clauses += [[cell - 2, cell - 1, cell], [2 - cell, 1 - cell, -cell]]
        for ones in range(cell + 2):
            now, before, one_short = at_least(cell, ones), at_least(cell - 1, ones), at_least(cell - 1, ones - 1)
            clauses += [[-before, now], [-now, one_short], [-one_short, -cell, now], [-now, cell, before]]
            if cell >= 3:
                clauses += [[-at_least(cell - 3, ones - 1), now], [-now, at_least(cell - 3, ones - 2)]]
    needed = [[literal for literal in clause if literal != -always] for clause in clauses if always not in clause]
    return len(helpers), needed
