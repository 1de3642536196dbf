"""A puzzle fit to be played: clues with exactly one solution."""

from dataclasses import dataclass

from scanner.errors import UsageError
from scanner.puzzle.grid import BLANK, OTHER, Cell, Grid, cell_name
from scanner.puzzle.rules import USUAL, Rules
from scanner.puzzle.solver import solutions_and_rules


@dataclass(frozen=True)
class Playable:
    """The clues, their solution, and the rules that it keeps."""

    clues: Grid
    solution: Grid
    rules: Rules

    @classmethod
    def of(cls, clues: Grid) -> "Playable":
        """Raises UsageError unless there is exactly one solution and something to fill."""
        solutions, rules = solutions_and_rules(clues, USUAL)
        if not solutions or len(solutions) > 1:
            fault = (
                "are too hard to solve"
                if solutions is None
                else f"have {'more than one' if solutions else 'no'} solution"
            )
            raise UsageError(f"These clues {fault}, so they cannot be played; compare them with the original.")
        if clues.is_full:
            raise UsageError("This grid is already full; choose a puzzle with blanks.")
        return cls(clues, solutions[0], rules)

    def require_move(self, cell: Cell, value: str) -> None:
        """Raise UsageError unless the cell is the player's to fill and the value is a symbol or a blank."""
        if not (0 <= cell[0] < self.clues.height and 0 <= cell[1] < self.clues.width):
            raise UsageError(f"{cell_name(cell)} is outside the {self.clues.height}x{self.clues.width} grid.")
        if value not in (*OTHER, BLANK):
            raise UsageError(f"{value!r} is not a symbol; use 0, 1 or '.' for a blank.")
        if self.clues[cell] != BLANK:
            raise UsageError(f"{cell_name(cell)} is a clue, and clues never move.")

    def wrong_cells(self, grid: Grid) -> tuple[Cell, ...]:
        """The marks that differ from the solution."""
        if (grid.height, grid.width) != (self.clues.height, self.clues.width):
            raise UsageError(
                f"The grid is {grid.height}x{grid.width} and the puzzle is {self.clues.height}x{self.clues.width}; "
                "hand in the sheet of this puzzle."
            )
        return tuple(cell for cell, value in grid.marks().items() if self.solution[cell] != value)
