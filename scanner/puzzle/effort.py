"""The work of a puzzle's easiest solution, as one number.

The solution goes in rounds, each of which makes every move that the easiest usable technique has to offer. No move
goes before another of its round, so the count is the same however the puzzle is turned.
"""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator
from enum import IntEnum

from scanner.puzzle.board import Board
from scanner.puzzle.chains import refuted
from scanner.puzzle.grid import OTHER, Cell, Grid
from scanner.puzzle.laws import COLUMNS, ROWS, cell_at, is_valid
from scanner.puzzle.lines import at_a_glance, complete, complete_unlike, positions, simple_moves
from scanner.puzzle.rules import Rules


class Work(IntEnum):
    """A cell filled in one of these ways, or a search for a supposition. From 1 up, the value is the tier."""

    GLANCE = 0  # a doublet sandwich, or a sign beside a symbol
    COUNT = 1
    LINE = 2
    TRAP = 3
    SUPPOSITION = 4


# `benchmarks.effort` fits these and prints the tenths. The last weight is a choice: graded puzzles hardly ever need it.
WEIGHTS = (1, 2, 5, 20, 100)
_TENTHS = {  # by side: the efforts that part published square puzzles into tenths
    6: (24, 35, 37, 39, 43, 51, 56, 67, 135),  # of 177
    8: (45, 59, 63, 66, 77, 83, 91, 105, 183),  # of 205
    10: (94, 103, 126, 139, 153, 164, 174, 199, 304),  # of 466
    12: (101, 126, 136, 156, 170, 186, 198, 218, 240),  # of 150
    14: (142, 178, 182, 187, 216, 244, 262, 280, 304),  # of 202
    20: (357, 360, 363, 369, 476, 518, 536, 552, 570),  # of 67
}
_LINE_VISITS = 300_000  # for suppositions; an expert puzzle takes a few thousand


def work_of(grid: Grid, rules: Rules) -> Counter[Work] | None:
    """None if the techniques do not finish the grid."""
    board, work = Board(grid), Counter[Work]()
    while not board.is_full:
        for kind in list(Work)[: rules.line_tier + 1]:
            if moves := dict(_line_moves(board, kind)):
                break
        else:
            if not (moves := _suppositions(board, rules)):
                return None
            work[Work.SUPPOSITION] += 1
            kind = Work.LINE  # once one has failed, many cells fall with it
        work[kind] += len(moves)
        for cell, value in moves.items():
            board.place(cell, value)
    return work if is_valid(board.grid(), allow_duplicates=rules.allow_duplicates) else None


def effort_of(work: Counter[Work]) -> int:
    return sum(WEIGHTS[kind] * count for kind, count in work.items())


def harder_than(effort: int | None, grid: Grid) -> int | None:
    """The percentage, rounded down to tens, of published puzzles of this size that take less. None if few are known."""
    tenths = _TENTHS.get(grid.height) if grid.height == grid.width and not grid.signs else None
    return 10 * bisect_left(tenths, effort) if tenths and effort else None


def _line_moves(board: Board, kind: Work) -> Iterator[tuple[Cell, str]]:
    for side in (ROWS, COLUMNS):
        length = board.lengths[side]
        whole, finished = (1 << length) - 1, board.finished(side) if kind == Work.TRAP else []
        for line, (zeros, ones, signs) in enumerate(
            zip(board.zeros[side], board.ones[side], board.signs[side], strict=True)
        ):
            if not (blanks := whole ^ (zeros | ones)):
                continue
            if not kind:
                forced = at_a_glance(zeros, ones, signs)
            elif finished:
                forced = complete_unlike(length, zeros, ones, finished, signs) or (0, 0)
            else:
                forced = (simple_moves if kind == Work.COUNT else complete)(length, zeros, ones, signs) or (0, 0)
            if new := (forced[0] | forced[1]) & blanks:
                for position in positions(new):
                    yield cell_at(side, line, position), "01"[forced[1] >> position & 1]


def _suppositions(board: Board, rules: Rules) -> dict[Cell, str]:
    """None are given once the budget is spent, since those found by then depend on which way up the grid is."""
    if not board.deduce(rules.line_tier):
        return {}
    moves = {cell: OTHER[value] for cell, value in refuted(board, rules.line_tier, _LINE_VISITS)}
    return moves if board.visits <= _LINE_VISITS else {}
