"""Depth-first search with deduction at every step: the fastest way through almost every real puzzle."""

from collections.abc import Callable, Iterator

from scanner.puzzle.board import Board
from scanner.puzzle.grid import OTHER, Cell, Grid
from scanner.puzzle.laws import COLUMNS, ROWS, cell_at


class BudgetSpent(Exception):
    """A search gave up with its question still open."""


def search(board: Board, tier: int, dead_ends: int, first_try: Callable[[], str] = lambda: "0") -> Iterator[Grid]:
    """Yield the board's solutions; `first_try` picks symbols. Raises BudgetSpent after so many dead ends."""
    waiting = [board.copy()]
    while waiting:
        board = waiting.pop()
        if not board.deduce(tier):
            dead_ends -= 1
            if dead_ends < 0 and waiting:
                raise BudgetSpent
        elif cell := _tightest_cell(board):
            first = first_try()
            waiting += board.supposing(cell, OTHER[first]), board
            board.place(cell, first)
        else:
            yield board.grid()


def _tightest_cell(board: Board) -> Cell | None:
    """A blank of the fullest unfinished line, where a wrong choice shows soonest."""
    fewest, best = max(board.lengths) + 1, None
    for side in (ROWS, COLUMNS):
        length = board.lengths[side]
        for line, (zeros, ones) in enumerate(zip(board.zeros[side], board.ones[side], strict=True)):
            if 0 < (blanks := length - (zeros | ones).bit_count()) < fewest:
                fewest, best = blanks, (side, line)
    if best is None:
        return None
    blanks = board.blanks_in(*best)
    return cell_at(*best, (blanks & -blanks).bit_length() - 1)
