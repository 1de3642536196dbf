"""Random full grids. They come from our own search alone: a SAT solver's answers change with its version."""

from contextlib import suppress

from scanner.puzzle.board import Board, BudgetSpent, search
from scanner.puzzle.chance import Chance
from scanner.puzzle.grid import BLANK, OTHER, Cell, Grid
from scanner.puzzle.laws import cell_at
from scanner.puzzle.lines import complete
from scanner.puzzle.rules import STRICT, Rules
from scanner.puzzle.swaps import swaps

_DEAD_ENDS = 100  # past this, starting afresh is quicker than backing out


def random_grid(height: int, width: int, chance: Chance, rules: Rules = STRICT) -> Grid | None:
    """A full grid that keeps the laws, or None if this try got stuck."""
    return _fill(_empty(height, width), rules.line_tier, chance)


def grid_with_trap(height: int, width: int, chance: Chance) -> tuple[Grid, tuple[Cell, ...]] | None:
    """A full grid, and four cells of it that only law 3 can decide. None if this try got stuck.

    In a large random grid no two lines come close to each other, so a duplication trap has to be built: make two
    lines equal on purpose, then swap a rectangle that tells them apart. Laws 1 and 2 allow either way round.
    """
    board, side = _empty(height, width), chance.below(2)
    length = board.lengths[side]
    twins = chance.shuffled(range(board.lengths[1 - side]))[:2]
    for position, value in enumerate(_random_line(length, chance)):
        for twin in twins:
            board.place(cell_at(side, twin, position), value)
    if flawed := _fill(board, 2, chance):
        for corners in chance.shuffled(swaps(flawed, _empty(height, width), STRICT)):
            return flawed.replace({cell: OTHER[flawed[cell]] for cell in corners}), corners
    return None


def _random_line(length: int, chance: Chance) -> str:
    masks = [0, 0]
    for position in range(length):
        value = chance.below(2)
        trial = [mask | (symbol == value) << position for symbol, mask in enumerate(masks)]
        masks[value if complete(length, *trial) else 1 - value] |= 1 << position
    return f"{masks[1]:0{length}b}"


def _empty(height: int, width: int) -> Board:
    return Board(Grid([BLANK * width] * height))


def _fill(board: Board, tier: int, chance: Chance) -> Grid | None:
    with suppress(BudgetSpent):
        return next(search(board, tier, _DEAD_ENDS, chance.symbol), None)
    return None
