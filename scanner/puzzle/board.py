"""The mutable working copy of a grid, on which the line rules run until nothing more follows, and the search on it."""

from collections.abc import Callable, Iterator

from scanner.puzzle.grid import BLANK, OTHER, Cell, Grid
from scanner.puzzle.laws import COLUMNS, ROWS, cell_at
from scanner.puzzle.lines import Masks, complete, complete_unlike, positions, possible_twins, simple_moves

_WHERE_0 = str.maketrans("01.", "100")
_WHERE_1 = str.maketrans("01.", "010")


class Board:
    """Every row and every column as a pair of masks (see `lines`), indexed `[side][line]`.

    `stale` holds the lines that changed since the rules last saw them. Keep one board to one tier: a line that
    tier 1 has finished with is not stale for tier 2.
    """

    __slots__ = ("_signs", "lengths", "ones", "signs", "stale", "visits", "zeros")

    def __init__(self, grid: Grid) -> None:
        sides = [[text[::-1] for text in lines] for lines in (grid.rows, grid.columns)]
        self.lengths = (grid.width, grid.height)
        self.zeros = [[int(text.translate(_WHERE_0), 2) for text in lines] for lines in sides]
        self.ones = [[int(text.translate(_WHERE_1), 2) for text in lines] for lines in sides]
        self._signs = grid.signs
        self.signs: list[list[Masks | None]] = [[None] * grid.height, [None] * grid.width]
        for (first, second), kind in grid.signs:
            side = ROWS if first[0] == second[0] else COLUMNS
            same, differ = self.signs[side][first[side]] or (0, 0)
            bit = 1 << first[1 - side]
            self.signs[side][first[side]] = (same | bit, differ) if kind == "same" else (same, differ | bit)
        self.stale = [set(range(grid.height)), set(range(grid.width))]
        self.visits = 0  # lines examined: a measure of work that is the same on every machine

    def copy(self) -> "Board":
        twin = object.__new__(Board)
        twin.lengths, twin.signs, twin._signs = self.lengths, self.signs, self._signs
        twin.zeros = [self.zeros[ROWS][:], self.zeros[COLUMNS][:]]
        twin.ones = [self.ones[ROWS][:], self.ones[COLUMNS][:]]
        twin.stale = [set(self.stale[ROWS]), set(self.stale[COLUMNS])]
        twin.visits = 0
        return twin

    def grid(self) -> Grid:
        width = self.lengths[ROWS]
        if self.is_full:
            return Grid([f"{ones:0{width}b}"[::-1] for ones in self.ones[ROWS]], self._signs)
        rows = ("".join(self[row, column] for column in range(width)) for row in range(self.lengths[COLUMNS]))
        return Grid(rows, self._signs)

    def __getitem__(self, cell: Cell) -> str:
        row, column = cell
        return "0" if self.zeros[ROWS][row] >> column & 1 else "1" if self.ones[ROWS][row] >> column & 1 else BLANK

    @property
    def is_full(self) -> bool:
        whole = (1 << self.lengths[ROWS]) - 1
        return all(zeros | ones == whole for zeros, ones in zip(self.zeros[ROWS], self.ones[ROWS], strict=True))

    def masks(self, side: int, line: int) -> Masks:
        return self.zeros[side][line], self.ones[side][line]

    def blanks_in(self, side: int, line: int) -> int:
        return (1 << self.lengths[side]) - 1 ^ (self.zeros[side][line] | self.ones[side][line])

    def blanks(self) -> Iterator[Cell]:
        """The empty cells, in reading order."""
        for row in range(self.lengths[COLUMNS]):
            for column in positions(self.blanks_in(ROWS, row)):
                yield row, column

    def finished(self, side: int) -> list[int]:
        """The full lines of one side, each as its mask of 1s."""
        whole = (1 << self.lengths[side]) - 1
        return [ones for zeros, ones in zip(self.zeros[side], self.ones[side], strict=True) if zeros | ones == whole]

    def place(self, cell: Cell, value: str) -> None:
        row, column = cell
        masks = self.ones if value == "1" else self.zeros
        masks[ROWS][row] |= 1 << column
        masks[COLUMNS][column] |= 1 << row
        self.stale[ROWS].add(row)
        self.stale[COLUMNS].add(column)

    def erase(self, cell: Cell) -> None:
        row, column = cell
        for masks in (self.zeros, self.ones):
            masks[ROWS][row] &= ~(1 << column)
            masks[COLUMNS][column] &= ~(1 << row)

    def supposing(self, cell: Cell, value: str) -> "Board":
        twin = self.copy()
        twin.place(cell, value)
        return twin

    def deduce(self, tier: int, until: Cell | None = None) -> bool:
        """Fill in all that tiers up to 1, 2 or 3 force, or stop once `until` is filled. False if a law must break."""
        rule = simple_moves if tier == 1 else complete
        while True:
            while self.stale[ROWS] or self.stale[COLUMNS]:
                if not (self._sweep(ROWS, rule) and self._sweep(COLUMNS, rule)):
                    return False
                if until and self[until] != BLANK:
                    return True
            if tier < 3:
                return True
            if not (self._avoid_copies(ROWS) and self._avoid_copies(COLUMNS)):
                return False
            if not (self.stale[ROWS] or self.stale[COLUMNS]):
                return True

    def _sweep(self, side: int, rule: Callable[[int, int, int, Masks | None], Masks | None]) -> bool:
        """Apply a rule to the stale lines of one side. This is the solver's inner loop, hence the spelling out."""
        length, stale, zeros, ones = self.lengths[side], self.stale[side], self.zeros[side], self.ones[side]
        crossing_stale, crossing_zeros, crossing_ones = self.stale[1 - side], self.zeros[1 - side], self.ones[1 - side]
        signs = self.signs[side]
        self.visits += len(stale)
        for line in stale:
            if not (masks := rule(length, zeros[line], ones[line], signs[line])):
                return False
            new_zeros = masks[0] ^ zeros[line]
            new = new_zeros | masks[1] ^ ones[line]
            zeros[line], ones[line] = masks
            while new:
                position = new.bit_length() - 1
                new ^= 1 << position
                (crossing_zeros if new_zeros >> position & 1 else crossing_ones)[position] |= 1 << line
                crossing_stale.add(position)
        stale.clear()
        return True

    def _avoid_copies(self, side: int) -> bool:
        if not (finished := self.finished(side)):
            return True
        if len(set(finished)) < len(finished):
            return False
        length = self.lengths[side]
        for line, (zeros, ones) in enumerate(zip(self.zeros[side], self.ones[side], strict=True)):
            if (zeros | ones).bit_count() < length and (twins := possible_twins(zeros, ones, finished)):
                self.visits += length
                if not (masks := complete_unlike(length, zeros, ones, twins, self.signs[side][line])):
                    return False
                for value, new in (("0", masks[0] ^ zeros), ("1", masks[1] ^ ones)):
                    for position in positions(new):
                        self.place(cell_at(side, line, position), value)
        return True


class BudgetSpent(Exception):
    """A search gave up with its question still open."""


def search(board: Board, tier: int, dead_ends: int, first_try: Callable[[], str] = lambda: "0") -> Iterator[Grid]:
    """Depth first, with deduction at every step. `first_try` picks symbols. Gives up after so many dead ends."""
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
