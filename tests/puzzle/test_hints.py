from random import Random

import pytest

from scanner.puzzle import effort
from scanner.puzzle.generator import generate
from scanner.puzzle.grid import OTHER, Grid
from scanner.puzzle.hints import hint, walk
from scanner.puzzle.rating import DIFFICULTIES, rate
from scanner.puzzle.rules import Rules
from scanner.puzzle.solver import find_solutions

CLUES = Grid(".1.0 ..0. .0.. 11.0")
SOLUTION = Grid("0110 1001 0011 1100")


def padded(*rows):
    return Grid([*rows, *["." * len(rows[0])] * (len(rows[0]) - len(rows))])


@pytest.mark.parametrize(
    ("row", "technique", "because", "message"),
    [
        (
            "00....",
            "Doublet sandwich",
            [0, 1],
            "Row 1, column 3 is next to two Os in the same row. Three together are not allowed, so it is an X.",
        ),
        (
            "1.1...",
            "Doublet sandwich",
            [0, 2],
            "Row 1, column 2 is between two Xs in the same row. Three together are not allowed, so it is an O.",
        ),
        (
            "0..0",
            "Quota completion",
            [0, 3],
            "Row 1 already has two Os, all that it may hold, so row 1, column 2 is an X.",
        ),
        (
            "0....0",
            "Line completion",
            [0, 5],
            "Row 1 has room for one more O. The stretch R1C3–R1C5 needs an O, or it would be three Xs together. "
            "That leaves none for row 1, column 2, so it is an X.",
        ),
    ],
)
def test_each_line_technique_explains_itself(row, technique, because, message):
    (move,) = hint(padded(row), style="xo").hints
    assert (move.technique, move.because, move.message) == (technique, tuple((0, at) for at in because), message)


def test_the_duplication_trap_points_at_the_finished_line():
    move = next(move for move in walk(padded("01011001", "........", "........", "0101..01")) if move.tier == 3)
    assert (move.cell, move.value) == ((3, 4), "0")
    assert "row 4 could only end up the same as row 1" in move.message
    assert {(0, column) for column in range(8)} <= set(move.because)


@pytest.mark.parametrize("level", DIFFICULTIES)
@pytest.mark.parametrize("size", [6, (7, 9), 10])
def test_hints_finish_a_puzzle_and_their_cells_alone_force_each_move(size, level):
    puzzle = generate(size, level, seed=5)
    advice = hint(puzzle.clues, all=True)
    position = puzzle.clues
    for move in advice.hints:
        assert position[move.cell] == "."
        assert set(move.because) <= position.marks().keys()
        reasons = position.replace({cell: "." for cell in position.cells() if cell not in move.because})
        assert find_solutions(reasons.replace({move.cell: OTHER[move.value]}), limit=1) == ()
        position = position.replace({move.cell: move.value})
    assert position == puzzle.solution
    assert DIFFICULTIES[max(move.tier for move in advice.hints) - 1] == level
    assert advice.ending == "That completes the grid."


def test_a_chain_is_told_step_by_step():
    move = next(move for move in walk(generate(8, "expert", seed=1).clues) if move.tier == 4)
    assert move.message.startswith("Suppose ")
    assert ". Then R" in move.message
    assert ". But now " in move.message


def test_every_hint_holds_in_every_solution(brute):
    random = Random(4)
    for _ in range(150):
        grid, allow_duplicates = brute.damaged_puzzle(random), random.random() < 0.3
        solutions = brute.solutions(grid, allow_duplicates)
        advice = hint(grid, all=True, allow_duplicates=allow_duplicates)
        assert all(solution[move.cell] == move.value for move in advice.hints for solution in solutions)
        if len(solutions) > 1:
            assert "more than one way" in advice.ending
        if not solutions:
            assert advice.warning
            assert not advice.hints
        if len(solutions) != 1:
            assert rate(grid, Rules.settled(allow_duplicates)).difficulty is None


def test_a_mistake_is_said_first_and_not_built_on():
    advice = hint(CLUES.replace({(2, 2): "0"}), CLUES, all=True)
    assert str(advice).startswith("One entry is wrong. Row 3, column 3")
    assert CLUES.replace({move.cell: move.value for move in advice.hints}) == SOLUTION


def test_a_doubtful_wrong_cell_is_not_built_on():
    advice = hint(CLUES.replace({(2, 2): "0"}), all=True, doubtful=[(2, 2)])
    assert "Please look at row 3, column 3" in advice.warning
    assert CLUES.replace({move.cell: move.value for move in advice.hints}) == SOLUTION


def test_law_3_is_off_for_hints_only_where_clues_need_that():
    grid = Grid("010. 101. 010. ....")
    assert "--allow-duplicates" in hint(grid).warning
    assert not hint(grid).hints
    assert len(hint(grid, grid, all=True).hints) == 7


def test_a_finished_grid_needs_no_hint_and_has_no_difficulty():
    assert str(hint(SOLUTION)) == "Solved, and every cell is right. Well done!"
    assert rate(SOLUTION).difficulty is None


def test_rating_gives_up_at_its_budget(monkeypatch):
    clues = generate(10, "expert", seed=1).clues
    monkeypatch.setattr(effort, "_LINE_VISITS", 0)
    assert rate(clues).difficulty is None
