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
        if solutions is None:
            raise UsageError(
                "play-too-hard",
                "These clues are too hard to solve, so they cannot be played; compare them with the original.",
            )
        if not solutions:
            raise UsageError(
                "play-no-solution",
                "These clues have no solution, so they cannot be played; compare them with the original.",
            )
        if len(solutions) > 1:
            raise UsageError(
                "play-ambiguous",
                "These clues have more than one solution, so they cannot be played; compare them with the original.",
            )
        if clues.is_full:
            raise UsageError("play-full", "This grid is already full; choose a puzzle with blanks.")
        return cls(clues, solutions[0], rules)

    def require_move(self, cell: Cell, value: str) -> None:
        """Raise UsageError unless the cell is the player's to fill and the value is a symbol or a blank."""
        if not (0 <= cell[0] < self.clues.height and 0 <= cell[1] < self.clues.width):
            raise UsageError(
                "cell-outside", "{cell} is outside the {size} grid.", cell=cell_name(cell), size=self.clues.size_name
            )
        if value not in (*OTHER, BLANK):
            raise UsageError("not-a-symbol", "{value!r} is not a symbol; use 0, 1 or '.' for a blank.", value=value)
        if self.clues[cell] != BLANK:
            raise UsageError("clue-fixed", "{cell} is a clue, and clues never move.", cell=cell_name(cell))

    def holding(self, entries: Grid) -> Grid:
        """The clues and signs, with these entries in the other cells."""
        self.wrong_cells(entries)
        return entries.replace(self.clues.marks()).with_signs(self.clues.signs)

    def wrong_cells(self, grid: Grid) -> tuple[Cell, ...]:
        """The marks that differ from the solution."""
        if grid.size_name != self.clues.size_name:
            raise UsageError(
                "sheet-other-size",
                "The grid is {size} and the puzzle is {wanted}; hand in the sheet of this puzzle.",
                size=grid.size_name,
                wanted=self.clues.size_name,
            )
        return tuple(cell for cell, value in grid.marks().items() if self.solution[cell] != value)
