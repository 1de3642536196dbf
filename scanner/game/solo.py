"""One player's game on screen: placing, undoing and spending shields. Every move returns a new state."""

from dataclasses import dataclass, replace
from typing import Literal, get_args

from scanner.errors import UsageError
from scanner.game.playable import Playable
from scanner.game.scoring import SHIELDS, Score, score
from scanner.messages import joined, say, say_n
from scanner.puzzle.board import Board
from scanner.puzzle.grid import BLANK, OTHER, Cell, Grid, cell_words
from scanner.puzzle.hints import walk
from scanner.puzzle.laws import COLUMNS, ROWS, violations
from scanner.puzzle.lines import complete, complete_unlike
from scanner.puzzle.rules import STRICT

Shield = Literal["highlight", "uniqueness", "clear"]
SHIELD_KINDS = get_args(Shield)


@dataclass(frozen=True)
class Aid:
    """What a shield bought: the cells to show, and a sentence."""

    shield: Shield
    cells: tuple[Cell, ...]
    message: str


@dataclass(frozen=True)
class Solo:
    """A game in progress. `aid` is set only by the move that spent a shield.

    A placement is illegal when it breaks a law there and then. It is placed all the same, and costs the bonus.
    """

    puzzle: Playable
    grid: Grid
    competition: bool = False
    shields_spent: int = 0
    illegal_placements: int = 0
    law_3_cells: frozenset[Cell] = frozenset()
    aid: Aid | None = None
    begun_on_paper: bool = False

    @classmethod
    def start(cls, clues: Grid, entries: Grid | None = None, *, competition: bool = False) -> "Solo":
        """Begin from the clues, or carry on from `entries` already made on paper."""
        puzzle = Playable.of(clues)
        return cls(puzzle, puzzle.holding(entries or clues), competition)

    @property
    def shields_left(self) -> int:
        return SHIELDS - self.shields_spent

    @property
    def solved(self) -> bool:
        return self.grid == self.puzzle.solution

    def score(self, seconds: float) -> Score | None:
        """The score, once the grid is solved. What went on on paper is unknown, so it earns neither bonus."""
        if not self.solved:
            return None
        size = self.grid.height, self.grid.width
        earned = score(*size, seconds, shields_spent=self.shields_spent, illegal_placements=self.illegal_placements)
        return replace(earned, time=0, flawless=0) if self.begun_on_paper else earned

    def place(self, cell: Cell, value: str) -> "Solo":
        """Put "0" or "1" in a cell, or empty it with "."."""
        self._require_unfinished()
        self.puzzle.require_move(cell, value)
        if self.grid[cell] == value:
            return replace(self, aid=None)
        if self.competition and self.grid[cell] != BLANK:
            raise UsageError(
                "competition-fixed",
                "In competition {cell} stays as placed; a shield clears wrong entries.",
                cell=cell_words(cell),
            )
        grid = self.grid.replace({cell: value})
        broken = violations(grid, self.puzzle.rules)
        return replace(
            self,
            grid=grid,
            illegal_placements=self.illegal_placements + any(cell in violation.cells for violation in broken),
            law_3_cells=self.law_3_cells | {cell} if self._is_law_3_deduction(cell, value) else self.law_3_cells,
            aid=None,
        )

    def undo(self, earlier: Grid) -> "Solo":
        """Go back to an earlier grid. Spent shields and illegal placements stay on the record."""
        self._require_unfinished()
        if self.competition:
            raise UsageError("competition-no-undo", "There is no undo in competition; a shield clears wrong entries.")
        return replace(self, grid=self.puzzle.holding(earlier), aid=None)

    def spend(self, shield: Shield) -> "Solo":
        """Buy a forced cell's highlight, a check of the lines' uniqueness, or the clearing of wrong entries."""
        self._require_unfinished()
        if not self.shields_left:
            raise UsageError("shields-spent", "All {shields} shields are spent.", shields=SHIELDS)
        spent = replace(self, shields_spent=self.shields_spent + 1)
        wrong = self.puzzle.wrong_cells(self.grid)
        mended = self.grid.without(wrong)
        if shield == "highlight":
            return replace(spent, aid=self._highlight(mended))
        if shield == "uniqueness":
            return replace(spent, aid=self._uniqueness())
        if not wrong:
            return replace(spent, aid=Aid(shield, (), say("none-cleared", "No entry was wrong.")))
        aid = Aid(shield, wrong, say_n("cleared", "Cleared {n} wrong entry.", "Cleared {n} wrong entries.", len(wrong)))
        return replace(spent, grid=mended, aid=aid)

    def _highlight(self, mended: Grid) -> Aid:
        move = next(walk(mended, self.puzzle.rules), None)
        if move is None:
            raise UsageError("nothing-forced", "No technique forces a cell from here, so the shield was not spent.")
        cell = cell_words(move.cell)
        if self.grid[move.cell] == OTHER[move.value]:
            message = say("look-again", "Look again at {cell}.", cell=cell)
        else:
            message = say("forced", "{cell!c} is forced ({technique}).", cell=cell, technique=move.name)
        return Aid("highlight", (move.cell,), message)

    def _uniqueness(self) -> Aid:
        if self.puzzle.rules.allow_duplicates:
            raise UsageError(
                "shield-repeats-allowed", "This puzzle allows repeated lines, so the shield was not spent."
            )
        repeats = [violation for violation in violations(self.grid, STRICT) if violation.law == "duplicate"]
        cells = tuple(sorted({cell for repeat in repeats for cell in repeat.cells}))
        messages = [repeat.message for repeat in repeats] or [say("no-equal-lines", "No two full lines are equal.")]
        return Aid("uniqueness", cells, joined(*messages))

    def _is_law_3_deduction(self, cell: Cell, value: str) -> bool:
        """Whether the move is right, and a duplication trap forces it where neither of its lines alone does."""
        if self.puzzle.rules.allow_duplicates or self.grid[cell] != BLANK or value != self.puzzle.solution[cell]:
            return False
        opposite = Board(self.grid)
        finished = [opposite.finished(side) for side in (ROWS, COLUMNS)]
        opposite.place(cell, OTHER[value])
        lines = [(opposite.lengths[side], *opposite.masks(side, cell[side])) for side in (ROWS, COLUMNS)]
        signs = [opposite.signs[side][cell[side]] for side in (ROWS, COLUMNS)]
        return all(complete(*lines[side], signs[side]) for side in (ROWS, COLUMNS)) and not all(
            complete_unlike(*lines[side], finished[side], signs[side]) for side in (ROWS, COLUMNS)
        )

    def _require_unfinished(self) -> None:
        if self.solved:
            raise UsageError("game-solved", "The grid is solved; start a new game.")
