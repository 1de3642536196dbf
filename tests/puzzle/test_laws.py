from itertools import product

import pytest

from scanner.errors import UsageError
from scanner.puzzle.laws import Violation, is_valid, violations
from scanner.puzzle.rules import REPEATS


def test_each_law_is_reported_with_its_cells():
    cells = ((0, 0), (0, 1), (0, 2))
    assert violations("1110 ..0. .0.. 11.0") == (
        Violation("triplet", cells, "Row 1 has three 1s together."),
        Violation("balance", cells, "Row 1 has three 1s; it may hold two."),
    )


def test_a_long_run_is_one_triplet():
    (found,) = violations(list(".0000..."), REPEATS)
    assert (found.message, found.cells) == ("Column 1 has four 0s together.", ((1, 0), (2, 0), (3, 0), (4, 0)))


def test_only_full_lines_count_as_equal():
    assert violations("01.. 01.. .... ....") == ()
    (found,) = violations("0110 .... 0110 ....")
    assert (found.law, found.message, len(found.cells)) == ("duplicate", "Rows 1 and 3 are the same.", 8)
    assert violations("0110 .... 0110 ....", REPEATS) == ()


@pytest.mark.parametrize(("style", "words"), [("xo", "Os"), ("discs", "black discs"), ("squares", "dark squares")])
def test_messages_use_the_symbols_of_the_puzzle(style, words):
    assert violations(["000..."], style=style)[0].message == f"Row 1 has three {words} together."


def test_an_unknown_style_is_refused():
    with pytest.raises(UsageError, match="digits, xo"):
        violations("01", style="stars")


def test_a_valid_grid_is_full():
    assert is_valid("0110 1001 0011 1100")
    assert not is_valid("0110 1001 0011 110.")


def test_is_valid_agrees_with_brute_force_on_odd_lines(brute):
    rows = list(map("".join, product("01", repeat=3)))
    valid = {"".join(grid) for grid in product(rows, repeat=4) if is_valid(grid)}
    assert valid == set(brute.grids(4, 3, False))
