"""Battle: two players share one grid and place one symbol a turn."""

from dataclasses import dataclass

from scanner.errors import UsageError
from scanner.game.playable import Playable
from scanner.puzzle.grid import BLANK, Cell, Grid, cell_name

_SYMBOL_POINTS, _LINE_POINTS, _ILLEGAL_POINTS = 10, 100, -150


@dataclass(frozen=True)
class Turn:
    """What a move came to. An illegal symbol, one unlike the solution, is not placed."""

    player: int
    cell: Cell
    value: str
    legal: bool
    lines_completed: int
    points: int


@dataclass(frozen=True)
class Battle:
    """A battle in progress, between players 0 and 1. Every move returns a new state."""

    puzzle: Playable
    grid: Grid
    turns: tuple[Turn, ...] = ()

    @classmethod
    def start(cls, clues: Grid) -> "Battle":
        return cls(Playable.of(clues), clues)

    @property
    def to_play(self) -> int:
        return len(self.turns) % 2

    @property
    def scores(self) -> tuple[int, int]:
        return sum(turn.points for turn in self.turns[0::2]), sum(turn.points for turn in self.turns[1::2])

    @property
    def over(self) -> bool:
        return self.grid.is_full

    @property
    def winner(self) -> int | None:
        """None until the grid is full, and for a draw."""
        first, second = self.scores
        return None if not self.over or first == second else int(second > first)

    def play(self, cell: Cell, value: str) -> "Battle":
        """Place a symbol for the player whose turn it is. Legal or not, the turn passes."""
        self.puzzle.require_move(cell, value)
        if value == BLANK or self.grid[cell] != BLANK:
            raise UsageError(f"A turn puts a symbol in an empty cell; choose again for {cell_name(cell)}.")
        if value != self.puzzle.solution[cell]:
            grid, turn = self.grid, Turn(self.to_play, cell, value, False, 0, _ILLEGAL_POINTS)
        else:
            grid = self.grid.replace({cell: value})
            lines = (BLANK not in grid.rows[cell[0]]) + (BLANK not in grid.columns[cell[1]])
            turn = Turn(self.to_play, cell, value, True, lines, _SYMBOL_POINTS + _LINE_POINTS * lines)
        return Battle(self.puzzle, grid, (*self.turns, turn))
