import pytest

from scanner.errors import TooLargeError, UsageError
from scanner.puzzle.grid import Grid, cell_names


def test_rows_and_a_string_make_the_same_grid():
    grid = Grid("01.\n1.0")
    assert grid == Grid(["01.", "1.0"])
    assert (grid.height, grid.width, grid.columns) == (2, 3, ("01", "1.", ".0"))
    assert grid.marks() == {(0, 0): "0", (0, 1): "1", (1, 0): "1", (1, 2): "0"}


def test_replace_leaves_the_original_alone():
    grid = Grid("0. ..")
    assert grid.replace({(0, 0): ".", (1, 1): "1"}) == Grid(".. .1")
    assert grid == Grid("0. ..")


@pytest.mark.parametrize(
    ("rows", "cause"),
    [([], "needs rows"), (None, "needs rows"), ([[0, 1]], "needs rows"), ("01 0", "Row 2 has 1"), ("0x1", "'x'")],
)
def test_malformed_rows_are_refused_with_the_cause(rows, cause):
    with pytest.raises(UsageError, match=cause):
        Grid(rows)


def test_the_limit_is_named():
    with pytest.raises(TooLargeError, match="40"):
        Grid(["." * 41])


def test_cells_are_listed_as_in_a_sentence():
    assert cell_names([(0, 0)]) == "R1C1"
    assert cell_names([(0, 0), (1, 2), (9, 9)]) == "R1C1, R2C3 and R10C10"
