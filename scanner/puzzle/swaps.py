"""The smallest change that turns one full grid into another: a rectangle's corners, from `01/10` to `10/01`."""

from collections.abc import Iterator
from itertools import combinations

from scanner.puzzle.board import Board
from scanner.puzzle.grid import Cell, Grid
from scanner.puzzle.laws import COLUMNS, ROWS
from scanner.puzzle.lines import beside_pairs, positions
from scanner.puzzle.rules import Rules


def swaps(full: Grid, within: Board, rules: Rules) -> Iterator[tuple[Cell, ...]]:
    """The corners, all blank in `within`, of each rectangle whose swap leaves a grid that keeps the laws."""
    board = Board(full)

    def keeps_law_1(side: int, line: int, change: int) -> bool:
        zeros, ones = board.masks(side, line)
        zeros, ones = zeros ^ change, ones ^ change
        return not (zeros & beside_pairs(zeros) or ones & beside_pairs(ones))

    def keeps_law_3(side: int, lines: tuple[int, int], change: int) -> bool:
        after = {ones ^ change if line in lines else ones for line, ones in enumerate(board.ones[side])}
        return rules.allow_duplicates or len(after) == len(board.ones[side])

    for top, bottom in combinations(range(full.height), 2):
        both_rows = 1 << top | 1 << bottom
        unlike = board.ones[ROWS][top] ^ board.ones[ROWS][bottom]
        blank = within.blanks_in(ROWS, top) & within.blanks_in(ROWS, bottom)
        columns = [column for column in positions(unlike & blank) if keeps_law_1(COLUMNS, column, both_rows)]
        for left, right in combinations(columns, 2):
            both_columns = 1 << left | 1 << right
            corners = (top, left), (top, right), (bottom, left), (bottom, right)
            if (
                full[top, left] != full[top, right]
                and keeps_law_1(ROWS, top, both_columns)
                and keeps_law_1(ROWS, bottom, both_columns)
                and keeps_law_3(ROWS, (top, bottom), both_columns)
                and keeps_law_3(COLUMNS, (left, right), both_rows)
                and all((first in corners) == (second in corners) for (first, second), _ in full.signs)
            ):
                yield corners
