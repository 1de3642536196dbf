import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from random import Random

import pytest

from scanner.errors import UsageError
from scanner.puzzle import diagnosis, solver
from scanner.puzzle.generator import generate
from scanner.puzzle.grid import OTHER, Grid
from scanner.puzzle.laws import is_valid, repeats_a_line
from scanner.puzzle.rules import Rules
from scanner.puzzle.solver import find_solutions, solve

NEEDS_A_REPEAT = Grid("010. 101. 010. ....")


def empty(height, width):
    return Grid(["." * width] * height)


def only(grid, cells):
    return empty(grid.height, grid.width).replace({cell: grid[cell] for cell in cells})


@pytest.fixture(params=["search", "sat"])
def either_engine(request, monkeypatch):
    """Small grids never reach the SAT solver by themselves."""

    def give_up(*_):
        raise solver.BudgetSpent

    if request.param == "sat":
        monkeypatch.setattr(solver, "search", give_up)


@pytest.mark.parametrize(("side", "counts"), [(2, (2, 2)), (4, (72, 90)), (6, (4_140, 11_222))])
def test_the_known_counts_of_full_grids(side, counts, monkeypatch):
    monkeypatch.setattr(solver, "_DEAD_ENDS", 10**6)
    for allow_duplicates, count in zip((False, True), counts, strict=True):
        found = find_solutions(empty(side, side), Rules.settled(allow_duplicates), limit=20_000)
        assert len(found) == len(set(found)) == count


@pytest.mark.parametrize("shape", [(4, 4), (3, 5), (5, 4), (4, 6)])
def test_every_full_grid_is_found(brute, either_engine, shape):
    assert set(find_solutions(empty(*shape), limit=2_000)) == set(brute.solutions(empty(*shape)))


def test_outcomes_agree_with_brute_force(brute, either_engine):
    random, kinds = Random(1), set()
    for _ in range(300):
        grid = brute.damaged_puzzle(random)
        solutions, relaxed = brute.solutions(grid), brute.solutions(grid, allow_duplicates=True)
        fallback = not solutions and len(relaxed) == 1 and not repeats_a_line(grid)
        outcome = solve(grid)
        kinds.add((outcome.status, fallback))
        assert outcome.duplicates_allowed == fallback
        if fallback or len(solutions) == 1:
            assert (outcome.status, outcome.solution) == ("solved", (solutions or relaxed)[0])
        elif solutions:
            varying = tuple(cell for cell in grid.cells() if len({solution[cell] for solution in solutions}) > 1)
            assert (outcome.status, outcome.solution, outcome.open) == ("ambiguous", None, varying)
        else:
            assert outcome.status == "contradictory"
            assert not brute.solutions(only(grid, outcome.conflict))
    assert len(kinds) == 4


def test_a_conflict_holds_no_idle_clue():
    clash = solve(Grid("00.... ..1... ..1... ...... .....1 1...1.")).conflict
    assert clash == ((0, 0), (0, 1), (1, 2), (2, 2))


def test_law_3_is_dropped_only_as_the_rules_say():
    assert solve(NEEDS_A_REPEAT).duplicates_allowed
    assert solve(NEEDS_A_REPEAT, strict=True).status == "contradictory"
    shows_a_repeat = NEEDS_A_REPEAT.replace({(0, 3): "1", (2, 3): "1"})
    assert solve(shows_a_repeat).status == "contradictory"
    assert solve(shows_a_repeat, allow_duplicates=True).solution == Grid("0101 1010 0101 1010")
    with pytest.raises(UsageError, match="choose one"):
        solve(NEEDS_A_REPEAT, strict=True, allow_duplicates=True)


@pytest.mark.parametrize("shape", [(16, 6), (8, 36), (15, 5)])
def test_too_many_lines_for_their_length_is_settled_by_counting(shape):
    outcome = solve(empty(*shape))
    assert (outcome.status, outcome.conflict) == ("contradictory", ())


@pytest.mark.parametrize("shape", [(30, 30), (14, 6), (34, 8), (21, 21)])
def test_large_and_crowded_empty_grids_are_filled(shape):
    first, second = find_solutions(empty(*shape))
    assert first != second
    assert is_valid(first)
    assert is_valid(second)


def test_a_flipped_clue_in_a_large_puzzle_is_settled():
    clues = generate(20, "medium", seed=1).clues
    for cell in Random(2).sample(list(clues.marks()), 6):
        damaged = clues.replace({cell: OTHER[clues[cell]]})
        outcome = solve(damaged, strict=True)
        assert outcome.status != "unknown"
        if outcome.status == "contradictory":
            assert cell in outcome.conflict
            assert find_solutions(only(damaged, outcome.conflict)) == ()


def test_a_spent_budget_is_admitted(monkeypatch):
    monkeypatch.setattr(solver, "_DEAD_ENDS", 0)
    monkeypatch.setattr(solver, "_CONFLICTS", 1)
    assert solve(empty(34, 8)).status == "unknown"


def test_a_cell_left_undecided_counts_as_open(brute, monkeypatch):
    monkeypatch.setattr(diagnosis, "_CONFLICTS", 0)
    grid = Grid("0..1.. ...... .1.... ....0. ...... 1.....")
    solutions = brute.solutions(grid)
    assert set(solve(grid).open) >= {cell for cell in grid.cells() if len({s[cell] for s in solutions}) > 1}


def test_threads_get_the_same_answers(brute):
    grids = [brute.damaged_puzzle(Random(seed)) for seed in range(60)]
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(solve, grids)) == list(map(solve, grids))


def test_an_ordinary_puzzle_loads_no_sat_solver():
    code = "import sys, scanner.puzzle.solver as s; s.solve('0110 1..1 0011 1100'); sys.exit('pysat' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
