from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scanner.errors import UsageError
from scanner.puzzle.generator import generate
from scanner.puzzle.grid import OTHER, Grid
from scanner.puzzle.laws import violations
from scanner.puzzle.rating import DIFFICULTIES, rate
from scanner.puzzle.solver import find_solutions, solve
from scanner.puzzle.symmetry import SYMMETRIES, Symmetry, canonical, images, symmetry_between

LOPSIDED = Grid("01. 0..")
quick = settings(derandomize=True, deadline=None, max_examples=60, database=None)
symmetries = st.sampled_from(SYMMETRIES)
grids = st.integers(2, 5).flatmap(
    lambda width: st.lists(st.text("01...", min_size=width, max_size=width), min_size=2, max_size=5).map(Grid)
)


def test_there_are_sixteen_with_distinct_names():
    assert len(images(LOPSIDED)) == len({symmetry.name for symmetry in SYMMETRIES}) == 16


def test_a_symmetric_grid_has_fewer_images():
    assert len(images(Grid("01 10"))) == 2


def test_a_quarter_turn_is_clockwise():
    turn = Symmetry.of(rotate=90)
    assert (turn.move((0, 4), 6, 6), turn.move((2, 5), 6, 6)) == ((4, 5), (5, 3))
    assert turn.apply(LOPSIDED) == Grid("00 .1 ..")
    assert turn.name == "turned a quarter clockwise"
    assert Symmetry.of(rotate=-90).name == "turned a quarter anticlockwise"
    with pytest.raises(UsageError, match="90, 180 or 270"):
        Symmetry.of(rotate=45)


def test_a_turn_follows_the_other_operations():
    for first, degrees in product(SYMMETRIES, (90, 180, 270)):
        expected = Symmetry.of(rotate=degrees).apply(first.apply(LOPSIDED))
        assert Symmetry.of(**vars(first), rotate=degrees).apply(LOPSIDED) == expected


@quick
@given(grids, symmetries)
def test_cells_move_with_the_grid(grid, symmetry):
    moved = {
        symmetry.move(cell, grid.height, grid.width): OTHER[value] if symmetry.swap else value
        for cell, value in grid.marks().items()
    }
    assert symmetry.apply(grid).marks() == moved


@quick
@given(grids, symmetries)
def test_copies_share_a_canonical_form_and_the_operation_is_found(grid, symmetry):
    copy = symmetry.apply(grid)
    assert canonical(copy) == canonical(grid)
    assert symmetry_between(grid, copy).apply(grid) == copy


@quick
@given(grids, symmetries)
def test_laws_and_the_number_of_solutions_are_kept(grid, symmetry):
    copy = symmetry.apply(grid)
    assert sorted(found.law for found in violations(copy)) == sorted(found.law for found in violations(grid))
    assert len(find_solutions(copy, limit=20)) == len(find_solutions(grid, limit=20))


@pytest.mark.parametrize("level", DIFFICULTIES)
def test_the_solution_and_the_difficulty_are_kept(level):
    puzzle = generate((8, 10), level, seed=2)
    for copy, symmetry in images(puzzle.clues).items():
        assert solve(copy).solution == symmetry.apply(puzzle.solution)
        assert rate(copy) == (level, puzzle.effort)


def test_exchanging_rows_is_no_symmetry():
    grid, exchanged = Grid("01.. 0... ...1 ...."), Grid("0... 01.. ...1 ....")
    assert symmetry_between(grid, exchanged) is None
    assert canonical(grid) != canonical(exchanged)
